package dev.residua.kernels;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.SparseMatrix;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The loops on the Vector API. Tails are scalar, because masks are slow on JDK 17. */
final class VectorLoops implements Loops {
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = DOUBLES.length();

    private static final int TILE_ROWS = LANES == 8 ? 8 : 4;
    private static final int TILE_COLS = (TILE_ROWS == 8 ? 3 : 2) * LANES;
    private static final ScalarLoops TAIL = ScalarLoops.PLAIN;

    /** Every vector of signs, in the order of its bits. */
    private static final double[] SIGN_PATTERNS = new double[isSupported() ? LANES * (1 << LANES) : 0];

    static {
        for (int at = 0; at < SIGN_PATTERNS.length; at += LANES) {
            TAIL.signs(at / LANES, SIGN_PATTERNS, at, LANES);
        }
    }

    /** An x86 processor with only 128-bit vectors has no fused multiply-add, and emulating it is very slow. */
    static boolean isSupported() {
        return LANES == 4 || LANES == 8 || (LANES == 2 && "aarch64".equals(System.getProperty("os.arch")));
    }

    @Override
    public String name() {
        return "vector-" + DOUBLES.vectorBitSize();
    }

    @Override
    public int tileRows() {
        return TILE_ROWS;
    }

    @Override
    public int tileCols() {
        return TILE_COLS;
    }

    @Override
    public void tile(
            int depth, double[] a, int aAt, int aStep, double[] b, int bAt, int bStep, double[] c, int cAt, int cStep) {
        if (TILE_ROWS == 8) {
            DoubleTiles.eightRows(depth, a, aAt, aStep, b, bAt, bStep, c, cAt, cStep);
        } else if (aStep == TILE_COLS && bStep == TILE_COLS) {
            DoubleTiles.fourPackedRows(depth, a, aAt, b, bAt, c, cAt, cStep);
        } else {
            DoubleTiles.fourRows(depth, a, aAt, aStep, b, bAt, bStep, c, cAt, cStep);
        }
    }

    @Override
    public int lanes() {
        return LANES;
    }

    @Override
    public void narrowTiles(
            int depth, double[] a, int aAt, int aStep, double[] b, int bAt, int bNext, double[] c, int width) {
        int j = 0;
        for (; TILE_ROWS == 8 && j <= width - 2 * LANES; j += 2 * LANES, bAt += 2 * bNext) {
            DoubleTiles.narrowPair(depth, a, aAt, aStep, b, bAt, bNext, c, j, width);
        }
        for (; j < width; j += LANES, bAt += bNext) {
            DoubleTiles.narrow(depth, a, aAt, aStep, b, bAt, c, j, width);
        }
    }

    @Override
    public void gather(double alpha, SparseMatrix a, int i, Matrix b, int left, double[] y, int yAt) {
        int[] columns = a.columns();
        double[] values = a.values();
        DoubleVector sum = DoubleVector.zero(DOUBLES);
        for (int k = a.start(i), end = a.start(i + 1); k < end; k++) {
            sum = DoubleVector.fromArray(DOUBLES, b.array(columns[k]), b.offset(columns[k]) + left)
                    .fma(DoubleVector.broadcast(DOUBLES, values[k]), sum);
        }
        sum.mul(alpha).add(DoubleVector.fromArray(DOUBLES, y, yAt)).intoArray(y, yAt);
    }

    @Override
    public void tile(int depth, float[] packed, int aAt, int bAt, float[] c, int cAt) {
        if (TILE_ROWS == 8) {
            FloatTiles.eightRows(depth, packed, aAt, 2 * TILE_COLS, packed, bAt, 2 * TILE_COLS, c, cAt);
        } else {
            FloatTiles.fourRows(depth, packed, aAt, packed, bAt, c, cAt);
        }
    }

