package dev.residua.linearsystems;

import java.util.Arrays;
import dev.residua.api.Operator;
import dev.residua.api.Preconditioner;
import dev.residua.api.Run;
import dev.residua.kernels.Vectors;

/**
 * A few steps of a Krylov method from zero, with a preconditioner of its own, as the preconditioner of another. The
 * inner preconditioner is built once, and the inner products count as passes.
 *
 * <p>The steps depend on the vector that they are applied to, so the inverse is not linear and the outer method must be
 * flexible. Where the inner method breaks down, the inverse gives the iterate that it had reached.
 *
 * @param reduction the share of the residual at which to stop early
 */
record InnerSolve(Krylov krylov, Preconditioner preconditioner, int steps, double reduction) implements Preconditioner {
    InnerSolve {
        krylov.requireSuitable(preconditioner);
    }

    @Override
    public boolean isLinear() {
        return false;
    }

    @Override
    public boolean preservesSymmetry() {
        return krylov.reducesEnergy();
    }

    @Override
    public Operator approximate(Operator a, Run run) {
        int order = Structure.order(a);
        krylov.requireSuitable(a, run);
        Preconditioned system = Preconditioned.of(a, preconditioner, run);
        return VectorMap.of(order, (x, y) -> {
            double length = Vectors.norm(x);
            if (length == 0) {
                Arrays.fill(y, 0);
                return;
            }
            double[] unit = new double[order];
            Arrays.setAll(unit, i -> x[i] / length);
            double[] step = krylov.solve(system, unit, reduction, steps).step();
            Arrays.setAll(y, i -> length * step[i]);
        });
    }
}
