package dev.residua.kernels;

import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.SparseMatrix;
import java.util.Arrays;

/**
 * The steps of Krylov methods on whole arrays of one length. Updates are fused with the dot products that follow them,
 * so that each array leaves memory once. Long arrays are shared among threads, and summed in an order that only their
 * length decides.
 */
public final class Vectors {
    private static final Loops LOOPS = Loops.BEST;
    private static final int MOST_PIECES = 16;

    /** Four stretches of this length stay in the first-level cache between the loops of a fused step. */
    private static final int STRETCH = 512;

    private Vectors() {}

    /** Work on a range of indices that gives its share of a sum. */
    @FunctionalInterface
    private interface Share {
        double of(int from, int to);
    }

    private static double sum(int length, double operations, Share share) {
        int pieces = Parallel.pieces(operations, MOST_PIECES);
        if (pieces == 1) {
            return share.of(0, length);
        }
        double[] shares = new double[pieces];
        Parallel.forEach(
                pieces,
                p -> shares[p] =
                        share.of(Parallel.boundary(length, pieces, p), Parallel.boundary(length, pieces, p + 1)));
        double total = 0;
        for (double part : shares) {
            total += part;
        }
        return total;
    }

    public static double dot(double[] x, double[] y) {
        return sum(x.length, 2.0 * x.length, (from, to) -> LOOPS.dot(x, from, y, from, to - from));
    }

    /** The Euclidean length, safe from overflow and underflow. */
    public static double norm(double[] x) {
        double squares = dot(x, x);
        if (squares > 1e-280 && squares < 1e280) {
            return Math.sqrt(squares);
        }
        double largest = Elementwise.largestMagnitude(Matrix.ofColumn(x));
        if (largest == 0 || !Double.isFinite(largest)) {
            return largest;
        }
        double[] scaled = Arrays.stream(x).map(entry -> entry / largest).toArray();
        return largest * Math.sqrt(dot(scaled, scaled));
    }

    /** y = alpha x + beta y. */
    public static void combine(double alpha, double[] x, double beta, double[] y) {
        Parallel.forRanges(x.length, 2, (from, to) -> LOOPS.combine(alpha, x, from, beta, y, from, to - from));
    }

    /** Adds alpha x to y, and returns the dot product of the new y with z. */
    public static double addAndDot(double alpha, double[] x, double[] y, double[] z) {
        return sum(x.length, 4.0 * x.length, (from, to) -> {
            double total = 0;
            for (int at = from; at < to; at += STRETCH) {
                int length = Math.min(STRETCH, to - at);
                LOOPS.axpy(alpha, x, at, y, at, length);
                total += LOOPS.dot(y, at, z, at, length);
            }
            return total;
        });
    }

    /** Adds alpha p to x, then takes alpha q from r, which may be p itself. Returns r'r. */
    public static double advance(double alpha, double[] p, double[] q, double[] x, double[] r) {
        return sum(x.length, 6.0 * x.length, (from, to) -> {
            double total = 0;
            for (int at = from; at < to; at += STRETCH) {
                int length = Math.min(STRETCH, to - at);
                LOOPS.axpy(alpha, p, at, x, at, length);
                LOOPS.axpy(-alpha, q, at, r, at, length);
                total += LOOPS.dot(r, at, r, at, length);
            }
            return total;
        });
    }

    /** Overwrites y with A x, and returns the dot product of y with z. */
    public static double multiplyAndDot(SparseMatrix a, double[] x, double[] y, double[] z) {
        return sum(a.rows(), 4.0 * a.storedEntries(), (from, to) -> multiplyRows(a, from, to, x, y, z));
    }

    private static double multiplyRows(SparseMatrix a, int from, int to, double[] x, double[] y, double[] z) {
        int[] columns = a.columns();
        double[] values = a.values();
        double total = 0;
        for (int i = from; i < to; i++) {
            double product = 0;
            for (int k = a.start(i), end = a.start(i + 1); k < end; k++) {
                product += values[k] * x[columns[k]];
            }
            y[i] = product;
            total += product * z[i];
        }
        return total;
    }
}
