package dev.residua.kernels;

import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.SparseMatrix;

/** Products with compressed rows. Threads get equal shares of the entries, so skewed rows do not unbalance them. */
final class SparseProducts {
    private static final Loops LOOPS = Loops.BEST;
    private static final int MOST_CHUNKS = 16;
    private static final int MOST_FLAT = 1 << 30;

    private SparseProducts() {}

    static void add(double alpha, SparseMatrix a, Matrix b, Matrix c) {
        double[] x = b.cols() <= 2 && b.storedEntries() <= MOST_FLAT ? flat(b) : new double[0];
        Parallel.forRanges(weight(a), 4L * b.cols(), (from, to) -> {
            int top = rowAt(a, from);
            int end = rowAt(a, to);
            if (x.length == 0) {
                for (int i = top; i < end; i++) {
                    gather(alpha, a, i, b, c);
                }
            } else if (b.cols() == 1) {
                for (int i = top; i < end; i++) {
                    c.array(i)[c.offset(i)] += alpha * dot(a, i, x);
                }
            } else {
                addPairs(alpha, a, top, end, x, c);
            }
        });
    }

    /** The fewer instructions an entry takes, the more reads of x the processor has under way at once. */
    private static void addPairs(double alpha, SparseMatrix a, int from, int to, double[] x, Matrix c) {
        int[] columns = a.columns();
        double[] values = a.values();
        for (int i = from; i < to; i++) {
            double first = 0;
            double second = 0;
            for (int k = a.start(i), end = a.start(i + 1); k < end; k++) {
                int at = 2 * columns[k];
                first += values[k] * x[at];
                second += values[k] * x[at + 1];
            }
            c.array(i)[c.offset(i)] += alpha * first;
            c.array(i)[c.offset(i) + 1] += alpha * second;
        }
    }

    static Matrix transposeTimes(SparseMatrix a, Matrix b) {
        return sumOverRows(a, b.cols(), (from, to, sum) -> {
            if (b.cols() == 2 && sum.isContiguous()) {
                scatterPairs(a, from, to, b, sum.array(0));
                return;
            }
            for (int i = from; i < to; i++) {
                scatter(a, i, b, sum);
            }
        });
    }

    private static void scatterPairs(SparseMatrix a, int from, int to, Matrix b, double[] sum) {
        int[] columns = a.columns();
        double[] values = a.values();
        for (int i = from; i < to; i++) {
            double first = b.array(i)[b.offset(i)];
            double second = b.array(i)[b.offset(i) + 1];
            for (int k = a.start(i), end = a.start(i + 1); k < end; k++) {
                int at = 2 * columns[k];
                sum[at] += values[k] * first;
                sum[at + 1] += values[k] * second;
            }
        }
    }

    static Matrix residual(SparseMatrix a, Matrix x, Matrix r) {
        double[] vector = x.cols() == 1 ? flat(x) : new double[0];
        return sumOverRows(a, x.cols(), (from, to, sum) -> {
            if (x.cols() == 1 && r.isContiguous()) {
                residual(a, from, to, vector, r.array(0), r.offset(0), sum.array(0));
                return;
            }
            for (int i = from; i < to; i++) {
                gather(-1, a, i, x, r);
                scatter(a, i, r, sum);
            }
        });
    }

    private static void residual(
            SparseMatrix a, int from, int to, double[] x, double[] residuals, int at, double[] sum) {
        int[] columns = a.columns();
        double[] values = a.values();
        for (int i = from; i < to; i++) {
            int start = a.start(i);
            int end = a.start(i + 1);
            double fitted = 0;
            for (int k = start; k < end; k++) {
                fitted += values[k] * x[columns[k]];
            }
            double residual = residuals[at + i] - fitted;
            residuals[at + i] = residual;
            for (int k = start; k < end; k++) {
                sum[columns[k]] += residual * values[k];
            }
        }
    }

    static double[] columnSquares(SparseMatrix a) {
        int[] columns = a.columns();
        double[] values = a.values();
        return sumOverRows(a, 1, (from, to, sum) -> {
                    double[] squares = sum.array(0);
                    for (int k = a.start(from); k < a.start(to); k++) {
                        squares[columns[k]] += values[k] * values[k];
                    }
                })
                .array(0);
    }