    @Override
    public void pack(double[] x, int xAt, int length, double[] y, int yAt, int step) {
        int j = 0;
        for (; j <= length - TILE_COLS; j += TILE_COLS, yAt += step) {
            DoubleVector.fromArray(DOUBLES, x, xAt + j).intoArray(y, yAt);
            DoubleVector.fromArray(DOUBLES, x, xAt + j + LANES).intoArray(y, yAt + LANES);
            if (TILE_ROWS == 8) {
                DoubleVector.fromArray(DOUBLES, x, xAt + j + 2 * LANES).intoArray(y, yAt + 2 * LANES);
            }
        }
        System.arraycopy(x, xAt + j, y, j < length ? yAt : 0, length - j);
    }

    /**
     * Only half of the float lanes are used. A JDK 17 that has seen floats of two widths often fails to keep the tile in
     * registers, which makes it fifty times slower.
     */
    @Override
    public void roundToFloats(double[] x, int xAt, double[] scales, float[] y) {
        int j = 0;
        for (; j <= scales.length - LANES; j += LANES) {
            DoubleVector scaled =
                    DoubleVector.fromArray(DOUBLES, x, xAt + j).mul(DoubleVector.fromArray(DOUBLES, scales, j));
            ((FloatVector) scaled.convertShape(VectorOperators.D2F, FloatVector.SPECIES_PREFERRED, 0)).intoArray(y, j);
        }
        for (; j < scales.length; j++) {
            y[j] = (float) (x[xAt + j] * scales[j]);
        }
    }

    /** Sums lanes in a fixed order, which {@code reduceLanes} does not keep once it is compiled. */
    private static double sumLanes(double[] lanes, int at) {
        double even = lanes[at];
        double odd = lanes[at + 1];
        for (int lane = 2; lane < LANES; lane += 2) {
            even += lanes[at + lane];
            odd += lanes[at + lane + 1];
        }
        return even + odd;
    }

    @Override
    public void rotate(double c, double s, double[] entries, int xAt, int yAt, int length) {
        DoubleVector cosine = DoubleVector.broadcast(DOUBLES, c);
        int j = 0;
        for (; j <= length - LANES; j += LANES) {
            DoubleVector x = DoubleVector.fromArray(DOUBLES, entries, xAt + j);
            DoubleVector y = DoubleVector.fromArray(DOUBLES, entries, yAt + j);
            x.fma(cosine, y.mul(-s)).intoArray(entries, xAt + j);
            y.fma(cosine, x.mul(s)).intoArray(entries, yAt + j);
        }
        TAIL.rotate(c, s, entries, xAt + j, yAt + j, length - j);
    }

    @Override
    public double dot(double[] x, int xAt, double[] y, int yAt, int length) {
        if (length < 2 * LANES) {
            return TAIL.dot(x, xAt, y, yAt, length);
        }
        DoubleVector even = DoubleVector.zero(DOUBLES);
        DoubleVector odd = even;
        int j = 0;
        for (; j <= length - 2 * LANES; j += 2 * LANES) {
            even = DoubleVector.fromArray(DOUBLES, x, xAt + j).fma(DoubleVector.fromArray(DOUBLES, y, yAt + j), even);
            odd = DoubleVector.fromArray(DOUBLES, x, xAt + j + LANES)
                    .fma(DoubleVector.fromArray(DOUBLES, y, yAt + j + LANES), odd);
        }
        double[] lanes = new double[LANES];
        even.add(odd).intoArray(lanes, 0);
        return sumLanes(lanes, 0) + TAIL.dot(x, xAt + j, y, yAt + j, length - j);
    }

    @Override
    public void axpy(double alpha, double[] x, int xAt, double[] y, int yAt, int length) {
        int j = 0;
        if (length >= LANES) {
            DoubleVector factor = DoubleVector.broadcast(DOUBLES, alpha);
            for (; j <= length - LANES; j += LANES) {
                DoubleVector.fromArray(DOUBLES, x, xAt + j)
                        .fma(factor, DoubleVector.fromArray(DOUBLES, y, yAt + j))
                        .intoArray(y, yAt + j);
            }
        }
        for (; j < length; j++) {
            y[yAt + j] = Math.fma(x[xAt + j], alpha, y[yAt + j]);
        }
    }

