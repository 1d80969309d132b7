package dev.residua.integrals;

import dev.residua.api.Matrix;
import dev.residua.kernels.Cholesky;
import dev.residua.kernels.Triangular;
import java.util.Optional;

/** Small, well-scaled least-squares problems, by the normal equations. An inexact fit costs only variance. */
final class SmallFit {
    private SmallFit() {}

    /**
     * Solves for the leading unknowns; empty if their columns are dependent.
     *
     * @param gram the upper triangle of [A b]'[A b]
     * @param damping the share by which the diagonal grows
     */
    static Optional<double[]> solve(Matrix gram, int unknowns, double damping) {
        Matrix normal = gram.block(0, 0, unknowns, unknowns).copy();
        for (int k = 0; k < unknowns; k++) {
            normal.add(k, k, normal.get(k, k) == 0 ? 1 : damping * normal.get(k, k));
        }
        Matrix x = gram.block(0, gram.cols() - 1, unknowns, 1).copy();
        return Cholesky.factorInPlace(normal).map(r -> {
            Triangular.solveTransposed(r, x);
            Triangular.solve(r, x);
            return x.toArray();
        });
    }

    /** The upper triangle of the Gram matrix of a few columns. */
    static Matrix gram(double[][] columns) {
        Matrix gram = Matrix.zeros(columns.length, columns.length);
        for (int s = 0; s < columns.length; s++) {
            for (int t = s; t < columns.length; t++) {
                double sum = 0;
                for (int i = 0; i < columns[s].length; i++) {
                    sum += columns[s][i] * columns[t][i];
                }
                gram.set(s, t, sum);
            }
        }
        return gram;
    }
}
