package dev.residua.kernels;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The exponential in plain arithmetic, because the Vector API's own gives different bits once it is compiled. */
final class VectorExponentials {
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = DOUBLES.length();

    /** Adding this rounds to a whole number, and leaves that number plus the exponent's bias in the lowest bits. */
    private static final double ROUNDER = 0x1.8p52 + 1023;

    /** The logarithm of 2 in two parts. The first is short, so that its product with an exponent is exact. */
    private static final double LOG_TWO_HIGH = 0x1.62e42feep-1;

    private static final double LOG_TWO_LOW = 0x1.a39ef35793c76p-33;

    private VectorExponentials() {}

    /** exp x = 2^k exp r, with |r| at most half of log 2, where 13 terms of the series reach rounding level. */
    static void apply(double[] values, int count) {
        for (int i = 0; i < count; i += LANES) {
            DoubleVector x = DoubleVector.fromArray(DOUBLES, values, i);
            // Java's min and max order signed zeros, which costs several instructions more than a blend.
            x = x.blend(Loops.LARGEST_EXPONENT, x.compare(VectorOperators.GT, Loops.LARGEST_EXPONENT));
            x = x.blend(-Loops.LARGEST_EXPONENT, x.compare(VectorOperators.LT, -Loops.LARGEST_EXPONENT));
            DoubleVector rounded = x.fma(1 / (LOG_TWO_HIGH + LOG_TWO_LOW), ROUNDER);
            DoubleVector k = rounded.sub(ROUNDER);
            DoubleVector r = k.fma(k.broadcast(-LOG_TWO_LOW), k.fma(k.broadcast(-LOG_TWO_HIGH), x));
            // Estrin's scheme: the pairs of terms are independent, so their latencies overlap.
            DoubleVector square = r.mul(r);
            DoubleVector high = r.fma(1 / 6227020800.0, 1 / 479001600.0)
                    .fma(square, r.fma(1 / 39916800.0, 1 / 3628800.0))
                    .fma(square, r.fma(1 / 362880.0, 1 / 40320.0));
            DoubleVector low = r.fma(1 / 5040.0, 1 / 720.0)
                    .fma(square, r.fma(1 / 120.0, 1 / 24.0))
                    .fma(square, r.fma(1 / 6.0, 0.5));
            DoubleVector series =
                    high.fma(square.mul(square).mul(square), low).fma(square, r).add(1);
            rounded.reinterpretAsLongs()
                    .lanewise(VectorOperators.LSHL, 52)
                    .reinterpretAsDoubles()
                    .mul(series)
                    .intoArray(values, i);
        }
    }
}