    @Override
    public void combine(double alpha, double[] x, int xAt, double beta, double[] y, int yAt, int length) {
        int j = 0;
        for (; j <= length - LANES; j += LANES) {
            DoubleVector.fromArray(DOUBLES, x, xAt + j)
                    .mul(alpha)
                    .add(DoubleVector.fromArray(DOUBLES, y, yAt + j).mul(beta))
                    .intoArray(y, yAt + j);
        }
        TAIL.combine(alpha, x, xAt + j, beta, y, yAt + j, length - j);
    }

    @Override
    public void affine(double alpha, double[] x, double beta, double[] y, int length) {
        int j = 0;
        for (; j <= length - LANES; j += LANES) {
            DoubleVector.fromArray(DOUBLES, x, j).mul(alpha).add(beta).intoArray(y, j);
        }
        for (; j < length; j++) {
            y[j] = alpha * x[j] + beta;
        }
    }

    @Override
    public void exp(double[] x, int length) {
        int whole = DOUBLES.loopBound(length);
        VectorExponentials.apply(x, whole);
        for (int j = whole; j < length; j++) {
            x[j] = ScalarLoops.exp(x[j]);
        }
    }

    @Override
    public void addProducts(double[] x, int xAt, double[] y, int yAt, double[] sums, int length) {
        int j = 0;
        for (; j <= length - LANES; j += LANES) {
            DoubleVector.fromArray(DOUBLES, x, xAt + j)
                    .fma(DoubleVector.fromArray(DOUBLES, y, yAt + j), DoubleVector.fromArray(DOUBLES, sums, j))
                    .intoArray(sums, j);
        }
        for (; j < length; j++) {
            sums[j] += x[xAt + j] * y[yAt + j];
        }
    }

    @Override
    public void butterfly(double[] x, int uAt, int vAt, int length) {
        int j = 0;
        for (; j <= length - LANES; j += LANES) {
            DoubleVector u = DoubleVector.fromArray(DOUBLES, x, uAt + j);
            DoubleVector v = DoubleVector.fromArray(DOUBLES, x, vAt + j);
            u.add(v).intoArray(x, uAt + j);
            u.sub(v).intoArray(x, vAt + j);
        }
        TAIL.butterfly(x, uAt + j, vAt + j, length - j);
    }

    @Override
    public void butterflyFour(double[] x, int at, int step, int length) {
        int j = at;
        for (; j <= at + length - LANES; j += LANES) {
            DoubleVector a = DoubleVector.fromArray(DOUBLES, x, j);
            DoubleVector b = DoubleVector.fromArray(DOUBLES, x, j + step);
            DoubleVector c = DoubleVector.fromArray(DOUBLES, x, j + 2 * step);
            DoubleVector d = DoubleVector.fromArray(DOUBLES, x, j + 3 * step);
            DoubleVector firstSum = a.add(b);
            DoubleVector firstDifference = a.sub(b);
            DoubleVector secondSum = c.add(d);
            DoubleVector secondDifference = c.sub(d);
            firstSum.add(secondSum).intoArray(x, j);
            firstDifference.add(secondDifference).intoArray(x, j + step);
            firstSum.sub(secondSum).intoArray(x, j + 2 * step);
            firstDifference.sub(secondDifference).intoArray(x, j + 3 * step);
        }
        TAIL.butterflyFour(x, j, step, at + length - j);
    }

