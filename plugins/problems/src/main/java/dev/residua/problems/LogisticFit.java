package dev.residua.problems;

import dev.residua.api.Matrix;
import dev.residua.api.StoredMatrix;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The answer to a {@link Logistic} problem. Its result's error is the largest entry of the gradient, each divided by its
 * column's weighted norm and the root of the total weight, so that it does not depend on units.
 *
 * @param coefficients one column; the intercept, if there is one, is the last row
 * @param positiveLabel the label whose log-odds the coefficients give
 * @param objective the weighted loss with the penalty
 */
public record LogisticFit(Matrix coefficients, boolean hasIntercept, double positiveLabel, double objective) {
    public double[] toArray() {
        return coefficients.toArray();
    }

    /** The probability of the positive label for new rows, which have no column for the intercept. */
    public Matrix predict(StoredMatrix rows) {
        return probabilities(logOdds().predict(rows));
    }

    /** The linear part of the model. */
    Fit logOdds() {
        return new Fit(
                coefficients, hasIntercept, OptionalInt.empty(), Double.NaN, List.of(), Optional.empty(), Map.of());
    }

    static Matrix probabilities(Matrix logOdds) {
        return Matrix.ofColumn(Arrays.stream(logOdds.toArray())
                .map(score -> 1 / (1 + Math.exp(-score)))
                .toArray());
    }
}
