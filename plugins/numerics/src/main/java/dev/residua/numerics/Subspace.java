package dev.residua.numerics;

import dev.residua.api.Matrix;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.kernels.SymmetricEigen;

/**
 * What an eigensolver found. Its caller measures it.
 *
 * @param vectors at least as many orthonormal columns as were asked for, the leading ones first
 * @param stop why the solver ended, which decides the status only if the measured error is too large
 */
public record Subspace(Matrix vectors, Stop stop) {
    /** Forms the operator and decomposes it whole: one pass and about 9 n^3 operations. */
    public static Subspace dense(SymmetricTarget target, int rank, Run run) {
        run.detail("solver", "dense");
        SymmetricEigen all = SymmetricEigen.of(target.times(Matrix.identity(target.order())));
        target.observe(all.values());
        return new Subspace(all.vectors().columnRange(0, rank).copy(), Stop.CONVERGED);
    }
}
