package dev.residua.problems;

import dev.residua.api.Estimate;
import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Sampling;
import dev.residua.api.Slot;

/**
 * The mean of a quantity that is known for a few cases and predicted for many. Both sets of cases must be independent
 * random draws from one population, and the model must not have been fitted on them. The result's error is the 95%
 * interval's half-width over the size of the estimate.
 *
 * @param predictions one for each true value
 * @param morePredictions for other cases, whose true values are unknown
 */
public record PredictedMean(double[] truths, double[] predictions, double[] morePredictions) {
    /** The methods of {@code mean}. */
    public static final Slot<Method<PredictedMean, Answer>> METHODS = new Slot<>("mean");

    /**
     * The mean of the true values, plus the weight times the amount by which the further predictions' mean exceeds
     * that of the paired ones.
     *
     * @param plain the estimate that ignores the model
     */
    public record Answer(Average average, double weight, Estimate plain) {}

    public PredictedMean {
        if (truths.length != predictions.length) {
            throw new InputException(
                    "there are " + truths.length + " true values but " + predictions.length + " predictions of them");
        }
        if (truths.length < Sampling.FEWEST_SAMPLES) {
            throw new InputException(
                    "an interval needs at least " + Sampling.FEWEST_SAMPLES + " true values, not " + truths.length);
        }
        Matrix.ofColumn(truths).requireFinite("the true values", 0);
        Matrix.ofColumn(predictions).requireFinite("the predictions", 0);
        Matrix.ofColumn(morePredictions).requireFinite("the further predictions", 0);
    }
}
