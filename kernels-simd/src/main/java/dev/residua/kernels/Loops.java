package dev.residua.kernels;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.SparseMatrix;

/**
 * The innermost loops, in a vector and a scalar form. All blocking and threading is written once, above them.
 *
 * <p>Each sums in an order that depends only on its lengths, so that a result has the same bits whether or not the
 * loop has been compiled yet. Array arguments come with the index at which to start.
 */
interface Loops {
    /** The best form that this JVM can run. */
    Loops BEST = Kernels.choose();

    /** How long the {@code sums} of {@link #dotFour} must be: four vectors of the widest hardware. */
    int SCRATCH = 4 * 32;

    /** The exponential of this, and its inverse, are well inside the normal numbers. */
    double LARGEST_EXPONENT = 700;

    String name();

    /** The rows of a product tile. It divides 8. */
    int tileRows();

    /** The columns of a tile of doubles, a multiple of its rows. A tile of floats has twice as many. */
    int tileCols();

    /** C[i][j] += sum over k of a[aAt + k aStep + i] b[bAt + k bStep + j], for one whole tile. */
    void tile(
            int depth, double[] a, int aAt, int aStep, double[] b, int bAt, int bStep, double[] c, int cAt, int cStep);

    /** The doubles in a vector. */
    int lanes();

    /**
     * Adds eight rows of A, {@code aStep} apart, times B to a contiguous C of {@code width} columns, which is whole
     * vectors. Row k of B starts at {@code bAt + k lanes}, and its vectors lie {@code bNext} apart.
     */
    void narrowTiles(int depth, double[] a, int aAt, int aStep, double[] b, int bAt, int bNext, double[] c, int width);

    /** Adds alpha times row i of a sparse A times B to y, for one vector of B's columns from {@code left} on. */
    void gather(double alpha, SparseMatrix a, int i, Matrix b, int left, double[] y, int yAt);

    /** The same product in floats, with both operands packed in strips of its width in one array, added to a contiguous tile. */
    void tile(int depth, float[] packed, int aAt, int bAt, float[] c, int cAt);

    /** Copies x in pieces of a tile's width, which start {@code step} apart in y. */
    void pack(double[] x, int xAt, int length, double[] y, int yAt, int step);

    /** y[j] = x[j] scales[j], rounded. It may write up to {@link #lanes()} entries further. */
    void roundToFloats(double[] x, int xAt, double[] scales, float[] y);

    /** (x, y) = (c x - s y, s x + c y), for two stretches of one array. */
    void rotate(double c, double s, double[] entries, int xAt, int yAt, int length);

    double dot(double[] x, int xAt, double[] y, int yAt, int length);

    /** y += alpha x. */
    void axpy(double alpha, double[] x, int xAt, double[] y, int yAt, int length);

    /** y = alpha x + beta y. */
    void combine(double alpha, double[] x, int xAt, double beta, double[] y, int yAt, int length);

    /** y = alpha x + beta. */
    void affine(double alpha, double[] x, double beta, double[] y, int length);

    /** x = exp(x), with x first held within {@link #LARGEST_EXPONENT} of 0. */
    void exp(double[] x, int length);

    /** sums[j] += x[j] y[j]. */
    void addProducts(double[] x, int xAt, double[] y, int yAt, double[] sums, int length);

    /** The segments u and v of one array become u + v and u - v. */
    void butterfly(double[] x, int uAt, int vAt, int length);

    /** Two rounds of butterflies, the Hadamard transform of order 4, on segments that start {@code step} apart. */
    void butterflyFour(double[] x, int at, int step, int length);

    /** With e = a + ib and t = (cos + i sin)(c + id), e + t becomes a + id and the conjugate of e - t becomes b + ic. */
    void butterflyTurned(double cos, double sin, double[] x, int aAt, int bAt, int cAt, int dAt, int length);

    /** Entry j of y becomes -1 if bit j is set, otherwise 1. */
    void signs(long bits, double[] y, int yAt, int length);

    /** Puts the dot products of x with four of A's rows in the first four of {@link #SCRATCH} sums. */
    void dotFour(Matrix a, int[] rows, double[] x, int xAt, double[] sums);

    /** Adds four of A's rows, times the first four factors, to y. */
    void axpyFour(double[] factors, Matrix a, int[] rows, double[] y, int yAt);

    /** Adds the dot product of x and y to {@code sum[0] + sum[1]} in twice the precision; the rest of sum is scratch. */
    void dotTwofold(double[] x, int xAt, double[] y, int length, double[] sum);

    /** (high + low) += (alpha + alphaLow) x in twice the precision. */
    void axpyTwofold(double alpha, double alphaLow, double[] x, int xAt, double[] high, double[] low, int length);

    /** Box and Muller's transform: counters 2i and 2i + 1 of the key give {@code y[yAt + i]} and {@code z[zAt + i]}. */
    void gaussianPairs(Key key, int first, double[] y, int yAt, double[] z, int zAt, int pairs);
}
