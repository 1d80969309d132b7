package dev.residua.blockjacobi;

import dev.residua.api.Parallel;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;

/** Reads dense and sparse matrices alike. */
final class Entries {
    private Entries() {}

    @FunctionalInterface
    interface Visitor {
        void visit(int column, double value);
    }

    /** Visits the nonzeros of a row, from column {@code from} up to, but not including, {@code to}. */
    static void ofRow(StoredMatrix a, int row, int from, int to, Visitor visitor) {
        if (a instanceof SparseMatrix sparse) {
            int[] columns = sparse.columns();
            double[] values = sparse.values();
            for (int k = sparse.start(row), end = sparse.start(row + 1); k < end && columns[k] < to; k++) {
                if (columns[k] >= from && values[k] != 0) {
                    visitor.visit(columns[k], values[k]);
                }
            }
            return;
        }
        for (int j = Math.max(0, from); j < Math.min(a.cols(), to); j++) {
            if (a.get(row, j) != 0) {
                visitor.visit(j, a.get(row, j));
            }
        }
    }

    /** The factors s that give s[i] a[i][i] s[i] magnitude 1. A row's largest entry stands in for a zero diagonal. */
    static double[] unitScales(StoredMatrix a) {
        double[] scales = new double[a.rows()];
        Parallel.forRanges(a.rows(), 40, (from, to) -> {
            for (int i = from; i < to; i++) {
                int row = i;
                scales[i] = Math.abs(a.get(i, i));
                if (scales[i] == 0) {
                    ofRow(a, i, 0, a.cols(), (j, value) -> scales[row] = Math.max(scales[row], Math.abs(value)));
                }
                scales[i] = scales[i] == 0 ? 0 : 1 / Math.sqrt(scales[i]);
            }
        });
        return scales;
    }
}
