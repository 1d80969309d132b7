package dev.residua.api;

/**
 * The sampled arm of the template: freeze a model, take its part exactly, and average draws of the remainder.
 *
 * <p>The number of draws is fixed before any that count are seen. Stopping on the running standard error would bias
 * the mean and shrink the interval on skewed draws, so a tolerance is turned into a count by a pilot that is discarded.
 */
public final class Sampling {
    /** The fewest draws for which the interval's quantile is accurate to 0.2%. */
    public static final int FEWEST_SAMPLES = 5;

    private static final int BATCH = 64;
    private static final double DEFAULT_TOLERANCE = 1e-3;

    /** The pilot's variance is itself uncertain, so somewhat more is drawn than it asks for. */
    private static final double PILOT_MARGIN = 1.5;

    private Sampling() {}

    /** Averages a given number of draws. Ends as {@link Stop#APPROXIMATE}, or {@link Stop#NOT_FINITE}. */
    public static <P> Result<Estimate> withSamples(Estimator<P> estimator, P problem, long samples, Run run) {
        Draws draws = estimator.prepare(problem, run.child("model"));
        return finish(average(draws, samples, run.child("draws")), Double.NaN, Stop.APPROXIMATE, run);
    }

    /**
     * Averages as many draws, up to {@code budget}, as a pilot says will bring the interval's relative half-width to the
     * run's tolerance (1e-3 by default). Ends as {@link Stop#APPROXIMATE} if the interval is still wider.
     */
    public static <P> Result<Estimate> toTolerance(Estimator<P> estimator, P problem, long budget, Run run) {
        double tolerance = run.tolerance().orElse(DEFAULT_TOLERANCE);
        Draws draws = estimator.prepare(problem, run.child("model"));
        Estimate pilot = average(draws, BATCH, run.child("pilot"));
        double excess = pilot.relativeHalfWidth() / tolerance;
        if (Double.isNaN(excess)) {
            return finish(pilot, Double.NaN, Stop.NOT_FINITE, run);
        }
        long samples = (long) Math.min((double) budget, Math.max(BATCH, PILOT_MARGIN * BATCH * excess * excess));
        Estimate estimate = average(draws, samples, run.child("draws"));
        Stop stop = estimate.relativeHalfWidth() <= tolerance ? Stop.CONVERGED : Stop.APPROXIMATE;
        return finish(estimate, pilot.relativeHalfWidth(), stop, run);
    }

    private static Result<Estimate> finish(Estimate estimate, double pilotError, Stop stop, Run run) {
        double error = estimate.relativeHalfWidth();
        boolean finite = Double.isFinite(estimate.value()) && Double.isFinite(estimate.standardError());
        return run.result(
                estimate, finite ? stop : Stop.NOT_FINITE, Double.isNaN(pilotError) ? error : pilotError, error);
    }

    /** Averages draws of a model that is already frozen, by Welford's update, so that memory does not grow with the count. */
    public static Estimate average(Draws draws, long samples, Run run) {
        if (samples < FEWEST_SAMPLES) {
            throw new InputException("an interval needs at least " + FEWEST_SAMPLES + " samples, not " + samples);
        }
        double mean = 0;
        double squares = 0;
        double unit = 0;
        long seen = 0;
        while (seen < samples && Double.isFinite(mean)) {
            run.checkCancelled();
            int count = (int) Math.min(BATCH, samples - seen);
            double[] batch = draws.draw(run.key().child(seen), count);
            if (batch.length != count) {
                throw new IllegalStateException("asked for " + count + " draws but got " + batch.length);
            }
            for (double draw : batch) {
                double step = draw - mean;
                mean += step / ++seen;
                // Squares are kept in units of a power of two, so that draws near 1e-200 or 1e200 keep their spread.
                if (Math.abs(step) > unit) {
                    double larger = Math.scalb(2.0, Math.getExponent(step));
                    squares *= (unit / larger) * (unit / larger);
                    unit = larger;
                }
                squares += step == 0 ? 0 : (step / unit) * ((draw - mean) / unit);
            }
        }
        double value = draws.exactPart() + mean;
        double standardError = unit * Math.sqrt(squares / (seen - 1) / seen);
        double halfWidth = quantile(seen, draws.skewness()) * standardError;
        return new Estimate(value, standardError, value - halfWidth, value + halfWidth, seen);
    }

    /**
     * How many standard errors a 95% interval reaches to each side. Skewed draws make Student's interval too short, by
     * about the squared skewness over their number (the second term of the Edgeworth expansion), which is added back.
     */
    public static double quantile(long samples, double skewness) {
        return studentQuantile(samples - 1.0) * (1 + skewness * skewness / (double) samples);
    }

    /** The 97.5% point, by the Cornish-Fisher expansion (Abramowitz and Stegun, 26.7.5). */
    private static double studentQuantile(double freedom) {
        double z = 1.959963984540054;
        double s = z * z;
        double first = (s + 1) / 4;
        double second = ((5 * s + 16) * s + 3) / 96;
        double third = (((3 * s + 19) * s + 17) * s - 15) / 384;
        double fourth = ((((79 * s + 776) * s + 1482) * s - 1920) * s - 945) / 92160;
        return z * (1 + (first + (second + (third + fourth / freedom) / freedom) / freedom) / freedom);
    }
}
