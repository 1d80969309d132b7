package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.Operators;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The answer to a {@link LeastSquares} problem. Its result's error is the estimated normwise backward error.
 *
 * @param coefficients one column for each target; the intercept, if there is one, is the last row
 * @param rank of the matrix that was solved (weighted, with the intercept and any ridge rows), decided after scaling its
 *     columns; empty if the method has no way to know it
 * @param condition an estimate of that matrix's largest over its smallest retained singular value, in the caller's units
 * @param residualNorms the weighted |b - Ax| of each target, without the ridge penalty
 * @param standardErrors shaped as the coefficients, if they were asked for and exist
 * @param extras further results of particular methods, by name
 */
public record Fit(
        Matrix coefficients,
        boolean hasIntercept,
        OptionalInt rank,
        double condition,
        List<Double> residualNorms,
        Optional<Matrix> standardErrors,
        Map<String, Matrix> extras) {

    /** The coefficients row after row: for one target, the vector x. */
    public double[] toArray() {
        return coefficients.toArray();
    }

    /** The Frobenius norm of the weighted residuals: for one target, |b - Ax|. */
    public double residualNorm() {
        return residualNorms.stream().reduce(0.0, Math::hypot);
    }

    /** Fitted values for new rows, which have the columns of A and no column for the intercept. */
    public Matrix predict(StoredMatrix rows) {
        return predict(coefficients, hasIntercept, rows);
    }

    /** The same from coefficients alone, which unlike a fit can be sent to another process. */
    public static Matrix predict(Matrix coefficients, boolean hasIntercept, StoredMatrix rows) {
        int cols = coefficients.rows() - (hasIntercept ? 1 : 0);
        if (rows.cols() != cols) {
            throw new InputException("the rows to predict have " + rows.cols() + " columns, but A has " + cols);
        }
        rows.requireFinite("the matrix of rows to predict", 0);
        Matrix predictions = Operators.of(rows).times(coefficients.rowRange(0, cols));
        for (int i = 0; hasIntercept && i < predictions.rows(); i++) {
            for (int j = 0; j < predictions.cols(); j++) {
                predictions.add(i, j, coefficients.get(cols, j));
            }
        }
        return predictions;
    }
}
