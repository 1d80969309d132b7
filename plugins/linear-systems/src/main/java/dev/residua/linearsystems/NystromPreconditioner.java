package dev.residua.linearsystems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Preconditioner;
import dev.residua.api.Run;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.numerics.NystromFactors;
import java.util.Arrays;

/**
 * Brings the leading eigenvalues of a positive definite operator down to the last that a Nystrom approximation finds
 * (Frangella, Tropp and Udell, 2023). It needs only products: two passes, and then 4 n rank operations a step. It helps
 * where a few eigenvalues stand far above the rest, as in regularised kernel matrices.
 */
record NystromPreconditioner(int rank) implements Preconditioner {
    private static final double ROUNDING = 1e-12;

    @Override
    public boolean preservesSymmetry() {
        return true;
    }

    @Override
    public Operator approximate(Operator a, Run run) {
        int order = Structure.order(a);
        if (!Structure.isSymmetric(a, run)) {
            throw unsuitable();
        }
        Matrix probes = RandomFills.gaussian(run.key().child("probes"), order, Math.min(rank, order));
        Orthonormal.make(probes, run.key().child("basis"));
        run.countPass();
        NystromFactors factors = NystromFactors.of(
                        probes, a.times(probes), ROUNDING, run.key().child("nystrom"))
                .filter(found -> found.values()[0] > 0)
                .orElseThrow(NystromPreconditioner::unsuitable);
        double[] values = factors.values();
        double level = Math.max(values[values.length - 1], ROUNDING * values[0]);
        double[] changes = Arrays.stream(values)
                .map(value -> level / Math.max(level, value) - 1)
                .toArray();
        return VectorMap.of(order, (x, y) -> {
            Matrix weights = Products.transposeTimes(factors.vectors(), Matrix.ofColumn(x));
            Elementwise.scaleRows(changes, weights);
            System.arraycopy(x, 0, y, 0, order);
            Products.add(1, factors.vectors(), weights, Matrix.ofColumn(y));
        });
    }

    private static InputException unsuitable() {
        return new InputException("the preconditioner nystrom needs a symmetric positive definite matrix; use ilut");
    }
}
