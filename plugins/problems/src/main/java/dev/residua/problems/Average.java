package dev.residua.problems;

import dev.residua.api.Estimate;

/**
 * An integral or a mean, and what a model did for it.
 *
 * @param estimate its interval is the whole line when no interval is valid
 * @param gain the variance of the plain average of as many samples over this estimate's, so the factor by which the
 *     plain average would need more; 1 when no model was used
 * @param evaluations all the true values that were used, a discarded pilot's included
 */
public record Average(Estimate estimate, double gain, long evaluations) {
    public double value() {
        return estimate.value();
    }

    /** False when the values' tail is too heavy for any interval to hold. */
    public boolean hasInterval() {
        return Double.isFinite(estimate.low()) && Double.isFinite(estimate.high());
    }
}
