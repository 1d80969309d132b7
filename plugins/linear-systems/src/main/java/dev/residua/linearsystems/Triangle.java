package dev.residua.linearsystems;

import dev.residua.api.InputException;
import dev.residua.api.Memory;
import java.util.Arrays;

/** The off-diagonal rows of a triangular factor, appended one after another and then only read. */
final class Triangle {
    private static final int MOST_ENTRIES = Integer.MAX_VALUE - 8;

    final int[] starts;
    int[] columns;
    double[] values;
    private int rows;
    private int size;

    Triangle(int order, long capacity) {
        Memory.require(12.0 * capacity + 4.0 * order, "a triangular factor");
        starts = new int[order + 1];
        columns = new int[(int) capacity];
        values = new double[(int) capacity];
    }

    void add(int column, double value) {
        if (size == columns.length) {
            grow();
        }
        columns[size] = column;
        values[size++] = value;
    }

    private void grow() {
        if (size == MOST_ENTRIES) {
            throw new InputException("a triangular factor cannot hold 2^31 entries; lower its fill");
        }
        int capacity = (int) Math.min(MOST_ENTRIES, 2L * size + 16);
        Memory.require(12.0 * capacity, "a triangular factor");
        columns = Arrays.copyOf(columns, capacity);
        values = Arrays.copyOf(values, capacity);
    }

    void endRow() {
        starts[++rows] = size;
    }

    /** {@code start} minus a row times x. In a forward sweep the newest entry of x is needed last. */
    double subtract(int row, double start, double[] x) {
        double rest = start;
        for (int k = starts[row], end = starts[row + 1]; k < end; k++) {
            rest -= values[k] * x[columns[k]];
        }
        return rest;
    }

    /** The same from the row's end, for a backward sweep. */
    double subtractBackward(int row, double start, double[] x) {
        double rest = start;
        for (int k = starts[row + 1] - 1, first = starts[row]; k >= first; k--) {
            rest -= values[k] * x[columns[k]];
        }
        return rest;
    }

    /** Takes a multiple of a row from a dense one. */
    void eliminate(int row, double factor, double[] dense) {
        for (int k = starts[row], end = starts[row + 1]; k < end; k++) {
            dense[columns[k]] -= factor * values[k];
        }
    }
}
