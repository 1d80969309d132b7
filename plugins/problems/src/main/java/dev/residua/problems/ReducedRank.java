package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Method;
import dev.residua.api.Slot;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Products;

/**
 * The problem of minimising the norm of A X - B over all X of at most a given rank. Either matrix may be dense, sparse or
 * matrix-free, and A may have any shape and rank. Shapes are checked here, entries by the solve.
 *
 * @param rank may exceed what A and B allow, which gives ordinary least squares
 * @param ridge adds this times the squared Frobenius norm of X to the squared Frobenius error
 * @param epsilon in the operator norm, the error may be 1 + epsilon times the optimum; a tolerance in the settings takes
 *     its place
 */
public record ReducedRank(Transposable a, Transposable b, int rank, Norm norm, double ridge, double epsilon) {
    /** The methods of {@code rrr}. */
    public static final Slot<Method<ReducedRank, Factors>> METHODS = new Slot<>("rrr");

    public static final double DEFAULT_EPSILON = 0.01;

    /** The work grows as 1 / epsilon, and the norms are measured to a tenth of it. */
    public static final double LEAST_EPSILON = 1e-6;

    /** How A X - B is measured. */
    public enum Norm {
        /** The largest singular value: the error in the worst combination of targets. */
        OPERATOR,
        /** The root of the sum of all squared errors. */
        FROBENIUS
    }

    /**
     * The answer X = left right, with its errors in both norms. In the operator norm the result's error is the ratio less
     * 1. In the Frobenius norm it is the largest residual of a singular triplet of the least-squares fit, over the
     * largest value.
     *
     * @param left a row for each column of A, and min(rank, columns of A, columns of B) columns. Without a ridge, A left has
     *     orthonormal columns, followed by zeros if A has too low a rank.
     * @param right orthogonal rows of descending length, with a column for each of B
     * @param lowerBound no X of this rank has a smaller operator error: the larger of singular value rank + 1 of B and the
     *     operator error of least squares
     * @param ratio the operator error over the lower bound, or 1 if they differ only by rounding
     */
    public record Factors(
            Matrix left, Matrix right, double operatorError, double frobeniusError, double lowerBound, double ratio) {
        /** X itself, which may be far larger than its factors. */
        public Matrix coefficients() {
            Memory.require(8.0 * left.rows() * right.cols(), "the product of the factors");
            return Products.times(left, right);
        }

        /** Fitted values for new rows, which have the columns of A. */
        public Matrix predict(StoredMatrix rows) {
            if (rows.cols() != left.rows()) {
                throw new InputException(
                        "the rows to predict have " + rows.cols() + " columns, but A has " + left.rows());
            }
            rows.requireFinite("the matrix of rows to predict", 0);
            Memory.require(8.0 * rows.rows() * right.cols(), "the predictions");
            return Products.times(Products.times(rows, left), right);
        }
    }

    public ReducedRank {
        String shapes = "A is " + a.rows() + " x " + a.cols() + " and B is " + b.rows() + " x " + b.cols();
        if (a.rows() != b.rows()) {
            throw new InputException(shapes + "; they need the same number of rows");
        }
        if (a.rows() == 0 || a.cols() == 0 || b.cols() == 0) {
            throw new InputException("there is nothing to fit: " + shapes);
        }
        if (rank < 1) {
            throw new InputException("the rank must be at least 1, not " + rank);
        }
        if (!(ridge >= 0 && Double.isFinite(ridge))) {
            throw new InputException("the ridge penalty must be finite and not negative, not " + ridge);
        }
        if (ridge > 0 && norm == Norm.OPERATOR) {
            throw new InputException("a ridge penalty needs the Frobenius norm (--norm frobenius)");
        }
        if (!(epsilon >= LEAST_EPSILON && epsilon <= 1)) {
            throw new InputException("epsilon must be from " + LEAST_EPSILON + " to 1, not " + epsilon);
        }
    }

    /** In the operator norm, to within 1%. */
    public static ReducedRank of(StoredMatrix a, StoredMatrix b, int rank) {
        return of(Operators.of(a), Operators.of(b), rank);
    }

    /** The same for matrices that may be known only by their products. */
    public static ReducedRank of(Transposable a, Transposable b, int rank) {
        return new ReducedRank(a, b, rank, Norm.OPERATOR, 0, DEFAULT_EPSILON);
    }

    public ReducedRank withNorm(Norm value) {
        return new ReducedRank(a, b, rank, value, ridge, epsilon);
    }

    /** For a problem that is already in the Frobenius norm. */
    public ReducedRank withRidge(double penalty) {
        return new ReducedRank(a, b, rank, norm, penalty, epsilon);
    }

    public ReducedRank withEpsilon(double value) {
        return new ReducedRank(a, b, rank, norm, ridge, value);
    }

    /** How many columns {@link Factors#left()} has. */
    public int width() {
        return Math.min(rank, Math.min(a.cols(), b.cols()));
    }
}
