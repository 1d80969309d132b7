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

    private static final int NARROWEST_STRIP = 240;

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
        if (block.a() instanceof Matrix dense && bands == 1 && block.rows() >= 8L * sum.rows() && dense.cols() >= 32) {
            gather(dense);
            return;
        }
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

    /** With one band, sorting the rows by where they go lets each row of the sum collect four at a time. */
    private void gather(Matrix dense) {
        int[] starts = new int[sum.rows() + 2];
        for (int i = 0; i < block.rows(); i++) {
            starts[target(bits(i, 0), 0) + 2]++;
        }
        for (int row = 1; row < starts.length; row++) {
            starts[row] += starts[row - 1];
        }
        int[] sources = new int[block.rows()];
        for (int i = 0; i < block.rows(); i++) {
            sources[starts[target(bits(i, 0), 0) + 1]++] = i;
        }
        Parallel.forRanges(sum.rows(), 2 * dense.storedEntries() / sum.rows(), (from, to) -> {
            int[] group = new int[4];
            double[] signs = new double[4];
            for (int row = from; row < to; row++) {
                for (int next = starts[row]; next < starts[row + 1]; next += 4) {
                    int count = Math.min(4, starts[row + 1] - next);
                    for (int k = 0; k < count; k++) {
                        group[k] = sources[next + k];
                        signs[k] = sign(bits(group[k], 0));
                        addTargets(signs[k], group[k], row);
                    }
                    ThinProducts.addRows(signs, dense, group, count, sum, row);
                }
            }
        });
    }

    private long bits(int i, int band) {
        return key.bits((block.firstRow() + i) * bands + band);
    }

    private int target(long bits, int band) {
        return bandStarts[band] + (int) Math.multiplyHigh(bits >>> 1, 2L * (bandStarts[band + 1] - bandStarts[band]));
    }

    private static int sign(long bits) {
        return 1 - 2 * (int) (bits & 1);
    }

    private void addPiece(int top, int bottom, int left, int right) {
        int firstBand = 0;
        while (bandStarts[firstBand + 1] <= top) {
            firstBand++;
        }
        double magnitude = 1 / Math.sqrt(bands);
        for (int i = 0; i < block.rows(); i++) {
            for (int band = firstBand; bandStarts[band] < bottom; band++) {
                long bits = bits(i, band);
                int row = target(bits, band);
                if (row >= top && row < bottom) {
                    addRow(magnitude * sign(bits), i, row, left, right);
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
        if (right == block.a().cols()) {
            addTargets(factor, i, row);
        }
    }

    private void addTargets(double factor, int i, int row) {
        Matrix b = block.b();
        if (b.cols() > 0) {
            Loops.BEST.axpy(
                    factor,
                    b.array(i),
                    b.offset(i),
                    sum.array(row),
                    sum.offset(row) + block.a().cols(),
                    b.cols());
        }
    }
}
