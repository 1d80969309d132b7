package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Method;
import dev.residua.api.Slot;
import java.util.OptionalLong;
import java.util.function.ToDoubleFunction;

/**
 * The integral of f^power over the unit cube. The result's error is the 95% interval's half-width over the size of
 * the estimate, and infinite when no interval is valid.
 *
 * @param samples the evaluations of f: exactly so many without a tolerance, and at most so many with one
 */
public record Integral(PointFunction f, int dimension, double power, OptionalLong samples) {
    /** The methods of {@code integrate}. */
    public static final Slot<Method<Integral, Average>> METHODS = new Slot<>("integrate");

    public static final int LARGEST_DIMENSION = 10_000;
    public static final int FEWEST_SAMPLES = 32;
    public static final long MOST_SAMPLES = 1_000_000_000_000L;

    public Integral {
        requireDimension(dimension);
        if (!(power > 0 && Double.isFinite(power))) {
            throw new InputException("the power must be a positive number, not " + power);
        }
        long count = samples.orElse(FEWEST_SAMPLES);
        if (count < FEWEST_SAMPLES || count > MOST_SAMPLES) {
            throw new InputException("the samples must be from " + FEWEST_SAMPLES + " to 1e12, not " + count);
        }
    }

    /** Refuses a dimension that no integral may have. */
    public static void requireDimension(int dimension) {
        if (dimension < 1 || dimension > LARGEST_DIMENSION) {
            throw new InputException("the dimension must be from 1 to " + LARGEST_DIMENSION + ", not " + dimension);
        }
    }

    /** The integral of a function of one point, as {@link PointFunction#of} describes it. */
    public static Integral of(ToDoubleFunction<double[]> f, int dimension) {
        return new Integral(PointFunction.of(f), dimension, 1, OptionalLong.empty());
    }

    public Integral withPower(double exponent) {
        return new Integral(f, dimension, exponent, samples);
    }

    public Integral withSamples(long count) {
        return new Integral(f, dimension, power, OptionalLong.of(count));
    }
}
