package dev.residua.kernels;

import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Householder QR with column pivoting, M P = Q R, whose diagonal falls and so reveals the rank (Businger and Golub,
 * 1965). Column norms are recomputed at each step, not downdated. It costs about 3 m n^2 operations at the speed of
 * the cache, so it is for small factors and awkward cases. Squares of entries must not overflow.
 */
public final class PivotedQr {
    private static final Loops LOOPS = Loops.BEST;

    /** A column of M to a row: R on and before the diagonal, the reflector after it. */
    private final Matrix columns;

    private final int[] order;
    private final double[] taus;
    private int steps;

    /**
     * Factors M until no remaining column is longer than {@code threshold}.
     *
     * @param transpose M', which is overwritten and kept
     */
    public PivotedQr(Matrix transpose, double threshold) {
        columns = transpose;
        int length = columns.cols();
        order = IntStream.range(0, columns.rows()).toArray();
        taus = new double[Math.min(length, order.length)];
        double[] squares = new double[order.length];
        Arrays.setAll(squares, j -> squaresFrom(j, 0));
        for (; steps < taus.length; steps++) {
            int k = steps;
            int best = k;
            for (int j = k + 1; j < order.length; j++) {
                best = squares[j] > squares[best] ? j : best;
            }
            double norm = Math.sqrt(squares[best]);
            if (!(norm > threshold)) {
                break;
            }
            swap(k, best);
            makeReflector(k, norm);
            Parallel.forRanges(order.length - k - 1, 3L * (length - k), (from, to) -> {
                for (int j = k + 1 + from; j < k + 1 + to; j++) {
                    reflect(k, columns.array(j), columns.offset(j));
                    squares[j] = squaresFrom(j, k + 1);
                }
            });
        }
    }

    private double squaresFrom(int j, int first) {
        int at = columns.offset(j) + first;
        return LOOPS.dot(columns.array(j), at, columns.array(j), at, columns.cols() - first);
    }

    private void swap(int i, int j) {
        Matrix saved = columns.rowRange(i, i + 1).copy();
        columns.rowRange(j, j + 1).copyTo(columns.rowRange(i, i + 1));
        saved.copyTo(columns.rowRange(j, j + 1));
        int index = order[i];
        order[i] = order[j];
        order[j] = index;
    }

    private void makeReflector(int k, double norm) {
        double[] column = columns.array(k);
        int at = columns.offset(k) + k;
        double alpha = column[at];
        double beta = -Math.copySign(norm, alpha);
        taus[k] = (beta - alpha) / beta;
        column[at] = beta;
        LOOPS.combine(1 / (alpha - beta), column, at + 1, 0, column, at + 1, columns.cols() - k - 1);
    }

    private void reflect(int k, double[] x, int xAt) {
        double[] v = columns.array(k);
        int at = columns.offset(k) + k + 1;
        int length = columns.cols() - k - 1;
        double z = taus[k] * (x[xAt + k] + LOOPS.dot(v, at, x, xAt + k + 1, length));
        x[xAt + k] -= z;
        LOOPS.axpy(-z, v, at, x, xAt + k + 1, length);
    }

    /** How many columns were factored. */
    public int steps() {
        return steps;
    }

    /** Column j of R belongs to column {@code order()[j]} of M. */
    public int[] order() {
        return order.clone();
    }

    /** The first {@link #steps()} rows of R. */
    public Matrix upper() {
        Matrix r = columns.columnRange(0, steps).transposed();
        for (int i = 1; i < steps; i++) {
            Arrays.fill(r.array(i), r.offset(i), r.offset(i) + i, 0);
        }
        return r;
    }

    /** Q X, for X with as many rows as M. */
    public Matrix times(Matrix x) {
        return reflectAll(x, false);
    }

    /** Q' X. */
    public Matrix transposeTimes(Matrix x) {
        return reflectAll(x, true);
    }

    private Matrix reflectAll(Matrix x, boolean forwards) {
        if (x.rows() != columns.cols()) {
            throw new IllegalArgumentException("Q has order " + columns.cols() + ", but X is " + x.shape());
        }
        Matrix vectors = x.transposed();
        Parallel.forRanges(vectors.rows(), 2L * steps * x.rows(), (from, to) -> {
            for (int step = 0; step < steps; step++) {
                for (int j = from; j < to; j++) {
                    reflect(forwards ? step : steps - 1 - step, vectors.array(j), vectors.offset(j));
                }
            }
        });
        return vectors.transposed();
    }
}
