package dev.residua.kernels;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.SparseMatrix;

/** The loops in plain Java: the fallback, and the tails of the vector loops. */
final class ScalarLoops implements Loops {
    static final ScalarLoops PLAIN = new ScalarLoops("scalar");

    private static final int TILE = 4;

    private final String name;

    ScalarLoops(String name) {
        this.name = name;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int tileRows() {
        return TILE;
    }

    @Override
    public int tileCols() {
        return TILE;
    }

    @Override
    public void tile(
            int depth, double[] a, int aAt, int aStep, double[] b, int bAt, int bStep, double[] c, int cAt, int cStep) {
        for (int i = 0; i < TILE; i++) {
            double c0 = 0;
            double c1 = 0;
            double c2 = 0;
            double c3 = 0;
            for (int k = 0; k < depth; k++) {
                double entry = a[aAt + k * aStep + i];
                int at = bAt + k * bStep;
                c0 += entry * b[at];
                c1 += entry * b[at + 1];
                c2 += entry * b[at + 2];
                c3 += entry * b[at + 3];
            }
            int at = cAt + i * cStep;
            c[at] += c0;
            c[at + 1] += c1;
            c[at + 2] += c2;
            c[at + 3] += c3;
        }
    }

    @Override
    public int lanes() {
        return 1;
    }

    @Override
    public void narrowTiles(
            int depth, double[] a, int aAt, int aStep, double[] b, int bAt, int bNext, double[] c, int width) {
        for (int i = 0; i < 8; i++) {
            for (int j = 0; j < width; j++) {
                c[i * width + j] += dot(a, aAt + i * aStep, b, bAt + j * bNext, depth);
            }
        }
    }

    @Override
    public void gather(double alpha, SparseMatrix a, int i, Matrix b, int left, double[] y, int yAt) {
        double sum = 0;
        for (int k = a.start(i); k < a.start(i + 1); k++) {
            sum += a.values()[k] * b.array(a.columns()[k])[b.offset(a.columns()[k]) + left];
        }
        y[yAt] += alpha * sum;
    }

    @Override
    public void tile(int depth, float[] packed, int aAt, int bAt, float[] c, int cAt) {
        int step = 2 * tileCols();
        for (int i = 0; i < TILE; i++) {
            for (int j = 0; j < 2 * TILE; j++) {
                float sum = 0;
                for (int k = 0; k < depth; k++) {
                    sum += packed[aAt + k * step + i] * packed[bAt + k * step + j];
                }
                c[cAt + i * 2 * TILE + j] += sum;
            }
        }
    }

    @Override
    public void pack(double[] x, int xAt, int length, double[] y, int yAt, int step) {
        int width = tileCols();
        for (int j = 0; j < length; j += width, yAt += step) {
            System.arraycopy(x, xAt + j, y, yAt, Math.min(width, length - j));
        }
    }

    @Override
    public void roundToFloats(double[] x, int xAt, double[] scales, float[] y) {
        for (int j = 0; j < scales.length; j++) {
            y[j] = (float) (x[xAt + j] * scales[j]);
        }
    }

    @Override
    public void rotate(double c, double s, double[] entries, int xAt, int yAt, int length) {
        for (int j = 0; j < length; j++) {
            double x = entries[xAt + j];
            entries[xAt + j] = c * x - s * entries[yAt + j];
            entries[yAt + j] = s * x + c * entries[yAt + j];
        }
    }

    @Override
    public double dot(double[] x, int xAt, double[] y, int yAt, int length) {
        double sum = 0;
        for (int j = 0; j < length; j++) {
            sum += x[xAt + j] * y[yAt + j];
        }
        return sum;
    }

    @Override
    public void axpy(double alpha, double[] x, int xAt, double[] y, int yAt, int length) {
        for (int j = 0; j < length; j++) {
            y[yAt + j] += alpha * x[xAt + j];
        }
    }

    @Override
    public void combine(double alpha, double[] x, int xAt, double beta, double[] y, int yAt, int length) {
        for (int j = 0; j < length; j++) {
            y[yAt + j] = alpha * x[xAt + j] + beta * y[yAt + j];
        }
    }

    @Override
    public void affine(double alpha, double[] x, double beta, double[] y, int length) {
        for (int j = 0; j < length; j++) {
            y[j] = alpha * x[j] + beta;
        }
    }

    @Override
    public void exp(double[] x, int length) {
        for (int j = 0; j < length; j++) {
            x[j] = exp(x[j]);
        }
    }

    static double exp(double x) {
        return StrictMath.exp(Math.max(-LARGEST_EXPONENT, Math.min(LARGEST_EXPONENT, x)));
    }

    @Override
    public void addProducts(double[] x, int xAt, double[] y, int yAt, double[] sums, int length) {
        for (int j = 0; j < length; j++) {
            sums[j] += x[xAt + j] * y[yAt + j];
        }
    }

    @Override
    public void butterfly(double[] x, int uAt, int vAt, int length) {
        for (int j = 0; j < length; j++) {
            double u = x[uAt + j];
            double v = x[vAt + j];
            x[uAt + j] = u + v;
            x[vAt + j] = u - v;
        }
    }

    @Override
    public void butterflyFour(double[] x, int at, int step, int length) {
        for (int j = at; j < at + length; j++) {
            double firstSum = x[j] + x[j + step];
            double firstDifference = x[j] - x[j + step];
            double secondSum = x[j + 2 * step] + x[j + 3 * step];
            double secondDifference = x[j + 2 * step] - x[j + 3 * step];
            x[j] = firstSum + secondSum;
            x[j + step] = firstDifference + secondDifference;
            x[j + 2 * step] = firstSum - secondSum;
            x[j + 3 * step] = firstDifference - secondDifference;
        }
    }

    @Override
    public void butterflyTurned(double cos, double sin, double[] x, int aAt, int bAt, int cAt, int dAt, int length) {
        for (int j = 0; j < length; j++) {
            double a = x[aAt + j];
            double b = x[bAt + j];
            double real = x[cAt + j] * cos - x[dAt + j] * sin;
            double imaginary = x[cAt + j] * sin + x[dAt + j] * cos;
            x[aAt + j] = a + real;
            x[bAt + j] = a - real;
            x[cAt + j] = imaginary - b;
            x[dAt + j] = imaginary + b;
        }
    }

    @Override
    public void signs(long bits, double[] y, int yAt, int length) {
        for (int j = 0; j < length; j++) {
            y[yAt + j] = 1 - 2 * (int) (bits >>> j & 1);
        }
    }

    @Override
    public void dotFour(Matrix a, int[] rows, double[] x, int xAt, double[] sums) {
        for (int i = 0; i < 4; i++) {
            sums[i] = dot(a.array(rows[i]), a.offset(rows[i]), x, xAt, a.cols());
        }
    }

    @Override
    public void axpyFour(double[] factors, Matrix a, int[] rows, double[] y, int yAt) {
        for (int i = 0; i < 4; i++) {
            axpy(factors[i], a.array(rows[i]), a.offset(rows[i]), y, yAt, a.cols());
        }
    }

    @Override
    public void dotTwofold(double[] x, int xAt, double[] y, int length, double[] sum) {
        for (int j = 0; j < length; j++) {
            Twofold.addProduct(x[xAt + j], y[j], 0, sum, 0, sum, 1);
        }
    }

    @Override
    public void axpyTwofold(
            double alpha, double alphaLow, double[] x, int xAt, double[] high, double[] low, int length) {
        for (int j = 0; j < length; j++) {
            Twofold.addProduct(x[xAt + j], alpha, alphaLow, high, j, low, j);
        }
    }

    @Override
    public void gaussianPairs(Key key, int first, double[] y, int yAt, double[] z, int zAt, int pairs) {
        for (int i = 0; i < pairs; i++) {
            long counter = 2L * (first + i);
            double radius = Math.sqrt(-2 * StrictMath.log(1 - (key.bits(counter) >>> 12) * 0x1.0p-52));
            double angle = 2 * Math.PI * ((key.bits(counter + 1) >>> 12) * 0x1.0p-52 - 0.5);
            y[yAt + i] = radius * StrictMath.cos(angle);
            z[zAt + i] = radius * StrictMath.sin(angle);
        }
    }
}
