package dev.residua.spark;

import dev.residua.api.InputException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.SparseVector;
import org.apache.spark.ml.linalg.Vector;

/**
 * One row of the data.
 *
 * @param beside its targets, and last its weight if it has one
 */
record Line(Vector features, double[] beside) {
    /** Takes the targets from the end of a vector. */
    static Line split(Vector row, int targets) {
        int cols = row.size() - targets;
        if (cols < 1) {
            throw new InputException(
                    "a row of " + row.size() + " numbers has no features beside " + targets + " targets");
        }
        double[] beside =
                IntStream.range(cols, row.size()).mapToDouble(row::apply).toArray();
        if (targets > 0 && row instanceof SparseVector sparse) {
            int kept =
                    (int) Arrays.stream(sparse.indices()).filter(j -> j < cols).count();
            return new Line(
                    new SparseVector(cols, Arrays.copyOf(sparse.indices(), kept), Arrays.copyOf(sparse.values(), kept)),
                    beside);
        }
        return new Line(targets == 0 ? row : new DenseVector(Arrays.copyOf(row.toArray(), cols)), beside);
    }
}
