package dev.residua.linearsystems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Parallel;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.RandomFills;
import dev.residua.kernels.Vectors;

/** What preconditioners and {@code auto} ask about a matrix. */
final class Structure {
    /** A hundred times the asymmetry that counts as rounding, because one pair of probes measures it only roughly. */
    private static final double ASYMMETRY = 1e-10;

    private Structure() {}

    static int order(Operator a) {
        if (a.rows() != a.cols()) {
            throw new InputException("a preconditioner needs a square matrix, not " + a.rows() + " x " + a.cols());
        }
        return a.rows();
    }

    /** The entries of a square operator, for the preconditioner of this name. */
    static StoredMatrix entries(Operator a, String name) {
        order(a);
        return a.entries()
                .orElseThrow(() -> new InputException("the preconditioner " + name
                        + " needs the entries of A, which a matrix-free operator lacks; use none or nystrom"));
    }

    static SparseMatrix sparse(Operator a, String name) {
        StoredMatrix entries = entries(a, name);
        return entries instanceof SparseMatrix sparse ? sparse : SparseMatrix.of(entries.toDense());
    }

    static double[] diagonal(StoredMatrix a) {
        double[] diagonal = new double[a.rows()];
        Parallel.forRanges(a.rows(), 16, (from, to) -> {
            for (int i = from; i < to; i++) {
                diagonal[i] = a.get(i, i);
            }
        });
        return diagonal;
    }

    /** The diagonal, which the preconditioner of this name needs to be positive. */
    static double[] positiveDiagonal(StoredMatrix a, String name) {
        double[] diagonal = diagonal(a);
        for (int i = 0; i < diagonal.length; i++) {
            if (!(diagonal[i] > 0)) {
                throw new InputException(name + " needs a positive definite matrix, but the diagonal entry in row "
                        + (i + 1) + " is " + diagonal[i] + "; use ilut");
            }
        }
        return diagonal;
    }

    /** Compares x'A y with y'A x for random x and y, in one pass. */
    static boolean isSymmetric(Operator a, Run run) {
        Matrix probes = Matrix.zeros(2, a.rows());
        RandomFills.uniform(run.key().child("symmetry"), probes);
        run.countPass();
        Matrix images = a.times(probes.transposed());
        double[] first = images.column(0);
        double size = Vectors.norm(first);
        if (!Double.isFinite(size)) {
            throw new InputException("a product with A gave NaN or infinity");
        }
        double gap = Vectors.dot(probes.rowRange(1, 2).toArray(), first)
                - Vectors.dot(probes.rowRange(0, 1).toArray(), images.column(1));
        return Math.abs(gap) <= ASYMMETRY * size;
    }
}
