package dev.residua.linearsystems;

import dev.residua.api.InputException;
import dev.residua.api.Preconditioner;
import dev.residua.api.Stop;
import dev.residua.kernels.Vectors;

/**
 * MINRES (Paige and Saunders, 1975) for symmetric matrices, definite or not: one product a step and eight vectors. It
 * minimises the residual in the preconditioner's norm, and breaks down once the projected matrix is singular.
 */
record Minres() implements Krylov {
    private static final double SINGULAR = 1e-14;

    @Override
    public String name() {
        return "minres";
    }

    @Override
    public boolean needsSymmetry() {
        return true;
    }

    @Override
    public void requireSuitable(Preconditioner preconditioner) {
        if (!preconditioner.isLinear()) {
            throw new InputException("minres needs a fixed preconditioner, which an inner solve is not; use gmres, cg or bicgstab with this one");
        }
        Krylov.super.requireSuitable(preconditioner);
    }

    @Override
    public Correction solve(Preconditioned system, double[] r, double target, int limit) {
        int order = r.length;
        double[] x = new double[order];
        double[] lanczos = r.clone();
        double[] older = new double[order];
        double[] z = new double[order];
        double[] product = new double[order];
        double[] w = new double[order];
        double[] olderW = new double[order];
        system.inverse().map(lanczos, z);
        double beta = Math.sqrt(Vectors.dot(lanczos, z));
        double olderBeta = beta;
        double phi = beta;
        double cos = -1;
        double sin = 0;
        double deltaBar = 0;
        double epsilon = 0;
        double size = 0;
        for (int step = 1; step <= limit; step++) {
            Vectors.combine(0, lanczos, 1 / beta, z);
            double alpha = system.multiply(z, product, z);
            Vectors.combine(1, product, -beta / olderBeta, older);
            Vectors.combine(-alpha / beta, lanczos, 1, older);
            double[] next = older;
            older = lanczos;
            lanczos = next;

            double delta = cos * deltaBar + sin * alpha;
            double gammaBar = sin * deltaBar - cos * alpha;
            Vectors.combine(1, z, -epsilon, olderW);
            system.inverse().map(lanczos, z);
            olderBeta = beta;
            beta = Math.sqrt(Vectors.dot(lanczos, z));
            double gamma = Math.hypot(gammaBar, beta);
            size = Math.max(size, Math.hypot(alpha, beta));
            if (!(gamma > SINGULAR * size)) {
                return new Correction(x, step, Stop.BREAKDOWN);
            }
            epsilon = sin * beta;
            deltaBar = -cos * beta;
            cos = gammaBar / gamma;
            sin = beta / gamma;
            Vectors.combine(-delta / gamma, w, 1 / gamma, olderW);
            next = olderW;
            olderW = w;
            w = next;
            Vectors.combine(cos * phi, w, 1, x);
            // The residual itself is carried along, because phi measures it in the wrong norm.
            Vectors.combine(-cos * phi / gamma, lanczos, sin * sin, r);
            phi *= sin;
            if (Vectors.dot(r, r) <= target * target) {
                return new Correction(x, step, Stop.CONVERGED);
            }
        }
        return new Correction(x, limit, Stop.ITERATION_LIMIT);
    }
}
