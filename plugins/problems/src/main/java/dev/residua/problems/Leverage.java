package dev.residua.problems;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.RowSource;
import dev.residua.api.Slot;
import dev.residua.api.StoredMatrix;
import java.util.Arrays;

/**
 * The problem of finding each row's leverage: its squared length in an orthonormal basis of the columns, which is the
 * diagonal of the hat matrix. A result's error estimates the relative error of a typical score.
 *
 * @param rows the columns of A and b count alike
 */
public record Leverage(RowSource rows) {
    /** The methods of {@code leverage}. */
    public static final Slot<Method<Leverage, Scores>> METHODS = new Slot<>("leverage");

    public static Leverage of(StoredMatrix a) {
        return new Leverage(RowSource.of(a));
    }

    /**
     * The answer.
     *
     * @param tall one column, with a score from 0 to 1 for each row
     * @param rank decided after scaling the columns to equal length
     */
    public record Scores(Tall tall, int rank) {
        /** The scores in memory: see {@link Tall#toMatrix()}. */
        public Matrix values() {
            return tall.toMatrix();
        }

        public double[] toArray() {
            return values().toArray();
        }

        /** The rank, up to the error of the scores. */
        public double sum() {
            return Arrays.stream(toArray()).sum();
        }

        /** The largest score. */
        public double coherence() {
            return Arrays.stream(toArray()).max().orElse(0);
        }
    }
}
