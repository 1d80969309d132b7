package dev.residua.linearsystems;

import dev.residua.api.Matrix;
import dev.residua.api.Stop;
import dev.residua.kernels.RandomFills;
import dev.residua.kernels.Vectors;

/**
 * BiCGSTAB (van der Vorst, 1992), preconditioned on the right: two products a step and seven vectors. It minimises
 * nothing and can break down, after which the next round starts afresh. The iterate moves along the preconditioned
 * vectors themselves, so the inverse need not be linear.
 */
record Bicgstab() implements Krylov {
    /** Once the residual's square has grown this much, rounding has taken every digit. */
    private static final double LOST = 1e32;

    @Override
    public String name() {
        return "bicgstab";
    }

    @Override
    public Correction solve(Preconditioned system, double[] r, double target, int limit) {
        int order = r.length;
        // The usual shadow, r itself, breaks down on sparse right-hand sides and skew matrices.
        double[] shadow = new double[order];
        RandomFills.uniform(system.run().key().child("shadow"), Matrix.wrap(1, order, shadow));
        double[] x = new double[order];
        double[] p = r.clone();
        double[] v = new double[order];
        double[] z = new double[order];
        double[] t = new double[order];
        double rho = Vectors.dot(shadow, r);
        for (int step = 1; step <= limit; step++) {
            system.inverse().map(p, z);
            double alpha = rho / system.multiply(z, v, shadow);
            if (!Double.isFinite(alpha) || alpha == 0) {
                return new Correction(x, step, Stop.BREAKDOWN);
            }
            if (Vectors.advance(alpha, z, v, x, r) <= target * target) {
                return new Correction(x, step, Stop.CONVERGED);
            }
            system.inverse().map(r, z);
            double along = system.multiply(z, t, r);
            double length = Vectors.norm(t);
            double omega = along / length / length;
            if (!Double.isFinite(omega) || omega == 0) {
                return new Correction(x, step, Stop.BREAKDOWN);
            }
            double squares = Vectors.advance(omega, z, t, x, r);
            if (squares <= target * target || squares > LOST) {
                return new Correction(x, step, squares > LOST ? Stop.DIVERGED : Stop.CONVERGED);
            }
            double next = Vectors.dot(shadow, r);
            Vectors.combine(-omega, v, 1, p);
            Vectors.combine(1, r, next / rho * (alpha / omega), p);
            rho = next;
        }
        return new Correction(x, limit, Stop.ITERATION_LIMIT);
    }
}
