package dev.residua.api;

/**
 * A sampled value with its 95% Student interval, which holds as far as the mean of the draws is nearly normal.
 *
 * @param samples how many draws were averaged
 */
public record Estimate(double value, double standardError, double low, double high, long samples) {
    /** A value that was computed and not sampled. */
    public static Estimate exact(double value) {
        return new Estimate(value, 0, value, value, 0);
    }

    /** The same with a further error, such as a quadrature's, added to both sides of the interval. */
    public Estimate widened(double error) {
        return new Estimate(value, standardError, low - error, high + error, samples);
    }

    /** The estimate of the quantity plus a known number. */
    public Estimate plus(double known) {
        return new Estimate(value + known, standardError, low + known, high + known, samples);
    }

    /** Half the interval's width over the size of the value; 0 for an interval of no width. */
    public double relativeHalfWidth() {
        return high == low ? 0 : (high - low) / 2 / Math.abs(value);
    }
}
