package dev.residua.integrals;

import dev.residua.api.Estimate;
import dev.residua.api.Run;
import dev.residua.problems.Integral;
import dev.residua.problems.Regressor;

/**
 * An estimate from one fresh sample of a fixed size.
 *
 * @param estimate with the interval that would hold if the tail were light
 * @param values of f^q
 */
record Round(Estimate estimate, double gain, Moments values, Tail tail) {
    /** The mean of f^q. */
    static Round plain(Integral problem, long samples, Run run) {
        Tally tally = new PointStream(problem, run).tally(samples, Regressor.Model.NONE, new double[0], samples);
        Moments values = tally.values();
        return of(values.mean(), values.standardError(), values, tally);
    }

    static Round of(double value, double standardError, Moments averaged, Tally tally) {
        Moments values = tally.values();
        double rounding = Intervals.ROUNDING * (Math.abs(values.mean()) + values.deviation());
        double error = Math.max(rounding, standardError);
        return new Round(
                Intervals.around(value, error, averaged, 1),
                Intervals.gain(Math.max(rounding, values.standardError()), error),
                values,
                tally.tail());
    }

    /**
     * The truncated mean of the same values. Its interval is the plain mean's, stretched by what truncation took away,
     * so that it still holds where the tail is light.
     */
    Round truncated() {
        double value = tail.truncatedMean();
        Estimate plain = Intervals.around(values.mean(), values.standardError(), values, 1);
        double halfWidth = (plain.high() - plain.low()) / 2 + Math.abs(value - plain.value());
        return new Round(
                new Estimate(value, plain.standardError(), value - halfWidth, value + halfWidth, values.count()),
                1,
                values,
                tail);
    }

    /** The relative half-width; infinite if no interval is valid. */
    double error() {
        return tail.isHeavy() ? Double.POSITIVE_INFINITY : estimate.relativeHalfWidth();
    }
}