    @Override
    public void butterflyTurned(double cos, double sin, double[] x, int aAt, int bAt, int cAt, int dAt, int length) {
        DoubleVector cosines = DoubleVector.broadcast(DOUBLES, cos);
        DoubleVector sines = DoubleVector.broadcast(DOUBLES, sin);
        int j = 0;
        for (; j <= length - LANES; j += LANES) {
            DoubleVector a = DoubleVector.fromArray(DOUBLES, x, aAt + j);
            DoubleVector b = DoubleVector.fromArray(DOUBLES, x, bAt + j);
            DoubleVector c = DoubleVector.fromArray(DOUBLES, x, cAt + j);
            DoubleVector d = DoubleVector.fromArray(DOUBLES, x, dAt + j);
            DoubleVector real = c.mul(cosines).sub(d.mul(sines));
            DoubleVector imaginary = c.mul(sines).add(d.mul(cosines));
            a.add(real).intoArray(x, aAt + j);
            a.sub(real).intoArray(x, bAt + j);
            imaginary.sub(b).intoArray(x, cAt + j);
            imaginary.add(b).intoArray(x, dAt + j);
        }
        TAIL.butterflyTurned(cos, sin, x, aAt + j, bAt + j, cAt + j, dAt + j, length - j);
    }

    @Override
    public void signs(long bits, double[] y, int yAt, int length) {
        int j = 0;
        for (; j <= length - LANES; j += LANES) {
            int pattern = (int) (bits >>> j) & ((1 << LANES) - 1);
            DoubleVector.fromArray(DOUBLES, SIGN_PATTERNS, pattern * LANES).intoArray(y, yAt + j);
        }
        TAIL.signs(bits >>> j, y, yAt + j, length - j);
    }

    @Override
    public void dotFour(Matrix a, int[] rows, double[] x, int xAt, double[] sums) {
        double[] a0 = a.array(rows[0]);
        double[] a1 = a.array(rows[1]);
        double[] a2 = a.array(rows[2]);
        double[] a3 = a.array(rows[3]);
        int at0 = a.offset(rows[0]);
        int at1 = a.offset(rows[1]);
        int at2 = a.offset(rows[2]);
        int at3 = a.offset(rows[3]);
        int length = a.cols();
        double s0 = 0;
        double s1 = 0;
        double s2 = 0;
        double s3 = 0;
        int j = 0;
        if (length >= 2 * LANES) {
            DoubleVector v0 = DoubleVector.zero(DOUBLES);
            DoubleVector v1 = v0;
            DoubleVector v2 = v0;
            DoubleVector v3 = v0;
            for (; j <= length - LANES; j += LANES) {
                DoubleVector entries = DoubleVector.fromArray(DOUBLES, x, xAt + j);
                v0 = DoubleVector.fromArray(DOUBLES, a0, at0 + j).fma(entries, v0);
                v1 = DoubleVector.fromArray(DOUBLES, a1, at1 + j).fma(entries, v1);
                v2 = DoubleVector.fromArray(DOUBLES, a2, at2 + j).fma(entries, v2);
                v3 = DoubleVector.fromArray(DOUBLES, a3, at3 + j).fma(entries, v3);
            }
            v0.intoArray(sums, 0);
            v1.intoArray(sums, LANES);
            v2.intoArray(sums, 2 * LANES);
            v3.intoArray(sums, 3 * LANES);
            s0 = sumLanes(sums, 0);
            s1 = sumLanes(sums, LANES);
            s2 = sumLanes(sums, 2 * LANES);
            s3 = sumLanes(sums, 3 * LANES);
        }
        for (; j < length; j++) {
            double entry = x[xAt + j];
            s0 = Math.fma(a0[at0 + j], entry, s0);
            s1 = Math.fma(a1[at1 + j], entry, s1);
            s2 = Math.fma(a2[at2 + j], entry, s2);
            s3 = Math.fma(a3[at3 + j], entry, s3);
        }
        sums[0] = s0;
        sums[1] = s1;
        sums[2] = s2;
        sums[3] = s3;
    }

