package dev.residua.kernels;

import dev.residua.api.Matrix;
import dev.residua.api.Run;
import java.util.Optional;

/** LU with row pivoting, by halving the columns until the work is in products (Toledo, 1997): 2 n^3 / 3 operations. */
public final class Lu {
    /** Up to this many columns are eliminated one by one, in a copy that has each column side by side. */
    private static final int PANEL = 16;

    private final Matrix factors;

    /** The row that was exchanged with each, in turn. */
    private final int[] swaps;

    private final double[] spare;
    private final Matrix panel;

    private Lu(Matrix factors) {
        this.factors = factors;
        swaps = new int[factors.rows()];
        spare = new double[factors.rows()];
        panel = Matrix.zeros(Math.min(PANEL, factors.rows()), factors.rows());
    }

    /** Factors a square matrix in place. Empty, with the matrix spoilt, if a pivot is zero or not finite. */
    public static Optional<Lu> factorInPlace(Matrix a, Run run) {
        Lu lu = new Lu(a);
        return lu.factor(0, a.rows(), run) ? Optional.of(lu) : Optional.empty();
    }

    private boolean factor(int first, int end, Run run) {
        run.checkCancelled();
        if (end - first <= PANEL) {
            return factorPanel(first, end);
        }
        int middle = first + Gram.roundUp((end - first) / 2, PANEL);
        if (!factor(first, middle, run)) {
            return false;
        }
        int below = factors.rows() - middle;
        Matrix upper = factors.block(first, middle, middle - first, end - middle);
        Triangular.solveLower(factors.block(first, first, middle - first, middle - first), upper);
        Products.add(
                -1,
                factors.block(middle, first, below, middle - first),
                upper,
                factors.block(middle, middle, below, end - middle));
        return factor(middle, end, run);
    }

    private boolean factorPanel(int first, int end) {
        int height = factors.rows() - first;
        Matrix block = factors.block(first, first, height, end - first);
        Matrix columns = panel.block(0, 0, end - first, height);
        block.transposeTo(columns);
        for (int k = 0; k < columns.rows(); k++) {
            double[] column = columns.array(k);
            int at = columns.offset(k);
            int best = largest(column, at + k, at + height) - at;
            double pivot = column[at + best];
            if (!Double.isFinite(pivot) || !Double.isFinite(1 / pivot)) {
                return false;
            }
            swaps[first + k] = first + best;
            swap(factors, first + k, first + best, spare);
            Loops.BEST.combine(1 / pivot, column, at + k, 0, column, at + k, height - k);
            column[at + best] = column[at + k];
            column[at + k] = pivot;
            for (int j = 0; j < columns.rows(); j++) {
                if (j != k) {
                    double entry = columns.get(j, best);
                    columns.set(j, best, columns.get(j, k));
                    columns.set(j, k, entry);
                    Loops.BEST.axpy(
                            -entry,
                            column,
                            at + k + 1,
                            columns.array(j),
                            columns.offset(j) + k + 1,
                            j > k ? height - k - 1 : 0);
                }
            }
        }
        columns.transposeTo(block);
        return true;
    }

    private static int largest(double[] values, int from, int to) {
        int best = from;
        double size = Math.abs(values[from]);
        for (int i = from + 1; i < to; i++) {
            if (Math.abs(values[i]) > size) {
                size = Math.abs(values[i]);
                best = i;
            }
        }
        return best;
    }

    private static void swap(Matrix a, int i, int j, double[] spare) {
        if (i != j) {
            System.arraycopy(a.array(i), a.offset(i), spare, 0, a.cols());
            System.arraycopy(a.array(j), a.offset(j), a.array(i), a.offset(i), a.cols());
            System.arraycopy(spare, 0, a.array(j), a.offset(j), a.cols());
        }
    }

    /** Overwrites B with A^-1 B. Several threads may solve at once. */
    public void solve(Matrix b) {
        double[] row = new double[b.cols()];
        for (int i = 0; i < swaps.length; i++) {
            swap(b, i, swaps[i], row);
        }
        Triangular.solveLower(factors, b);
        Triangular.solve(factors, b);
    }
}
