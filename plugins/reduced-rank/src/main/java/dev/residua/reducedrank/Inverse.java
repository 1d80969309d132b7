package dev.residua.reducedrank;

import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.kernels.Cholesky;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Triangular;
import dev.residua.numerics.ConjugateGradients;
import dev.residua.problems.FitSpace;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * Ways to apply K = (I - D / beta^2)^-1, where D = B'(I - P) B. K weights each combination of targets by how little room
 * its unexplained part leaves below beta. Its condition number is at most about 1 / epsilon.
 */
enum Inverse {
    /** Forms D and factors it, as Sou and Rantzer do: d products with D, d^3 / 3 operations and d^2 numbers. */
    DENSE {
        @Override
        UnaryOperator<Matrix> of(FitSpace space, double beta, double accuracy) {
            int order = space.explained().cols();
            Memory.require(
                    bytes(order), "sou-rantzer's matrix of order " + order + ", which block-krylov does without,");
            UnaryOperator<Matrix> product = x -> complement(space, beta, x);
            Matrix factor = Matrix.zeros(order, order);
            Operators.copyColumns(Operators.of(order, order, product, product), 0, factor);
            if (Cholesky.factorInPlace(factor).isEmpty()) {
                // Beta is at the level of rounding in D, so there is nothing to weight. The fit is measured all the
                // same.
                return x -> x;
            }
            return x -> {
                Triangular.solveTransposed(factor, x);
                Triangular.solve(factor, x);
                return x;
            };
        }
    },

    /** Conjugate gradients, which adapt to the spectrum of D and so need fewer products than the polynomial. */
    CG {
        @Override
        UnaryOperator<Matrix> of(FitSpace space, double beta, double accuracy) {
            int limit = (int) (20 * Math.sqrt(1 / (1 - Math.pow(space.unexplainedNorm() / beta, 2)))) + 10;
            return x -> {
                // What is left is multiplied by B, and must then be small beside beta^2.
                double[] targets = Arrays.stream(Elementwise.columnNorms(x))
                        .map(length ->
                                Math.max(1e-15 * length, accuracy / 10 * Math.min(length, beta * beta / space.size())))
                        .toArray();
                return ConjugateGradients.solve(y -> complement(space, beta, y), x, targets, limit)
                        .solution();
            };
        }
    },

    /** Kacham and Woodruff's: the square of a polynomial in D that is near the inverse root, and exactly linear. */
    POLYNOMIAL {
        @Override
        UnaryOperator<Matrix> of(FitSpace space, double beta, double accuracy) {
            // The norm is known from below, so the interval reaches half way from it to beta.
            double norm = space.unexplainedNorm();
            double top = Math.pow(Math.min(2 * norm, (norm + beta) / 2) / beta, 2);

            int degree = (int) Math.ceil(Math.sqrt(1 / (1 - top)) * Math.log(4 / accuracy) / 2);
            Chebyshev root = Chebyshev.interpolating(t -> 1 / Math.sqrt(1 - top * (t + 1) / 2), degree);
            UnaryOperator<Matrix> centred = x -> {
                Matrix y = space.unexplainedGram(x);
                Elementwise.combine(-1, x, 2 / (top * beta * beta), y);
                return y;
            };
            return x -> root.times(centred, root.times(centred, x));
        }
    };

    /** A product with K, to about the relative accuracy given. It may overwrite its argument. */
    abstract UnaryOperator<Matrix> of(FitSpace space, double beta, double accuracy);

    /** The memory that {@link #DENSE} needs. */
    static double bytes(int order) {
        return 8.0 * order * order;
    }

    private static Matrix complement(FitSpace space, double beta, Matrix x) {
        Matrix y = space.unexplainedGram(x);
        Elementwise.combine(1, x, -1 / (beta * beta), y);
        return y;
    }
}
