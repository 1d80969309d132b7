package dev.residua.api;

import java.io.Serializable;
import java.util.OptionalInt;

/**
 * A distribution of random matrices S with few rows and E[S'S] = I, so that |S A x| is close to |A x|.
 * Implementations are immutable and thread-safe, and draw all randomness from the run's key and the global row.
 */
public interface Sketch extends Serializable {
    Slot<Sketch> SLOT = new Slot<>("sketch");

    /**
     * Draws one S. The task gives the same S each time that it is used.
     *
     * @param data read here only by a sketch that is not {@linkplain #isOblivious() oblivious}
     * @param size the rows of S, at least 1
     * @return a task that sums to S [A b], a matrix of {@code size} rows and {@code cols() + targets()} columns
     * @throws InputException if this sketch has no such size for the data
     */
    RowTask<Matrix> draw(RowSource data, int size, Run run);

    /** Draws S and returns S [A b]. */
    default Matrix apply(RowSource data, int size, Run run) {
        data.cluster().ifPresent(cluster -> cluster.require(this, size, data.cols() + data.targets()));
        return data.sum(draw(data, size, run), run);
    }

    /** Whether S depends on the data only through its number of rows. */
    default boolean isOblivious() {
        return true;
    }

    /** Whether drawing S takes memory or time for every row in one place, which rules out a cluster. */
    default boolean needsAllRows() {
        return !isOblivious();
    }

    /**
     * The size from which this sketch claims that, 99 times in 100, it changes the length of no vector in the range of
     * A by more than half. The conformance kit tests the claim.
     *
     * @param coherent whether the claim must hold when a few rows carry whole directions, as in [I; 0]
     * @return empty where the sketch claims nothing
     */
    default OptionalInt embeddingSize(long rows, int cols, boolean coherent) {
        return OptionalInt.empty();
    }
}
