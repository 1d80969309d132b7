package dev.residua.kernels;

import dev.residua.api.Matrix;
import dev.residua.api.Parallel;

/**
 * Dense products with a few vectors, which are bound by reading A. Rows go four at a time through every vector while
 * they are still in the first-level cache. The four come from the four quarters of a slab, so that even short rows make
 * long streams for the hardware to fetch ahead on.
 */
final class ThinProducts {
    static final int MOST_COLUMNS = 4;

    private static final int MOST_CHUNKS = 32;
    private static final int SLAB_ROWS = 512;

    /** Long rows are taken in stretches of this length, so that the vectors stay in cache. */
    private static final int STRETCH = 4096;

    private static final Loops LOOPS = Loops.BEST;

    private ThinProducts() {}

    /** Work on up to four rows. */
    @FunctionalInterface
    private interface Group {
        void run(int[] rows, int count);
    }

    /** Fills {@code rows} with evenly spaced indices, and returns it. */
    static int[] choose(int[] rows, int first, int step) {
        for (int k = 0; k < 4; k++) {
            rows[k] = first + k * step;
        }
        return rows;
    }

    private static void forGroups(int from, int to, Group group) {
        int[] rows = new int[4];
        int quarter = (to - from) / 4;
        for (int i = 0; i < quarter; i++) {
            group.run(choose(rows, from + i, quarter), 4);
        }
        if (4 * quarter < to - from) {
            group.run(choose(rows, from + 4 * quarter, 1), (to - from) % 4);
        }
    }

    static void add(double alpha, Matrix a, Matrix b, Matrix c) {
        addTimesTranspose(alpha, a, asRows(b), c);
    }

    /** C += alpha A V', for a few rows V. */
    static void addTimesTranspose(double alpha, Matrix a, Matrix vectors, Matrix c) {
        double operations = 2.0 * a.storedEntries() * vectors.rows();
        if (a.cols() <= Math.max(STRETCH, 16L * a.rows())) {
            Parallel.forRanges(
                    (a.rows() + 3) / 4,
                    8L * a.cols() * vectors.rows(),
                    (from, to) -> addDots(alpha, a, 4 * from, (int) Math.min(a.rows(), 4L * to), vectors, c));
            return;
        }
        Chunks.Part stretch =
                (from, to, sum) -> addDots(1, a.columnRange(from, to), 0, a.rows(), vectors.columnRange(from, to), sum);
        int chunks = Parallel.pieces(operations, Math.min(MOST_CHUNKS, a.cols() / STRETCH));
        Elementwise.add(alpha, Chunks.sum(a.cols(), chunks, c.rows(), c.cols(), Chunks.inSlabs(STRETCH, stretch)), c);
    }

    private static void addDots(double alpha, Matrix a, int from, int to, Matrix vectors, Matrix c) {
        double[] sums = new double[Loops.SCRATCH];
        forGroups(from, to, (rows, count) -> {
            for (int v = 0; v < vectors.rows(); v++) {
                addDots(alpha, a, rows, count, vectors, v, c, sums);
            }
        });
    }

    /** C += alpha W A, for a W of a few rows. */
    static void addCombinations(double alpha, Matrix weights, Matrix a, Matrix c) {
        Matrix columns = weights.transposed();
        Elementwise.scale(alpha, columns);
        Parallel.forRanges((a.cols() - 1) / STRETCH + 1, 2 * STRETCH * weights.storedEntries(), (from, to) -> {
            for (int stretch = from; stretch < to; stretch++) {
                int left = stretch * STRETCH;
                int right = left + Math.min(STRETCH, a.cols() - left);
                addRows(a.columnRange(left, right), 0, a.rows(), columns, c.columnRange(left, right));
            }
        });
    }

    static Matrix transposeTimes(Matrix a, Matrix b) {
        if (a.cols() <= Math.max(STRETCH, 16L * a.rows())) {
            return sumOverRows(a, b.cols(), (from, to, sum) -> addRows(a, from, to, b, sum));
        }
        Matrix sum = Matrix.zeros(b.cols(), a.cols());
        addCombinations(1, b.transposed(), a, sum);
        return asColumns(sum);
    }

    private static void addRows(Matrix a, int from, int to, Matrix b, Matrix sum) {
        double[] factors = new double[4];
        forGroups(from, to, (rows, count) -> {
            for (int v = 0; v < b.cols(); v++) {
                for (int k = 0; k < count; k++) {
                    factors[k] = b.array(rows[k])[b.offset(rows[k]) + v];
                }
                addRows(factors, a, rows, count, sum, v);
            }
        });
    }

    static Matrix residual(Matrix a, Matrix x, Matrix r) {
        Matrix vectors = asRows(x);
        return sumOverRows(a, x.cols(), (from, to, sum) -> {
            double[] sums = new double[Loops.SCRATCH];
            forGroups(from, to, (rows, count) -> {
                for (int v = 0; v < vectors.rows(); v++) {
                    addDots(-1, a, rows, count, vectors, v, r, sums);
                    addRows(sums, a, rows, count, sum, v);
                }
            });
        });
    }

    /** Updates up to four entries of column v of C, and leaves their new values in {@code sums}. */
    private static void addDots(
            double alpha, Matrix a, int[] rows, int count, Matrix vectors, int v, Matrix c, double[] sums) {
        if (count == 4) {
            LOOPS.dotFour(a, rows, vectors.array(v), vectors.offset(v), sums);
        } else {
            for (int k = 0; k < count; k++) {
                sums[k] = LOOPS.dot(a.array(rows[k]), a.offset(rows[k]), vectors.array(v), vectors.offset(v), a.cols());
            }
        }
        for (int k = 0; k < count; k++) {
            double[] entries = c.array(rows[k]);
            int at = c.offset(rows[k]) + v;
            sums[k] = entries[at] + alpha * sums[k];
            entries[at] = sums[k];
        }
    }

    /** Adds multiples of up to four of A's rows to row v of the sum. */
    static void addRows(double[] factors, Matrix a, int[] rows, int count, Matrix sum, int v) {
        if (count == 4) {
            LOOPS.axpyFour(factors, a, rows, sum.array(v), sum.offset(v));
        } else {
            for (int k = 0; k < count; k++) {
                LOOPS.axpy(factors[k], a.array(rows[k]), a.offset(rows[k]), sum.array(v), sum.offset(v), a.cols());
            }
        }
    }

    /** The parts build the transpose of the sum, in which each vector is contiguous. */
    private static Matrix sumOverRows(Matrix a, int vectors, Chunks.Part part) {
        double entries = (double) a.cols() * vectors;
        int chunks = Chunks.count(2.0 * a.rows() * entries, entries, MOST_CHUNKS);
        return asColumns(Chunks.sum(a.rows(), chunks, vectors, a.cols(), Chunks.inSlabs(SLAB_ROWS, part)));
    }

    private static Matrix asColumns(Matrix rows) {
        return rows.rows() == 1 ? Matrix.ofColumn(rows.array(0)) : rows.transposed();
    }

    private static Matrix asRows(Matrix columns) {
        return columns.cols() == 1 ? Matrix.wrap(1, columns.rows(), columns.toArray()) : columns.transposed();
    }
}
