package dev.residua.linearsystems;

import dev.residua.api.InputException;
import dev.residua.api.Operator;
import dev.residua.api.Preconditioner;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;

/**
 * IC(0), from the lower triangle of A. At a pivot that is not positive it starts again on A + shift diag(A), doubling
 * the shift each time (Manteuffel, 1980), and records the shift as the detail {@code ic_shift}.
 */
record IncompleteCholesky() implements Preconditioner {
    private static final double FIRST_SHIFT = 1e-3;
    private static final double SMALLEST_PIVOT = 1e-12;

    @Override
    public boolean preservesSymmetry() {
        return true;
    }

    @Override
    public Operator approximate(Operator operator, Run run) {
        SparseMatrix a = Structure.sparse(operator, "ic");
        double[] diagonal = Structure.positiveDiagonal(a, "ic");
        double[] inverses = new double[a.rows()];
        // A shift of the order makes any positive definite matrix diagonally dominant, once it is scaled.
        for (double shift = 0; shift <= 2.0 * a.rows(); shift = Math.max(FIRST_SHIFT, 2 * shift)) {
            run.countPass();
            Triangle lower = new Triangle(a.rows(), a.storedEntries() / 2);
            if (factor(a, diagonal, 1 + shift, lower, inverses)) {
                run.detail("ic_shift", shift);
                return LuFactors.unpivoted(lower, inverses, mirrored(lower, inverses));
            }
        }
        throw new InputException(
                "ic found no shift that keeps its pivots positive: A is not positive definite; use ilut");
    }

    private static boolean factor(SparseMatrix a, double[] diagonal, double boost, Triangle lower, double[] inverses) {
        int[] columns = a.columns();
        double[] multipliers = new double[a.rows()];
        for (int i = 0; i < a.rows(); i++) {
            double pivot = boost * diagonal[i];
            int k = a.start(i);
            for (; columns[k] < i; k++) {
                int j = columns[k];
                double entry = lower.subtract(j, a.values()[k], multipliers);
                lower.add(j, entry);
                multipliers[j] = entry * inverses[j];
                pivot -= entry * multipliers[j];
            }
            while (--k >= a.start(i)) {
                multipliers[columns[k]] = 0;
            }
            if (!(pivot > SMALLEST_PIVOT * diagonal[i])) {
                return false;
            }
            lower.endRow();
            inverses[i] = 1 / pivot;
        }
        return true;
    }

    /** D^-1 L'. */
    private static Triangle mirrored(Triangle lower, double[] inverses) {
        int order = inverses.length;
        SparseMatrix transpose = SparseMatrix.wrap(order, order, lower.starts, lower.columns, lower.values)
                .transposed();
        Triangle upper = new Triangle(order, transpose.storedEntries());
        for (int i = 0; i < order; i++) {
            for (int k = transpose.start(i); k < transpose.start(i + 1); k++) {
                upper.add(transpose.columns()[k], transpose.values()[k] * inverses[i]);
            }
            upper.endRow();
        }
        return upper;
    }
}
