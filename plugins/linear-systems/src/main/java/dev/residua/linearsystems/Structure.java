package dev.residua.linearsystems;

import dev.residua.api.InputException;
import dev.residua.api.Operator;
import dev.residua.api.Parallel;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.problems.Symmetry;

/** What preconditioners and {@code auto} ask about a matrix. */
final class Structure {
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
        run.countPass();
        return Symmetry.defect(a.rows(), a::times, run.key().child("symmetry")) <= Symmetry.ROUNDING;
    }
}
