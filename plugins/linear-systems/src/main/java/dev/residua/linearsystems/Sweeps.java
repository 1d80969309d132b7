package dev.residua.linearsystems;

import java.util.Arrays;
import dev.residua.api.Operator;
import dev.residua.api.Preconditioner;
import dev.residua.api.Run;
import dev.residua.kernels.Vectors;

/**
 * A fixed number of {@link Richardson} steps from zero, as a preconditioner. That is a polynomial in A and the inner
 * inverse, so it is linear if that is; it is definite only if the steps converge, which is not known beforehand.
 */
record Sweeps(Preconditioner preconditioner, double damping, int steps) implements Preconditioner {
    @Override
    public boolean isLinear() {
        return preconditioner.isLinear();
    }

    @Override
    public Operator approximate(Operator a, Run run) {
        int order = Structure.order(a);
        Preconditioned system = Preconditioned.of(a, preconditioner, run);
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
}
