package dev.residua.kernels;

import dev.residua.api.Key;
import dev.residua.api.Matrix;

/**
 * A DCT-II of reordered entries is the real part of a turned Fourier transform (Makhoul, "A fast cosine transform in
 * one and two dimensions", 1980). Reversing the bits of the row numbers as well makes each chunk one of the equally
 * spaced subsequences that decimation in time transforms first, and in the order that it wants.
 */
final class SampledCosine extends SampledTransform {
    private static final double ROOT_TWO = Math.sqrt(2);

    private final int orderBits;

    /** Angles are whole numbers of steps, this many to a full turn, and so are reduced without rounding. */
    private final long steps;

    /** An angle is a coarse part plus a fine one, which keeps both tables near the square root of the order. */
    private final int fineBits;

    private final double[] coarse;
    private final double[] fine;

    SampledCosine(Key signs, long[] picks, long order) {
        super(signs, picks);
        if (Long.bitCount(order) != 1) {
            throw new IllegalArgumentException("the order " + order + " is not a power of two");
        }
        orderBits = Long.numberOfTrailingZeros(order);
        steps = 4 * order;
        fineBits = (orderBits + 2) / 2;
        fine = table(1L << fineBits, 1);
        coarse = table(steps >> fineBits, 1L << fineBits);
    }

    /** Cosines and sines, alternating. */
    private double[] table(long count, long spacing) {
        double[] table = new double[Math.toIntExact(2 * count)];
        for (int i = 0; i < count; i++) {
            double angle = 2 * Math.PI * ((double) (i * spacing) / steps);
            table[2 * i] = StrictMath.cos(angle);
            table[2 * i + 1] = StrictMath.sin(angle);
        }
        return table;
    }

    private double cos(long angle) {
        int high = 2 * (int) ((angle & (steps - 1)) >> fineBits);
        int low = 2 * (int) (angle & ((1L << fineBits) - 1));
        return coarse[high] * fine[low] - coarse[high + 1] * fine[low + 1];
    }

    private double sin(long angle) {
        return cos(angle - steps / 4);
    }

    /** Leaves frequency f, up to half the length, with its real part in row f and its imaginary part in row -f. */
    @Override
    void transform(double[] x, int at, int length, int width) {
        int half = length / 2;
        if (half > 1) {
            transform(x, at, half, width);
            transform(x, at + half * width, half, width);
        }
        if (half > 0) {
            Loops.BEST.butterfly(x, at, at + half * width, width);
        }
        long spacing = steps >> Integer.numberOfTrailingZeros(length);
        for (int f = 1; f < half / 2; f++) {
            Loops.BEST.butterflyTurned(
                    cos(f * spacing),
                    sin(f * spacing),
                    x,
                    at + f * width,
                    at + (half - f) * width,
                    at + (half + f) * width,
                    at + (length - f) * width,
                    width);
        }
    }

    @Override
    void scatter(double[] x, long firstRow, int length, int width, Matrix sum) {
        long position = Long.reverse(firstRow) >>> (Long.SIZE - orderBits);
        for (int k = 0; k < picks.length; k++) {
            long angle = picks[k] * (4 * position + 1);
            double weight = picks[k] == 0 ? 1 : ROOT_TWO;
            int f = (int) (picks[k] & (length - 1));
            int real = Math.min(f, length - f);
            Loops.BEST.axpy(weight * cos(angle), x, real * width, sum.array(k), sum.offset(k), sum.cols());
            if (real > 0 && 2 * real < length) {
                // Frequencies above half the length are the conjugates of those below.
                double factor = (f == real ? -weight : weight) * sin(angle);
                Loops.BEST.axpy(factor, x, (length - real) * width, sum.array(k), sum.offset(k), sum.cols());
            }
        }
    }
}
