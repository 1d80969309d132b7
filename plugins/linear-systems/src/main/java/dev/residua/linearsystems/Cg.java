package dev.residua.linearsystems;

import dev.residua.api.Stop;
import dev.residua.kernels.Vectors;

/**
 * Preconditioned conjugate gradients (Hestenes and Stiefel, 1952): one product a step and five vectors. Breaks down at
 * a direction without positive curvature.
 *
 * <p>Under an inverse that is not linear, each direction is made conjugate to the last explicitly, for one more vector
 * (Notay's flexible conjugate gradients, 2000).
 */
record Cg() implements Krylov {
    @Override
    public String name() {
        return "cg";
    }

    @Override
    public boolean needsSymmetry() {
        return true;
    }

    @Override
    public boolean reducesEnergy() {
        return true;
    }

    @Override
    public Correction solve(Preconditioned system, double[] r, double target, int limit) {
        if (system.inverse() instanceof SplitFactor split && split.isOf(system.a())) {
            return EisenstatCg.solve(split, r, target, limit, system.run());
        }
        double[] x = new double[r.length];
        double[] p = new double[r.length];
        double[] q = new double[r.length];
        double[] z = system.linear() ? q : new double[r.length];
        double previous = Double.POSITIVE_INFINITY;
        double curvature = Double.POSITIVE_INFINITY;
        for (int step = 1; step <= limit; step++) {
            system.inverse().map(r, z);
            double rho = Vectors.dot(r, z);
            Vectors.combine(1, z, system.linear() ? rho / previous : -Vectors.dot(z, q) / curvature, p);
            curvature = system.multiply(p, q, p);
            if (!(rho > 0 && curvature > 0 && Double.isFinite(rho / curvature))) {
                return new Correction(x, step, Stop.BREAKDOWN);
            }
            if (Vectors.advance(rho / curvature, p, q, x, r) <= target * target) {
                return new Correction(x, step, Stop.CONVERGED);
            }
            previous = rho;
        }
        return new Correction(x, limit, Stop.ITERATION_LIMIT);
    }
}
