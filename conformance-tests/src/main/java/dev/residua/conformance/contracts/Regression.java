package dev.residua.conformance.contracts;

import dev.residua.api.Matrix;
import dev.residua.problems.LeastSquares;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A least-squares problem whose entries the kit keeps to itself: methods get copies.
 *
 * @param weights one column, if there are any
 */
record Regression(Matrix a, Matrix b, Optional<Matrix> weights, double ridge, boolean intercept) {
    static final int ROWS = 1200;
    static final int COLS = 10;

    /** Columns of equal length with entries near 1, so that scaling them changes no measure of error. */
    static Matrix design(int rows, int cols, double condition, long seed) {
        Matrix left = Dense.orthonormal(Dense.gaussian(rows, cols, seed));
        Matrix right = Dense.orthonormal(Dense.gaussian(cols, cols, -seed));
        Matrix mixing =
                Dense.of(cols, cols, (i, j) -> Math.pow(condition, -i / Math.max(1.0, cols - 1)) * right.get(i, j));
        double[] lengths = IntStream.range(0, cols)
                .mapToDouble(j -> Dense.norm(mixing.columnRange(j, j + 1)))
                .toArray();
        return Dense.times(left, Dense.of(cols, cols, (i, j) -> mixing.get(i, j) * Math.sqrt(rows) / lengths[j]));
    }

    /** b = A x + noise, for a fixed x with entries near 1. */
    static Regression planted(Matrix a, int targets, double noise) {
        Matrix signal = Dense.times(a, Dense.gaussian(a.cols(), targets, 11));
        return of(a, Dense.plus(signal, noise, Dense.gaussian(a.rows(), targets, 12)));
    }

    static Regression of(Matrix a, Matrix b) {
        return new Regression(a, b, Optional.empty(), 0, false);
    }

    /** Tall, dense and well-conditioned, with a residual of about a tenth of b. */
    static Regression plain() {
        return planted(design(ROWS, COLS, 3, 1), 1, 0.3);
    }

    /** Moves b out of reach on the rows that the weights all but drop, so that ignoring the weights shows. */
    Regression weighted() {
        Matrix values = Dense.of(a.rows(), 1, (i, j) -> i % 4 > 0 ? 1 + i % 7 : i % 8 * 1e-7);
        Matrix spoilt = Dense.of(b.rows(), b.cols(), (i, j) -> b.get(i, j) * (i % 4 > 0 ? 1 : -20));
        return new Regression(a, spoilt, Optional.of(values), ridge, intercept);
    }

    /** A penalty so strong that the unpenalised answer has several times the least objective. */
    Regression penalised() {
        return new Regression(a, b, weights, 40.0 * a.rows(), intercept);
    }

    /** Adds a constant to b that only an unpenalised intercept can fit. */
    Regression shifted() {
        return new Regression(a, Dense.of(b.rows(), b.cols(), (i, j) -> b.get(i, j) + 50), weights, ridge, true);
    }

    LeastSquares in(Layout layout) {
        return complete(LeastSquares.of(layout.store(a), layout.dense(b)));
    }

    /** Adds the weights, penalty and intercept to a problem that holds A and b. */
    LeastSquares complete(LeastSquares bare) {
        LeastSquares problem = weights.map(values -> bare.withWeights(values.toArray()))
                .orElse(bare)
                .withRidge(ridge);
        return intercept ? problem.withIntercept() : problem;
    }

    int unknowns() {
        return a.cols() + (intercept ? 1 : 0);
    }

    /** The matrix of the equivalent plain problem: weighted rows with the intercept's column, then the ridge's rows. */
    Matrix explicitMatrix() {
        return Dense.of(explicitRows(), unknowns(), (i, j) -> {
            if (i >= a.rows()) {
                return i - a.rows() == j ? Math.sqrt(ridge) : 0;
            }
            return rootWeight(i) * (j < a.cols() ? a.get(i, j) : 1);
        });
    }

    Matrix explicitTargets() {
        return Dense.of(explicitRows(), b.cols(), (i, j) -> i < a.rows() ? rootWeight(i) * b.get(i, j) : 0);
    }

    private int explicitRows() {
        return a.rows() + (ridge > 0 ? a.cols() : 0);
    }

    private double rootWeight(int row) {
        return weights.isPresent() ? Math.sqrt(weights.get().get(row, 0)) : 1;
    }
}
