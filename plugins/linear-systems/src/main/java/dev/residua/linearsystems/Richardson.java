package dev.residua.linearsystems;

import dev.residua.api.Matrix;
import dev.residua.api.Refinement;
import dev.residua.api.Stop;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Vectors;
import dev.residua.problems.LinearSystem;

/** x += damping B^-1 (b - A x), a step a round. Converges if the spectral radius of I - damping B^-1 A is below 1. */
record Richardson(double damping) implements Krylov {
    /** The residual of a convergent iteration may rise for a while first. */
    private static final int PATIENCE = 100;

    @Override
    public String name() {
        return "richardson";
    }

    @Override
    public Correction solve(Preconditioned system, double[] r, double target, int limit) {
        double[] step = new double[r.length];
        system.inverse().map(r, step);
        Vectors.combine(0, r, damping, step);
        return new Correction(step, 1, Stop.CONVERGED);
    }

    /** One step for all columns together, which lets the inverse work in matrix products. */
    Matrix correctAll(Preconditioned system, Matrix iterate, LinearSystem.Residual residual) {
        Matrix next = system.inverse().times(Matrix.ofRows(residual.columns()).transposed());
        Elementwise.combine(1, iterate, damping, next);
        return next;
    }

    @Override
    public Refinement refinement(double tolerance, int limit) {
        return new Refinement(tolerance, tolerance, limit, 0.9999, PATIENCE);
    }
}
