package dev.residua.kernels;

import dev.residua.api.Matrix;
import java.util.Arrays;

/**
 * Arithmetic on batches of points that are kept as one array for each coordinate, so that every loop runs along the
 * points. Each works on the first {@code count} of them, on the calling thread.
 */
public final class Batches {
    private static final Loops LOOPS = Loops.BEST;

    private Batches() {}

    /** The batch as a matrix with a column for each point, without a copy. */
    public static Matrix matrix(double[][] batch, int count) {
        return Matrix.ofRows(batch).columnRange(0, count);
    }

    /** Copies one point out. */
    public static void get(double[][] batch, int index, double[] point) {
        for (int j = 0; j < point.length; j++) {
            point[j] = batch[j][index];
        }
    }

    /** Copies one point in. */
    public static void set(double[][] batch, int index, double[] point) {
        for (int j = 0; j < point.length; j++) {
            batch[j][index] = point[j];
        }
    }

    /** y += alpha x. */
    public static void add(double alpha, double[] x, double[] y, int count) {
        LOOPS.axpy(alpha, x, 0, y, 0, count);
    }

    /** sums += x y, entry by entry. */
    public static void addProducts(double[] x, double[] y, double[] sums, int count) {
        LOOPS.addProducts(x, 0, y, 0, sums, count);
    }

    /** y = x y, entry by entry. */
    public static void multiply(double[] x, double[] y, int count) {
        for (int i = 0; i < count; i++) {
            y[i] *= x[i];
        }
    }

    /** y = alpha x + beta, where y may be x. */
    public static void affine(double alpha, double[] x, double beta, double[] y, int count) {
        LOOPS.affine(alpha, x, beta, y, count);
    }

    /** Overwrites the sums with the squared length of each point in the coordinates {@code from} up to {@code to}. */
    public static void sumSquares(double[][] batch, int from, int to, int count, double[] sums) {
        Arrays.fill(sums, 0, count, 0);
        for (int j = from; j < to; j++) {
            addProducts(batch[j], batch[j], sums, count);
        }
    }

    /** Replaces x by its exponential, to 2 units in the last place, with x held between -700 and 700. */
    public static void exp(double[] x, int count) {
        LOOPS.exp(x, count);
    }
}
