package dev.residua.leastsquares;

import dev.residua.problems.Approximation;
import dev.residua.api.Approximator;
import java.util.Arrays;
import dev.residua.problems.Corrector;
import dev.residua.problems.Design;
import dev.residua.kernels.Elementwise;
import dev.residua.api.Matrix;
import java.util.Optional;
import dev.residua.api.Run;

/**
 * An approximate solver with one round of correction, which is an approximate solver again: the start is better and the
 * preconditioner the same. It costs a pass more than its stages.
 *
 * @param reduction by what factor the corrector is asked to reduce the error
 */
record CorrectedSolver(Approximator<Design, Optional<Approximation>> solver, Corrector corrector, double reduction)
        implements Approximator<Design, Optional<Approximation>> {
    @Override
    public Optional<Approximation> approximate(Design design, Run run) {
        double[] reductions = new double[design.targets()];
        Arrays.fill(reductions, reduction);
        return solver.approximate(design, run.child("solver")).map(inner -> {
            Matrix x = inner.start();
            Matrix step = corrector.step(design, inner, x, design.residual(x).gradient(), reductions, run.child("corrector"));
            return new Approximation(Elementwise.plus(x, 1, step), inner.preconditioner(), inner.distortion());
        });
    }
}
