package dev.residua.kernels;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.RowBlock;
import dev.residua.api.SparseMatrix;
import java.util.Arrays;

/**
 * Multiplies by a sparse sign matrix without storing it. Its rows form equal bands, and each of its columns has one
 * entry of random sign and place in each band (Kane and Nelson, "Sparser Johnson-Lindenstrauss transforms", 2014).
 * One band is CountSketch. Threads own parts of the result, so nothing is summed across them.
 */
public final class SparseSigns {
    /** The part of the result that one piece updates at random should stay in cache. */
    private static final int CACHED_ENTRIES = 1 << 20;

    private static final int NARROWEST_STRIP = 96;

    private final Key key;
    private final int bands;
    private final RowBlock block;
    private final Matrix sum;
    private final int[] bandStarts;

    private SparseSigns(Key key, int bands, RowBlock block, Matrix sum) {
        this.key = key;
        this.bands = bands;
        this.block = block;
        this.sum = sum;
        bandStarts = new int[bands + 1];
        Arrays.setAll(bandStarts, band -> Parallel.boundary(sum.rows(), bands, band));
    }

    /**
     * Adds a block's share of S [A b] to {@code sum}, in {@code 2 nonzeros} operations for each stored entry.
     *
     * @param nonzeros in each column of S; no more than the rows of the sum are used
     */
    public static void add(Key key, int nonzeros, RowBlock block, Matrix sum) {
        if (sum.cols() != block.cols() || sum.rows() < 1 || nonzeros < 1) {
            throw new IllegalArgumentException("a sketch of " + block.cols() + " columns with " + nonzeros
                    + " nonzeros does not fit " + sum.shape());
        }
        new SparseSigns(key, Math.min(nonzeros, sum.rows()), block, sum).add();
    }

    private void add() {
        int cols = block.a().cols();
        int width = Math.max(NARROWEST_STRIP, CACHED_ENTRIES / sum.rows());
        int strips = block.a() instanceof Matrix && bands > 1 ? Math.max(1, cols / width) : 1;
        double operations = 2.0 * bands * (block.a().storedEntries() + 8.0 * block.rows());
        int threads = Math.min(Parallel.threads(), Parallel.pieces(operations, 1 << 10));
        int ranges = strips >= 4 * threads || strips % threads == 0 ? 1 : threads;
        Parallel.forEach(
                strips * ranges,
                piece -> addPiece(
                        Parallel.boundary(sum.rows(), ranges, piece % ranges),
                        Parallel.boundary(sum.rows(), ranges, piece % ranges + 1),
                        Parallel.boundary(cols, strips, piece / ranges),
                        Parallel.boundary(cols, strips, piece / ranges + 1)));
    }

    private void addPiece(int top, int bottom, int left, int right) {
        int firstBand = 0;
        while (bandStarts[firstBand + 1] <= top) {
            firstBand++;
        }
        double magnitude = 1 / Math.sqrt(bands);
        for (int i = 0; i < block.rows(); i++) {
            long counter = (block.firstRow() + i) * bands;
            for (int band = firstBand; bandStarts[band] < bottom; band++) {
                long bits = key.bits(counter + band);
                int row = bandStarts[band]
                        + (int) Math.multiplyHigh(bits >>> 1, 2L * (bandStarts[band + 1] - bandStarts[band]));
                if (row >= top && row < bottom) {
                    addRow(magnitude * (1 - 2 * (int) (bits & 1)), i, row, left, right);
                }
            }
        }
    }

    private void addRow(double factor, int i, int row, int left, int right) {
        double[] out = sum.array(row);
        int at = sum.offset(row);
        if (block.a() instanceof Matrix dense) {
            Loops.BEST.axpy(factor, dense.array(i), dense.offset(i) + left, out, at + left, right - left);
        } else if (block.a() instanceof SparseMatrix sparse) {
            int[] columns = sparse.columns();
            double[] values = sparse.values();
            for (int k = sparse.start(i), end = sparse.start(i + 1); k < end; k++) {
                out[at + columns[k]] += factor * values[k];
            }
        }
        Matrix b = block.b();
        if (right == block.a().cols() && b.cols() > 0) {
            Loops.BEST.axpy(factor, b.array(i), b.offset(i), out, at + right, b.cols());
        }
    }
}
