package dev.residua.kernels;

import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import java.util.Arrays;

/** Entry-by-entry arithmetic and column sums of dense matrices. */
public final class Elementwise {
    /** Long vectors are cut into pieces of this length, which fixes the order of their sums. */
    private static final int PIECE = 1 << 16;

    private Elementwise() {}

    @FunctionalInterface
    private interface Segment {
        void run(double[] x, int xAt, double[] y, int yAt, int length);
    }

    private static void forSegments(Matrix x, Matrix y, Segment segment) {
        y.requireShapeOf(x);
        if (x.storedEntries() == 0) {
            return;
        }
        boolean flat = x.isContiguous() && y.isContiguous();
        Parallel.forRanges(x.rows(), 2L * x.cols(), (from, to) -> {
            int rowsAtOnce = flat ? to - from : 1;
            for (int i = from; i < to; i += rowsAtOnce) {
                segment.run(x.array(i), x.offset(i), y.array(i), y.offset(i), rowsAtOnce * x.cols());
            }
        });
    }

    /** Y += alpha X. */
    public static void add(double alpha, Matrix x, Matrix y) {
        forSegments(x, y, (from, fromAt, to, toAt, length) -> Loops.BEST.axpy(alpha, from, fromAt, to, toAt, length));
    }

    /** Y = alpha X + beta Y. */
    public static void combine(double alpha, Matrix x, double beta, Matrix y) {
        forSegments(
                x,
                y,
                (from, fromAt, to, toAt, length) -> Loops.BEST.combine(alpha, from, fromAt, beta, to, toAt, length));
    }

    /** X = alpha X. */
    public static void scale(double alpha, Matrix x) {
        combine(alpha, x, 0, x);
    }

    /** X + alpha Y as a new matrix. */
    public static Matrix plus(Matrix x, double alpha, Matrix y) {
        Matrix sum = x.copy();
        add(alpha, y, sum);
        return sum;
    }

    /** Column j of Y becomes {@code alphas[j]} times that of X plus {@code betas[j]} times itself. */
    public static void combineColumns(double[] alphas, Matrix x, double[] betas, Matrix y) {
        if (x.cols() == 1) {
            combine(alphas[0], x, betas[0], y);
            return;
        }
        forSegments(x, y, (from, fromAt, to, toAt, length) -> {
            for (int start = 0; start < length; start += alphas.length) {
                for (int j = 0; j < alphas.length; j++) {
                    to[toAt + start + j] = alphas[j] * from[fromAt + start + j] + betas[j] * to[toAt + start + j];
                }
            }
        });
    }

    /** Multiplies column j by {@code factors[j]}. */
    public static void scaleColumns(double[] factors, Matrix x) {
        combineColumns(factors, x, new double[factors.length], x);
    }

    /** Multiplies row i by {@code factors[i]}. */
    public static void scaleRows(double[] factors, Matrix x) {
        scaleRows(factors, 0, x, x);
    }

    /** Row i of Y, which must be finite or X itself, becomes {@code factors[first + i]} times that of X. */
    public static void scaleRows(double[] factors, int first, Matrix x, Matrix y) {
        y.requireShapeOf(x);
        Parallel.forRanges(x.rows(), 8 + 2L * x.cols(), (from, to) -> {
            for (int i = from; i < to; i++) {
                if (x.cols() == 1) {
                    y.array(i)[y.offset(i)] = factors[first + i] * x.array(i)[x.offset(i)];
                } else {
                    Loops.BEST.combine(
                            factors[first + i], x.array(i), x.offset(i), 0, y.array(i), y.offset(i), x.cols());
                }
            }
        });
    }

    /** The dot product of each column of X with the same column of Y. */
    public static double[] columnDots(Matrix x, Matrix y) {
        y.requireShapeOf(x);
        boolean vectors = x.cols() == 1 && x.isContiguous() && y.isContiguous();
        int pieces = Parallel.pieces(2.0 * x.storedEntries(), vectors ? 1 + x.rows() / PIECE : 1 + x.rows() / 64);
        return Chunks.sum(x.rows(), Math.min(pieces, 32), 1, x.cols(), (from, to, sum) -> {
                    double[] sums = sum.array(0);
                    if (vectors && from < to) {
                        sums[0] =
                                Loops.BEST.dot(x.array(from), x.offset(from), y.array(from), y.offset(from), to - from);
                        return;
                    }
                    for (int i = from; i < to; i++) {
                        Loops.BEST.addProducts(x.array(i), x.offset(i), y.array(i), y.offset(i), sums, sums.length);
                    }
                })
                .array(0);
    }

    /** The sum of squares of each column, with no guard against overflow or underflow. */
    public static double[] columnSquares(StoredMatrix a) {
        return a instanceof Matrix dense ? columnDots(dense, dense) : SparseProducts.columnSquares((SparseMatrix) a);
    }

    /** The length of each column, with no guard against overflow or underflow. */
    public static double[] columnNorms(StoredMatrix a) {
        double[] norms = columnSquares(a);
        Arrays.setAll(norms, j -> Math.sqrt(norms[j]));
        return norms;
    }

    /** The largest absolute value of an entry, or NaN if there is one. */
    public static double largestMagnitude(Matrix a) {
        // Without their signs, doubles order as their bits do, with NaN last.
        long largest = 0;
        int rowsAtOnce = a.isContiguous() ? a.rows() : 1;
        for (int i = 0; i < a.rows(); i += rowsAtOnce) {
            double[] row = a.array(i);
            for (int at = a.offset(i), end = at + rowsAtOnce * a.cols(); at < end; at++) {
                largest = Math.max(largest, Double.doubleToRawLongBits(row[at]) & Long.MAX_VALUE);
            }
        }
        return Double.longBitsToDouble(largest);
    }

    /** The Frobenius norm, with no guard against overflow or underflow. */
    public static double norm(StoredMatrix a) {
        double sum = 0;
        for (double squares : columnSquares(a)) {
            sum += squares;
        }
        return Math.sqrt(sum);
    }
}
