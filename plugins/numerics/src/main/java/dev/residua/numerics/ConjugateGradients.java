package dev.residua.numerics;

import dev.residua.api.Matrix;
import dev.residua.kernels.Elementwise;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The outcome of conjugate gradients (Hestenes and Stiefel, 1952) on M y = c, run on each column of c separately but
 * with one product a step for all of them.
 *
 * @param residual c - M y by the recurrence, which callers must not take for the true one
 * @param reached whether every column met its target
 */
public record ConjugateGradients(Matrix solution, Matrix residual, int steps, boolean reached) {
    /**
     * Iterates from zero. A column stops at its target, or for good at a direction without positive curvature.
     *
     * @param m a symmetric positive semidefinite product
     * @param targets the residual norm at which each column stops
     */
    public static ConjugateGradients solve(UnaryOperator<Matrix> m, Matrix c, double[] targets, int limit) {
        int count = c.cols();
        Matrix y = Matrix.zeros(c.rows(), count);
        Matrix residual = c.copy();
        Matrix direction = c.copy();
        double[] ones = new double[count];
        Arrays.fill(ones, 1);
        double[] squares = Elementwise.columnSquares(residual);
        boolean[] broken = new boolean[count];
        IntPredicate met = j -> Math.sqrt(squares[j]) <= targets[j];
        int steps = 0;
        for (; steps < limit && IntStream.range(0, count).anyMatch(j -> !broken[j] && !met.test(j)); steps++) {
            Matrix product = m.apply(direction);
            double[] curvatures = Elementwise.columnDots(direction, product);
            double[] lengths = new double[count];
            for (int j = 0; j < count; j++) {
                broken[j] |= !(curvatures[j] > 0);
                lengths[j] = broken[j] || met.test(j) ? 0 : squares[j] / curvatures[j];
            }
            Elementwise.combineColumns(lengths, direction, ones, y);
            Elementwise.combineColumns(
                    Arrays.stream(lengths).map(length -> -length).toArray(), product, ones, residual);
            double[] next = Elementwise.columnSquares(residual);
            double[] turns = new double[count];
            Arrays.setAll(turns, j -> lengths[j] == 0 ? 0 : next[j] / squares[j]);
            Elementwise.combineColumns(ones, residual, turns, direction);
            System.arraycopy(next, 0, squares, 0, count);
        }
        return new ConjugateGradients(
                y, residual, steps, IntStream.range(0, count).allMatch(met));
    }
}
