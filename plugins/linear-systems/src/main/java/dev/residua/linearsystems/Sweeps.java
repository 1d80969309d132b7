package dev.residua.linearsystems;

import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Preconditioner;
import dev.residua.api.Run;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.RandomFills;
import dev.residua.kernels.Vectors;
import java.util.Arrays;
import java.util.Optional;

/**
 * A fixed number of {@link Richardson} steps from zero, as a preconditioner. That is a polynomial in A and the inner
 * inverse, so it is linear if that is; it is definite only if the steps converge, which is not known beforehand.
 *
 * @param chosenDamping by default 4/3 over the spectral radius of B^-1 A, as is usual for a smoother, and at most 1
 */
record Sweeps(Preconditioner preconditioner, Optional<Double> chosenDamping, int steps) implements Preconditioner {
    /** The estimate may fall short by a third before the steps diverge. */
    private static final int POWER_STEPS = 10;

    @Override
    public boolean isLinear() {
        return preconditioner.isLinear();
    }

    @Override
    public Operator approximate(Operator a, Run run) {
        int order = Structure.order(a);
        Preconditioned system = Preconditioned.of(a, preconditioner, run);
        double damping = chosenDamping.orElseGet(() -> Math.min(1, 4 / (3 * spectralRadius(system))));
        run.detail("inner_damping", damping);
        return VectorMap.of(order, (b, x) -> {
            double[] r = b.clone();
            double[] step = new double[order];
            double[] image = new double[order];
            Arrays.fill(x, 0);
            for (int k = 1; k < steps; k++) {
                system.inverse().map(r, step);
                system.multiply(step, image, step);
                Vectors.advance(damping, step, image, x, r);
            }
            system.inverse().map(r, step);
            Vectors.combine(damping, step, 1, x);
        });
    }

    /** By the power method; 0 if that meets a null vector or overflows. */
    private static double spectralRadius(Preconditioned system) {
        double[] v = new double[system.a().rows()];
        double[] image = new double[v.length];
        RandomFills.uniform(system.run().key().child("radius"), Matrix.wrap(1, v.length, v));
        double length = Vectors.norm(v);
        for (int k = 0; k < POWER_STEPS && length > 0; k++) {
            Elementwise.scale(1 / length, Matrix.ofColumn(v));
            system.multiply(v, image, v);
            system.inverse().map(image, v);
            length = Vectors.norm(v);
        }
        return Double.isFinite(length) ? length : 0;
    }
}
