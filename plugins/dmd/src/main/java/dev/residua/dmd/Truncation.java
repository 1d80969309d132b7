package dev.residua.dmd;

import dev.residua.api.Matrix;
import dev.residua.api.Run;
import dev.residua.kernels.Cholesky;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.Triangular;
import dev.residua.problems.LinearModel;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The leading singular values of the states X that have a successor, and their right vectors. They decide the model.
 *
 * @param values positive and descending; none if X is zero
 * @param right a column for each value
 */
record Truncation(double[] values, Matrix right) {
    /** The first {@code rank} of some triplets. */
    static Truncation of(double[] values, Matrix right, int rank) {
        return new Truncation(Arrays.copyOf(values, rank), right.columnRange(0, rank));
    }

    /** Without the values below a share of the largest. */
    Truncation above(double share) {
        return of(values, right, (int)
                Arrays.stream(values).filter(value -> value > share * values[0]).count());
    }

    /** X, for states in columns. */
    static Matrix before(Matrix states) {
        return states.columnRange(0, states.cols() - 1);
    }

    /**
     * Exact DMD (Tu, Rowley, Luchtenburg, Brunton and Kutz, 2014). With X = U S V' and the successors Y, the fitted map
     * is B U' for B = Y V / S. The model is that map on the range of B, where its eigenvectors, the exact modes, lie.
     */
    LinearModel model(Matrix states, int delays, Run run) {
        int rank = values.length;
        int pairs = states.cols() - 1;
        Matrix weights = Matrix.zeros(pairs + 1, 2 * rank);
        right.copyTo(weights.block(0, 0, pairs, rank));
        right.copyTo(weights.block(1, rank, pairs, rank));
        Elementwise.scaleColumns(
                IntStream.range(0, 2 * rank)
                        .mapToDouble(j -> 1 / values[j % rank])
                        .toArray(),
                weights);
        run.countPass();
        Matrix both = Products.times(states, weights);
        Matrix basis = both.columnRange(rank, 2 * rank).copy();
        Matrix triangle = Orthonormal.make(basis, run.key()).weights();
        // X V / S is U only up to rounding over the smallest value, which B would magnify: take its pseudo-inverse.
        Matrix left = both.columnRange(0, rank);
        Matrix overlap = Products.transposeTimes(left, basis);
        Matrix factor = Cholesky.factorInPlace(Products.transposeTimes(left, left))
                .orElseThrow(() -> new ArithmeticException("the singular vectors of the snapshots are dependent"));
        Triangular.solveTransposed(factor, overlap);
        Triangular.solve(factor, overlap);
        return new LinearModel(basis, Products.times(triangle, overlap), delays);
    }
}
