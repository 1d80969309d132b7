package dev.residua.problems;

import java.util.Arrays;

/**
 * The F(t, x, u, z) of a {@link Parabolic} equation. What it does not use is not estimated: without z a sample costs
 * less, and without u and z the estimate is unbiased.
 *
 * @param function of x1 to xd, z1 to zd, t and u, in that order
 */
public record Nonlinearity(PointFunction function, boolean usesValue, boolean usesGradient) {
    /** F = 0. */
    public static final Nonlinearity NONE =
            new Nonlinearity(capacity -> (points, count, values) -> Arrays.fill(values, 0, count, 0), false, false);

    /** F at one point. It is called from several threads, and must not keep the arrays. */
    @FunctionalInterface
    public interface OfGradient {
        double at(double t, double[] x, double u, double[] z);
    }

    /** The same for an F that is free of z. */
    @FunctionalInterface
    public interface OfValue {
        double at(double t, double[] x, double u);
    }

    public static Nonlinearity of(OfGradient function) {
        return new Nonlinearity(batched(function), true, true);
    }

    public static Nonlinearity of(OfValue function) {
        return new Nonlinearity(batched((t, x, u, z) -> function.at(t, x, u)), true, false);
    }

    private static PointFunction batched(OfGradient function) {
        return capacity -> (points, count, values) -> {
            int dimension = points.length / 2 - 1;
            double[] x = new double[dimension];
            double[] z = new double[dimension];
            for (int i = 0; i < count; i++) {
                for (int j = 0; j < dimension; j++) {
                    x[j] = points[j][i];
                    z[j] = points[dimension + j][i];
                }
                values[i] = function.at(points[2 * dimension][i], x, points[2 * dimension + 1][i], z);
            }
        };
    }

    /** Whether F depends on the solution, so that it has to be found by iteration. */
    public boolean feedsBack() {
        return usesValue || usesGradient;
    }
}
