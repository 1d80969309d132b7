package dev.residua.linearsystems;

import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import dev.residua.kernels.Vectors;

/** A matrix and its approximate inverse during one solve. Products with the matrix are counted. */
record Preconditioned(Operator a, VectorMap inverse, Run run) {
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