    @Override
    public void axpyFour(double[] factors, Matrix a, int[] rows, double[] y, int yAt) {
        double[] a0 = a.array(rows[0]);
        double[] a1 = a.array(rows[1]);
        double[] a2 = a.array(rows[2]);
        double[] a3 = a.array(rows[3]);
        int at0 = a.offset(rows[0]);
        int at1 = a.offset(rows[1]);
        int at2 = a.offset(rows[2]);
        int at3 = a.offset(rows[3]);
        int length = a.cols();
        int j = 0;
        if (length >= LANES) {
            DoubleVector f0 = DoubleVector.broadcast(DOUBLES, factors[0]);
            DoubleVector f1 = DoubleVector.broadcast(DOUBLES, factors[1]);
            DoubleVector f2 = DoubleVector.broadcast(DOUBLES, factors[2]);
            DoubleVector f3 = DoubleVector.broadcast(DOUBLES, factors[3]);
            for (; j <= length - LANES; j += LANES) {
                DoubleVector sum = DoubleVector.fromArray(DOUBLES, a0, at0 + j).mul(f0);
                sum = DoubleVector.fromArray(DOUBLES, a1, at1 + j).fma(f1, sum);
                sum = DoubleVector.fromArray(DOUBLES, a2, at2 + j).fma(f2, sum);
                sum = DoubleVector.fromArray(DOUBLES, a3, at3 + j).fma(f3, sum);
                sum.add(DoubleVector.fromArray(DOUBLES, y, yAt + j)).intoArray(y, yAt + j);
            }
        }
        for (; j < length; j++) {
            y[yAt + j] += (a0[at0 + j] * factors[0] + a1[at1 + j] * factors[1])
                    + (a2[at2 + j] * factors[2] + a3[at3 + j] * factors[3]);
        }
    }

    @Override
    public void dotTwofold(double[] x, int xAt, double[] y, int length, double[] sum) {
        int j = 0;
        if (length >= 2 * LANES) {
            DoubleVector high = DoubleVector.zero(DOUBLES);
            DoubleVector low = high;
            for (; j <= length - LANES; j += LANES) {
                DoubleVector left = DoubleVector.fromArray(DOUBLES, x, xAt + j);
                DoubleVector right = DoubleVector.fromArray(DOUBLES, y, j);
                DoubleVector product = left.mul(right);
                DoubleVector total = high.add(product);
                DoubleVector taken = total.sub(high);
                low = low.add(high.sub(total.sub(taken)).add(left.fma(right, taken.neg())));
                high = total;
            }
            high.intoArray(sum, LANES);
            low.intoArray(sum, 2 * LANES);
            sum[1] += sumLanes(sum, 2 * LANES);
            for (int lane = 0; lane < LANES; lane++) {
                Twofold.add(sum[LANES + lane], sum, 0, sum, 1);
            }
        }
        for (; j < length; j++) {
            Twofold.addProduct(x[xAt + j], y[j], 0, sum, 0, sum, 1);
        }
    }

    @Override
    public void axpyTwofold(
            double alpha, double alphaLow, double[] x, int xAt, double[] high, double[] low, int length) {
        int j = 0;
        if (length >= 2 * LANES) {
            DoubleVector factor = DoubleVector.broadcast(DOUBLES, alpha);
            DoubleVector factorLow = DoubleVector.broadcast(DOUBLES, alphaLow);
            for (; j <= length - LANES; j += LANES) {
                DoubleVector entries = DoubleVector.fromArray(DOUBLES, x, xAt + j);
                DoubleVector before = DoubleVector.fromArray(DOUBLES, high, j);
                DoubleVector total = before.add(entries.mul(factor));
                DoubleVector taken = total.sub(before);
                DoubleVector lost = before.sub(total.sub(taken)).add(entries.fma(factor, taken.neg()));
                total.intoArray(high, j);
                entries.fma(factorLow, lost)
                        .add(DoubleVector.fromArray(DOUBLES, low, j))
                        .intoArray(low, j);
            }
        }
        for (; j < length; j++) {
            Twofold.addProduct(x[xAt + j], alpha, alphaLow, high, j, low, j);
        }
    }

    @Override
    public void gaussianPairs(Key key, int first, double[] y, int yAt, double[] z, int zAt, int pairs) {
        int whole = DOUBLES.loopBound(pairs);
        VectorGaussians.fill(key, first, y, yAt, z, zAt, whole);
        TAIL.gaussianPairs(key, first + whole, y, yAt + whole, z, zAt + whole, pairs - whole);
    }
}
