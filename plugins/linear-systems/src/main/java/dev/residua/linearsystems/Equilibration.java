package dev.residua.linearsystems;

import dev.residua.api.Matrix;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Factors for rows, and then for columns, that make the largest entry of each 1. An empty one gets the factor 1. */
record Equilibration(double[] rows, double[] columns) {
    static Equilibration of(StoredMatrix a) {
        double[] rows = new double[a.rows()];
        double[] columns = new double[a.cols()];
        for (int i = 0; i < rows.length; i++) {
            if (a instanceof SparseMatrix sparse) {
                rows[i] =
                        scan(sparse.values(), sparse.start(i), sparse.start(i + 1), k -> sparse.columns()[k], columns);
            } else if (a instanceof Matrix dense) {
                int first = dense.offset(i);
                rows[i] = scan(dense.array(i), first, first + columns.length, k -> k - first, columns);
            }
        }
        Arrays.setAll(columns, j -> inverse(columns[j]));
        return new Equilibration(rows, columns);
    }

    private static double scan(double[] values, int from, int to, IntUnaryOperator column, double[] largest) {
        double peak = 0;
        for (int k = from; k < to; k++) {
            // Comparisons, because Math.max is slowed by caring for NaN and signed zeros.
            if (Math.abs(values[k]) > peak) {
                peak = Math.abs(values[k]);
            }
        }
        double factor = inverse(peak);
        for (int k = from; k < to; k++) {
            int j = column.applyAsInt(k);
            if (factor * Math.abs(values[k]) > largest[j]) {
                largest[j] = factor * Math.abs(values[k]);
            }
        }
        return factor;
    }

    private static double inverse(double size) {
        return size < Double.MIN_NORMAL ? 1 : 1 / size;
    }
}
