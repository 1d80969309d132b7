package dev.residua.integrals;

import dev.residua.api.Run;
import dev.residua.problems.Integral;
import dev.residua.problems.Regressor;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Regression-adjusted control variates (Blanchet, Chen, Lu and Ying, NeurIPS 2023). A model is fitted on each half of the
 * points; its integral is taken exactly, and the mean of f^q minus the model on the other half corrects it. That is
 * unbiased for any regressor, and evaluates f once at each point.
 *
 * <p>The two halves' errors are correlated, but only through the points that the fits saw. The standard error takes the
 * correlation of those to be 1, so it overstates the truth by at most the root of 2.
 */
record CrossFitting(Regressor regressor) implements IntegralMethod.Scheme {
    /** The most numbers that one half stores for its fit: 32 MB. */
    private static final int MOST_STORED = 1 << 22;

    private record Half(PointStream stream, long count, double[] known, Regressor.Model model) {}

    @Override
    public Round draw(Integral problem, long samples, Run run) {
        Half first = fit(problem, samples / 2, run.child("first"));
        Half second = fit(problem, samples - samples / 2, run.child("second"));
        Tally tally = first.stream().tally(first.count(), second.model(), first.known(), samples);
        Tally other = second.stream().tally(second.count(), first.model(), second.known(), samples);
        Moments a = tally.residuals();
        Moments b = other.residuals();
        tally.add(other);
        run.detail(
                "model",
                Stream.of(first, second)
                        .map(half -> half.model().description())
                        .distinct()
                        .collect(Collectors.joining(" and ")));

        double value =
                (second.model().integral() + a.mean()) / 2 + (first.model().integral() + b.mean()) / 2;
        boolean independent =
                first.model().equals(Regressor.Model.NONE) || second.model().equals(Regressor.Model.NONE);
        double correlation = independent ? 0 : (double) first.known().length / first.count();
        double both = Math.hypot(a.standardError(), b.standardError());
        double overlap = both == 0 ? 0 : 2 * (a.standardError() / both) * (b.standardError() / both);
        return Round.of(
                value,
                both / 2 * Math.sqrt(1 + correlation * overlap),
                a.centred().plus(b.centred()),
                tally);
    }

    private Half fit(Integral problem, long count, Run run) {
        int most = Math.min(regressor.mostPoints(problem.dimension()), MOST_STORED / (problem.dimension() + 1));
        // Stored values are reused a whole batch at a time.
        int stored = (int) Math.min(count, Math.max(1, most / PointStream.BATCH) * (long) PointStream.BATCH);
        PointStream stream = new PointStream(problem, run.child("points"));
        Regressor.Sample sample = stream.first(stored);
        Regressor.Model model = regressor.approximate(sample.range(0, Math.min(stored, most)), run.child("fit"));
        return new Half(
                stream, count, sample.values(), Double.isFinite(model.integral()) ? model : Regressor.Model.NONE);
    }
}