    /** Each thread reads all of A and updates its own rows of the lower triangle. */
    static void addGram(SparseMatrix a, Matrix sum) {
        int[] columns = a.columns();
        double[] values = a.values();
        int pieces = Math.min(Parallel.threads(), Parallel.pieces(8.0 * a.storedEntries(), MOST_CHUNKS));
        Parallel.forEach(pieces, p -> {
            int top = (int) (a.cols() * Math.sqrt((double) p / pieces));
            int bottom = (int) (a.cols() * Math.sqrt((p + 1.0) / pieces));
            for (int i = 0; i < a.rows(); i++) {
                int start = a.start(i);
                for (int k = a.start(i + 1) - 1; k >= start && columns[k] >= top; k--) {
                    if (columns[k] < bottom) {
                        double[] row = sum.array(columns[k]);
                        int at = sum.offset(columns[k]);
                        for (int other = start; other <= k; other++) {
                            row[at + columns[other]] += values[k] * values[other];
                        }
                    }
                }
            }
        });
    }

    private static double dot(SparseMatrix a, int i, double[] x) {
        int[] columns = a.columns();
        double[] values = a.values();
        double sum = 0;
        for (int k = a.start(i), end = a.start(i + 1); k < end; k++) {
            sum += values[k] * x[columns[k]];
        }
        return sum;
    }

    private static void axpy(double alpha, SparseMatrix a, int i, double[] y) {
        int[] columns = a.columns();
        double[] values = a.values();
        for (int k = a.start(i), end = a.start(i + 1); k < end; k++) {
            y[columns[k]] += alpha * values[k];
        }
    }

    /** Sums stay in registers, so that the reads of many rows of B can be under way at once. */
    private static void gather(double alpha, SparseMatrix a, int i, Matrix b, Matrix c) {
        double[] y = c.array(i);
        int at = c.offset(i);
        int j = 0;
        for (; j <= b.cols() - LOOPS.lanes(); j += LOOPS.lanes()) {
            LOOPS.gather(alpha, a, i, b, j, y, at + j);
        }
        if (j < b.cols()) {
            gatherRest(alpha, a, i, b, j, y, at);
        }
    }

    private static void gatherRest(double alpha, SparseMatrix a, int i, Matrix b, int left, double[] y, int yAt) {
        int[] columns = a.columns();
        double[] values = a.values();
        for (int j = left; j < b.cols(); j += 2) {
            int next = Math.min(j + 1, b.cols() - 1);
            double first = 0;
            double second = 0;
            for (int k = a.start(i), end = a.start(i + 1); k < end; k++) {
                double[] row = b.array(columns[k]);
                int at = b.offset(columns[k]);
                first += values[k] * row[at + j];
                second += values[k] * row[at + next];
            }
            y[yAt + j] += alpha * first;
            y[yAt + next] += next > j ? alpha * second : 0;
        }
    }

    private static void scatter(SparseMatrix a, int i, Matrix b, Matrix sum) {
        if (b.cols() == 1) {
            axpy(b.array(i)[b.offset(i)], a, i, sum.array(0));
            return;
        }
        for (int k = a.start(i); k < a.start(i + 1); k++) {
            int j = a.columns()[k];
            LOOPS.axpy(a.values()[k], b.array(i), b.offset(i), sum.array(j), sum.offset(j), b.cols());
        }
    }

    private static Matrix sumOverRows(SparseMatrix a, int vectors, Chunks.Part part) {
        int chunks = Chunks.count(8.0 * weight(a) * vectors, (double) a.cols() * vectors, MOST_CHUNKS);
        Chunks.Part byWeight = (from, to, sum) -> part.add(rowAt(a, from), rowAt(a, to), sum);
        int slab = (int) Math.min(Integer.MAX_VALUE, 2048 + 32L * a.cols());
        return Chunks.sum(weight(a), chunks, a.cols(), vectors, Chunks.inSlabs(slab, byWeight));
    }

    /** Half of rows plus entries, rounded up: the measure of work that is shared out, small enough for an int. */
    private static int weight(SparseMatrix a) {
        return (int) ((a.rows() + a.storedEntries() + 1) / 2);
    }

    /** The first row before which lies at least the given weight. */
    private static int rowAt(SparseMatrix a, int weight) {
        int low = 0;
        int high = a.rows();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if ((long) middle + a.start(middle) - a.start(0) < 2L * weight) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private static double[] flat(Matrix x) {
        return x.isContiguous() && x.offset(0) == 0 ? x.array(0) : x.toArray();
    }
}
