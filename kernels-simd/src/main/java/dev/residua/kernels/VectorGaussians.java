package dev.residua.kernels;

import dev.residua.api.Key;
import java.util.stream.IntStream;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Box and Muller's transform on vectors, in short loops that each compile on their own.
 *
 * <p>The logarithm, sine and cosine are series in plain arithmetic, because the Vector API's own give different bits
 * before and after compilation. They agree with {@link StrictMath} to about 1e-14.
 */
final class VectorGaussians {
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Long> LONGS = DOUBLES.withLanes(long.class);
    private static final int LANES = DOUBLES.length();
    private static final long ONE = Double.doubleToLongBits(1);
    private static final long ROOT_HALF = Double.doubleToLongBits(Math.sqrt(0.5));
    private static final long TWO_TO_52 = Double.doubleToLongBits(0x1.0p52);
    private static final double LOG_TWO = StrictMath.log(2);

    /** Lane i is i pairs of counters further on. */
    private static final long[] LANE_OFFSETS = IntStream.range(0, LANES)
            .mapToLong(lane -> 2L * lane * Key.INCREMENT)
            .toArray();

    private VectorGaussians() {}

    static void fill(Key key, int first, double[] y, int yAt, double[] z, int zAt, int pairs) {
        long state = key.value() + 2L * first * Key.INCREMENT;
        betweenOneAndTwo(state, y, yAt, pairs);
        betweenOneAndTwo(state + Key.INCREMENT, z, zAt, pairs);
        toRadii(y, yAt, pairs);
        rotate(y, yAt, z, zAt, pairs);
    }

    /** {@link Key#bits} of every second counter, as the fraction of a number in [1, 2). */
    private static void betweenOneAndTwo(long state, double[] out, int at, int count) {
        for (int i = 0; i < count; i += LANES) {
            LongVector bits = LongVector.fromArray(LONGS, LANE_OFFSETS, 0).add(state + 2L * i * Key.INCREMENT);
            bits = bits.lanewise(VectorOperators.XOR, bits.lanewise(VectorOperators.LSHR, 30))
                    .mul(0xBF58476D1CE4E5B9L);
            bits = bits.lanewise(VectorOperators.XOR, bits.lanewise(VectorOperators.LSHR, 27))
                    .mul(0x94D049BB133111EBL);
            bits = bits.lanewise(VectorOperators.XOR, bits.lanewise(VectorOperators.LSHR, 31));
            bits.lanewise(VectorOperators.LSHR, 12)
                    .or(ONE)
                    .reinterpretAsDoubles()
                    .intoArray(out, at + i);
        }
    }

    /** sqrt(-2 log(2 - v)), with 2 - v = 2^e f, f within a factor sqrt 2 of 1, and log f = 2 atanh((f - 1)/(f + 1)). */
    private static void toRadii(double[] values, int at, int count) {
        for (int i = 0; i < count; i += LANES) {
            LongVector bits =
                    DoubleVector.fromArray(DOUBLES, values, at + i).neg().add(2).reinterpretAsLongs();
            LongVector biased = bits.add(ONE - ROOT_HALF).lanewise(VectorOperators.LSHR, 52);
            DoubleVector fraction =
                    bits.sub(biased.lanewise(VectorOperators.LSHL, 52)).add(ONE).reinterpretAsDoubles();
            DoubleVector exponent = biased.or(TWO_TO_52).reinterpretAsDoubles().sub(0x1.0p52 + 1023);
            DoubleVector s = fraction.sub(1).div(fraction.add(1));
            DoubleVector t = s.mul(s);
            DoubleVector series =
                    t.mul(1.0 / 17).add(1.0 / 15).mul(t).add(1.0 / 13).mul(t).add(1.0 / 11);
            series = series.mul(t)
                    .add(1.0 / 9)
                    .mul(t)
                    .add(1.0 / 7)
                    .mul(t)
                    .add(1.0 / 5)
                    .mul(t)
                    .add(1.0 / 3);
            series = series.mul(t).add(1).mul(s);
            series.mul(-4).sub(exponent.mul(2 * LOG_TWO)).sqrt().intoArray(values, at + i);
        }
    }

    /** Takes the sine of a quarter of the angle, where its series is short, and doubles the angle twice. */
    private static void rotate(double[] y, int yAt, double[] z, int zAt, int count) {
        for (int i = 0; i < count; i += LANES) {
            DoubleVector quarter =
                    DoubleVector.fromArray(DOUBLES, z, zAt + i).sub(1.5).mul(Math.PI / 2);
            DoubleVector t = quarter.mul(quarter);
            DoubleVector sine =
                    t.mul(-1 / 1307674368000.0).add(1 / 6227020800.0).mul(t).sub(1 / 39916800.0);
            sine = sine.mul(t)
                    .add(1 / 362880.0)
                    .mul(t)
                    .sub(1 / 5040.0)
                    .mul(t)
                    .add(1 / 120.0)
                    .mul(t)
                    .sub(1 / 6.0);
            sine = sine.mul(t).add(1).mul(quarter);
            DoubleVector square = sine.mul(sine);
            DoubleVector halfSine = square.neg().add(1).sqrt().mul(sine).mul(2);
            DoubleVector halfCosine = square.mul(-2).add(1);
            DoubleVector radius = DoubleVector.fromArray(DOUBLES, y, yAt + i);
            halfSine.mul(halfSine).mul(-2).add(1).mul(radius).intoArray(y, yAt + i);
            halfSine.mul(halfCosine).mul(2).mul(radius).intoArray(z, zAt + i);
        }
    }
}
