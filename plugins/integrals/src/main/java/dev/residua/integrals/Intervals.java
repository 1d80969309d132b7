package dev.residua.integrals;

import dev.residua.api.Estimate;
import org.apache.commons.statistics.distribution.TDistribution;

/** 95% intervals for means of numbers that may be skewed, as what a good model leaves over usually is. */
final class Intervals {
    /** (2 z^2 + 1) / 6, the first Edgeworth term of a studentised mean (Hall, 1992), at z = 1.96. */
    private static final double SKEW_TERM = 1.447;

    /** Of a value's size: what rounding can do to a model's integral and to the sums. */
    static final double ROUNDING = 0x1p-46;

    private Intervals() {}

    /**
     * Student's interval, with Satterthwaite's degrees of freedom for a variance that few numbers carry, and widened on
     * both sides by the shift that skewness causes. A sample may have the sign of its skewness wrong, so neither side is
     * narrowed.
     *
     * @param averaged the numbers whose mean makes the error
     * @param fitted how many parameters were fitted to them, the mean included
     */
    static Estimate around(double value, double standardError, Moments averaged, int fitted) {
        long samples = averaged.count();
        double freedom = Math.min((double) (samples - fitted), 2 / Math.abs(1 / averaged.carriers() - 1.0 / samples));
        // Sums that overflowed leave no degrees of freedom, and an interval that is not finite.
        double quantile = freedom > 0 ? TDistribution.of(freedom).inverseCumulativeProbability(0.975) : Double.NaN;
        double halfWidth = (quantile + SKEW_TERM * Math.abs(averaged.skewnessOfMean())) * standardError;
        return new Estimate(value, standardError, value - halfWidth, value + halfWidth, samples);
    }

    /** An estimate for which no interval is valid. */
    static Estimate unbounded(double value, long samples) {
        double infinity = Double.POSITIVE_INFINITY;
        return new Estimate(value, infinity, -infinity, infinity, samples);
    }

    /** The ratio of two variances, from their standard errors. */
    static double gain(double plain, double corrected) {
        return plain == corrected ? 1 : Math.pow(plain / corrected, 2);
    }
}
