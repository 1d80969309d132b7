package dev.residua.kernels;

import dev.residua.api.Matrix;
import dev.residua.api.RowBlock;
import dev.residua.api.SparseMatrix;
import java.util.Arrays;

/** Adds multiples of single rows of [A b], dense or sparse, to dense rows. */
public final class RowUpdates {
    private RowUpdates() {}

    /** Adds a multiple of row {@code i} of the block to a row of a matrix with the same columns. */
    public static void add(double factor, RowBlock block, int i, Matrix sum, int row) {
        add(factor, block, i, 0, block.cols(), sum.array(row), sum.offset(row));
    }

    /** The same for the columns from {@code left} up to {@code right}, the first of which goes to {@code out[at]}. */
    static void add(double factor, RowBlock block, int i, int left, int right, double[] out, int at) {
        int cols = block.a().cols();
        if (block.a() instanceof SparseMatrix sparse) {
            int[] columns = sparse.columns();
            double[] values = sparse.values();
            int end = sparse.start(i + 1);
            int found = left == 0 ? sparse.start(i) : Arrays.binarySearch(columns, sparse.start(i), end, left);
            for (int k = found < 0 ? ~found : found; k < end && columns[k] < right; k++) {
                out[at + columns[k] - left] += factor * values[k];
            }
        } else if (left < cols) {
            Matrix dense = (Matrix) block.a();
            Loops.BEST.axpy(factor, dense.array(i), dense.offset(i) + left, out, at, Math.min(right, cols) - left);
        }
        if (right > cols) {
            Matrix b = block.b();
            int first = Math.max(left, cols);
            Loops.BEST.axpy(factor, b.array(i), b.offset(i) + first - cols, out, at + first - left, right - first);
        }
    }
}
