package dev.residua.formats;

import dev.residua.api.SparseMatrix;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A growing list of a sparse matrix's entries. */
final class Triplets {
    /** The longest array that every JVM allows, less one for the last row start. */
    static final int MOST = Integer.MAX_VALUE - 9;

    private final Source source;
    private int[] rows = new int[0];
    private int[] columns = new int[0];
    private double[] values = new double[0];
    private int size;

    Triplets(Source source) {
        this.source = source;
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    /** Makes room for exactly this many entries in all, if there is less. */
    void reserve(long capacity) {
        if (capacity > MOST) {
            throw source.fault(capacity + " stored entries are past the limit of " + MOST);
        }
        if (capacity > values.length) {
            source.requireMemory(16.0 * capacity, "reading " + capacity + " entries");
            resize((int) capacity);
        }
    }

    private void resize(int capacity) {
        rows = Arrays.copyOf(rows, capacity);
        columns = Arrays.copyOf(columns, capacity);
        values = Arrays.copyOf(values, capacity);
    }

    private void grow(long needed) {
        if (needed > values.length) {
            reserve(Math.max(needed, Math.min(MOST, 1024 + size * 3L / 2)));
        }
    }

    void add(int row, int column, double value) {
        grow(size + 1L);
        rows[size] = row;
        columns[size] = column;
        values[size++] = value;
    }

    /** Appends other entries, moved down by some rows. */
    void addAll(Triplets more, int rowShift) {
        grow((long) size + more.size);
        for (int k = 0; k < more.size; k++) {
            rows[size + k] = more.rows[k] + rowShift;
        }
        System.arraycopy(more.columns, 0, columns, size, more.size);
        System.arraycopy(more.values, 0, values, size, more.size);
        size += more.size;
    }

    /** Adds the mirror image, times a sign, of every entry off the diagonal. */
    void mirror(double sign) {
        int given = size;
        reserve(given
                + IntStream.range(0, given).filter(k -> rows[k] != columns[k]).count());
        for (int k = 0; k < given; k++) {
            if (rows[k] != columns[k]) {
                add(columns[k], rows[k], sign * values[k]);
            }
        }
    }

    /** Whether there are entries above the diagonal or, for false, below it. */
    boolean anyAbove(boolean above) {
        return IntStream.range(0, size).anyMatch(k -> above ? rows[k] < columns[k] : rows[k] > columns[k]);
    }

    @FunctionalInterface
    interface Visitor {
        void visit(int row, int column, double value);
    }

    /** Goes through the entries by ascending row, and within a row as they were added. */
    void forEachByRow(Visitor visitor) {
        long[] keys = new long[size];
        Arrays.setAll(keys, k -> (long) rows[k] << 32 | k);
        Arrays.sort(keys);
        for (long key : keys) {
            visitor.visit(rows[(int) key], columns[(int) key], values[(int) key]);
        }
    }

    void shiftColumns(int shift) {
        for (int k = 0; k < size; k++) {
            columns[k] += shift;
        }
    }

    /** The matrix, with repeats summed. */
    SparseMatrix toMatrix(long height, long width) {
        source.requireShape(height, width);
        if (size < values.length) {
            resize(size);
        }
        source.requireMemory(8.0 * height + 12.0 * size, "a sparse " + height + " x " + width + " matrix");
        return SparseMatrix.ofTriplets((int) height, (int) width, rows, columns, values);
    }
}
