package dev.residua.kernels;

import dev.residua.api.Matrix;
import dev.residua.api.Parallel;

/**
 * Dense products with a few vectors, which are bound by reading A. Rows go four at a time through every vector while
 * they are still in the first-level cache.
 */
final class ThinProducts {
    static final int MOST_COLUMNS = 8;
    private static final int MOST_CHUNKS = 32;
    private static final int SLAB_ROWS = 512;
    private static final Loops LOOPS = Loops.BEST;

    private ThinProducts() {}

    static void add(double alpha, Matrix a, Matrix b, Matrix c) {
        Matrix vectors = asRows(b);
        // Ranges are whole groups of four, so that a row is summed the same way however they are cut.
        Parallel.forRanges((a.rows() + 3) / 4, 8L * a.cols() * b.cols(), (from, to) -> {
            double[] sums = new double[Loops.SCRATCH];
            for (int group = from; group < to; group++) {
                for (int v = 0; v < vectors.rows(); v++) {
                    addDots(alpha, a, 4 * group, vectors, v, c, sums);
                }
            }
        });
    }

    static Matrix transposeTimes(Matrix a, Matrix b) {
        return sumOverRows(a, b.cols(), (from, to, sum) -> {
            double[] factors = new double[4];
            for (int i = from; i < to; i += 4) {
                int count = Math.min(4, to - i);
                for (int v = 0; v < b.cols(); v++) {
                    for (int k = 0; k < count; k++) {
                        factors[k] = b.array(i + k)[b.offset(i + k) + v];
                    }
                    addRows(factors, a, i, count, sum, v);
                }
            }
        });
    }

    static Matrix residual(Matrix a, Matrix x, Matrix r) {
        Matrix vectors = asRows(x);
        return sumOverRows(a, x.cols(), (from, to, sum) -> {
            Matrix rows = a.rowRange(from, to);
            Matrix residuals = r.rowRange(from, to);
            double[] sums = new double[Loops.SCRATCH];
            for (int i = 0; i < rows.rows(); i += 4) {
                for (int v = 0; v < vectors.rows(); v++) {
                    addRows(sums, rows, i, addDots(-1, rows, i, vectors, v, residuals, sums), sum, v);
                }
            }
        });
    }

    /** Updates up to four entries of column v of C, leaves their new values in {@code sums} and returns their count. */
    private static int addDots(double alpha, Matrix a, int row, Matrix vectors, int v, Matrix c, double[] sums) {
        int count = Math.min(4, a.rows() - row);
        if (count == 4) {
            LOOPS.dotFour(a, row, vectors.array(v), vectors.offset(v), sums);
        } else {
            for (int k = 0; k < count; k++) {
                sums[k] = LOOPS.dot(a.array(row + k), a.offset(row + k), vectors.array(v), vectors.offset(v), a.cols());
            }
        }
        for (int k = 0; k < count; k++) {
            double[] entries = c.array(row + k);
            int at = c.offset(row + k) + v;
            sums[k] = entries[at] + alpha * sums[k];
            entries[at] = sums[k];
        }
        return count;
    }

    private static void addRows(double[] factors, Matrix a, int row, int count, Matrix sum, int v) {
        if (count == 4) {
            LOOPS.axpyFour(factors, a, row, sum.array(v), sum.offset(v));
        } else {
            for (int k = 0; k < count; k++) {
                LOOPS.axpy(factors[k], a.array(row + k), a.offset(row + k), sum.array(v), sum.offset(v), a.cols());
            }
        }
    }

    /** The parts build the transpose of the sum, in which each vector is contiguous. */
    private static Matrix sumOverRows(Matrix a, int vectors, Chunks.Part part) {
        double entries = (double) a.cols() * vectors;
        int chunks = Chunks.count(2.0 * a.rows() * entries, entries, MOST_CHUNKS);
        Matrix sum = Chunks.sum(a.rows(), chunks, vectors, a.cols(), Chunks.inSlabs(SLAB_ROWS, part));
        return vectors == 1 ? Matrix.ofColumn(sum.array(0)) : sum.transposed();
    }

    private static Matrix asRows(Matrix columns) {
        return columns.cols() == 1 ? Matrix.wrap(1, columns.rows(), columns.toArray()) : columns.transposed();
    }
}
