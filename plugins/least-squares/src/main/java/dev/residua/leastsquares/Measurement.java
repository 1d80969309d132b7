package dev.residua.leastsquares;

import dev.residua.api.Matrix;
import dev.residua.api.Refinement;
import dev.residua.problems.Design;
import java.util.Arrays;

/**
 * A true residual with the backward error of each target.
 *
 * @param errors Karlson and Walden's estimate, which is within a factor sqrt 2 of the truth if the factor is exact
 */
record Measurement(Design.Residual residual, double[] errors) implements Refinement.Residual {
    /**
     * Estimates the backward error of x from a factor, in O(n^2) operations, or O(n^3) when the residual's size calls
     * for a new damped triangle.
     *
     * @param enough an error below which a rough bound will do
     */
    static Measurement of(Design.Residual residual, Matrix x, Factor factor, ErrorScale scale, double enough) {
        double[] sizes = scale.sizes(x);
        double[] mu = new double[sizes.length];
        Arrays.setAll(mu, j -> residual.norms()[j] / sizes[j]);
        double[] limits = Arrays.stream(sizes)
                .map(size -> scale.unexplained(enough, size))
                .toArray();
        double[] errors = factor.dampedNorms(residual.gradient(), mu, limits);
        Arrays.setAll(errors, j -> scale.error(Math.min(errors[j], residual.norms()[j]), sizes[j]));
        return new Measurement(residual, errors);
    }

    @Override
    public double error() {
        return Arrays.stream(errors).max().orElseThrow();
    }
}
