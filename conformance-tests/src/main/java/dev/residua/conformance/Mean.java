package dev.residua.conformance;

import static dev.residua.conformance.Expect.require;

/** The mean of independent, identically distributed observations, for testing it against a known value. */
public final class Mean {
    /**
     * A normal mean strays this many standard errors 3 times in 10^12. That keeps the false-alarm rate of a check of
     * several hundred means below 1e-6, with a factor of 1000 to spare for the skew left in hundreds of observations.
     */
    private static final double LIMIT = 7;

    private long count;
    private double mean;
    private double squares;

    /** Takes in one observation, by Welford's update. */
    public void add(double observation) {
        double step = observation - mean;
        mean += step / ++count;
        squares += step * (observation - mean);
    }

    /**
     * Fails the check if the mean is more than 7 standard errors from the expected value.
     *
     * @param rounding a further allowance, which decides alone when the observations do not vary
     */
    public void requireNear(double expected, double rounding, String what) {
        double standardError = Math.sqrt(squares / (count - 1) / count);
        require(
                Double.isFinite(standardError) && Math.abs(mean - expected) <= LIMIT * standardError + rounding,
                "%s averages %.6g over %d draws (standard error %.2g), not %.6g",
                what,
                mean,
                count,
                standardError,
                expected);
    }
}
