package dev.residua.linearsystems;

import dev.residua.api.Preconditioner;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import dev.residua.kernels.Vectors;

/**
 * A matrix and its approximate inverse during one solve. Products with the matrix are counted.
 *
 * @param linear as {@link Preconditioner#isLinear()}
 */
record Preconditioned(Operator a, VectorMap inverse, boolean linear, Run run) {
    /** Builds the inverse. */
    static Preconditioned of(Operator a, Preconditioner preconditioner, Run run) {
        Operator inverse = preconditioner.approximate(a, run.child("preconditioner"));
        return new Preconditioned(a, VectorMap.of(inverse), preconditioner.isLinear(), run);
    }
    /** Overwrites y with A x, and returns the dot product of y with z. */
    double multiply(double[] x, double[] y, double[] z) {
        run.countPass();
        if (a.entries().orElse(null) instanceof SparseMatrix sparse) {
            return Vectors.multiplyAndDot(sparse, x, y, z);
        }
        a.apply(Matrix.ofColumn(x), Matrix.ofColumn(y));
        return Vectors.dot(y, z);
    }
}
