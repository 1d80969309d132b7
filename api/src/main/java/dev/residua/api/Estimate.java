package dev.residua.api;

/**
 * A sampled value with its 95% Student interval, which holds as far as the mean of the draws is nearly normal.
 *
 * @param samples how many draws were averaged
 */
public record Estimate(double value, double standardError, double low, double high, long samples) {
    /** Half the interval's width over the size of the value; 0 for an interval of no width. */
    public double relativeHalfWidth() {
        return high == low ? 0 : (high - low) / 2 / Math.abs(value);
    }
}
