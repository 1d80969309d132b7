package dev.residua.integrals;

import dev.residua.api.Estimate;
import dev.residua.api.Method;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.problems.Average;
import dev.residua.problems.PredictedMean;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Prediction-powered inference with a tuned weight (Angelopoulos, Duchi and Zrnic, "PPI++", 2023), in the form of the
 * regression estimator: the line of the true values on their predictions, read at the mean of all predictions.
 *
 * <p>The standard error includes that of the slope. The weight is 0 unless the model narrows the interval, so the
 * interval is never wider than the one that ignores the model. The bias is of order 1/n. It takes a few passes.
 */
final class TunedMean implements Method<PredictedMean, PredictedMean.Answer> {
    /** So many standard errors between the two sets' mean predictions do not arise by chance. */
    private static final double SHIFT = 4;

    private static final int FEW_TRUTHS = 30;

    /** A few yes-or-no cases often show no error by luck, so two are imagined, as in Agresti and Coull's interval. */
    private static final double IMAGINED_ERRORS = 2;

    @Override
    public Result<PredictedMean.Answer> solve(PredictedMean problem, Run run) {
        run.countPass();
        double[] y = problem.truths();
        int n = y.length;
        Moments truths = Moments.of(y);
        Moments paired = Moments.of(problem.predictions());
        Moments more = Moments.of(problem.morePredictions());
        double imagined = imaginedError(y);
        Estimate plain = Intervals.around(truths.mean(), Math.hypot(truths.standardError(), imagined), truths, 1);
        Estimate best = plain;
        double weight = 0;
        if (more.count() > 0 && paired.deviation() > 0) {
            // Everything is in units of the paired predictions' deviation, whatever the model's scale.
            double[] z = Arrays.stream(problem.predictions())
                    .map(prediction -> (prediction - paired.mean()) / paired.deviation())
                    .toArray();
            double slope = IntStream.range(0, n)
                    .mapToDouble(i -> z[i] * (y[i] - truths.mean()) / (n - 1))
                    .sum();
            Moments residuals = Moments.of(
                    IntStream.range(0, n).mapToDouble(i -> y[i] - slope * z[i]).toArray());
            Moments all = paired.plus(more);
            double shift = (all.mean() - paired.mean()) / paired.deviation();
            double ofLine =
                    residuals.deviation() * Math.sqrt((n - 1.0) / (n - 2) * (1.0 / n + shift * shift / (n - 1)));
            double ofPredictions = slope * all.standardError() / paired.deviation();
            Estimate corrected = Intervals.around(
                    truths.mean() + slope * shift,
                    Math.hypot(Math.hypot(ofLine, imagined), ofPredictions),
                    residuals,
                    2);
            if (corrected.standardError() < plain.standardError()
                    && corrected.high() - corrected.low() < plain.high() - plain.low()) {
                best = corrected;
                weight = slope / paired.deviation() * more.count() / all.count();
            }
            if (Math.abs(more.mean() - paired.mean())
                    > SHIFT * all.deviation() * Math.sqrt(1.0 / n + 1.0 / more.count())) {
                run.warn(
                        "the two sets of predictions differ in mean by more than chance allows; the interval holds only"
                                + " if both sets are random draws from one population");
            }
        }
        if (truths.deviation() == 0) {
            run.warn("all the true values are equal, so the interval cannot allow for rarer ones");
        } else if (n < FEW_TRUTHS) {
            run.warn("with fewer than " + FEW_TRUTHS + " true values the interval holds only for nearly normal data");
        }
        Average average = new Average(best, Intervals.gain(plain.standardError(), best.standardError()), n);
        return run.result(
                new PredictedMean.Answer(average, weight, plain),
                average.hasInterval() ? Stop.APPROXIMATE : Stop.NOT_FINITE,
                plain.relativeHalfWidth(),
                best.relativeHalfWidth());
    }

    /** What the imagined errors add to the standard error; 0 unless the values are of two kinds. */
    private static double imaginedError(double[] y) {
        double[] kinds = Arrays.stream(y).distinct().limit(3).toArray();
        return kinds.length == 2 ? Math.abs(kinds[0] - kinds[1]) * Math.sqrt(IMAGINED_ERRORS) / y.length : 0;
    }
}
