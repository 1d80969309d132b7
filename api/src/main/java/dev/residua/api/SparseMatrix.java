package dev.residua.api;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;

/**
 * A matrix in compressed sparse row form, with fewer than 2^31 stored entries. Within a row the columns ascend and
 * none repeats. Row {@code i} is {@code columns()} and {@code values()} from {@code start(i)} to {@code start(i + 1)}.
 */
public final class SparseMatrix implements StoredMatrix, Serializable {
    private final int rows;
    private final int cols;
    private final int firstRow;
    private final int[] starts;
    private final int[] columns;
    private final double[] values;

    private SparseMatrix(int rows, int cols, int firstRow, int[] starts, int[] columns, double[] values) {
        this.rows = rows;
        this.cols = cols;
        this.firstRow = firstRow;
        this.starts = starts;
        this.columns = columns;
        this.values = values;
    }

    /**
     * Wraps compressed rows, as SciPy's {@code indptr}, {@code indices} and {@code data}. There is no copy unless a row
     * is out of order or repeats a column; repeats are summed. The arrays may be longer than the last row needs.
     */
    public static SparseMatrix wrap(int rows, int cols, int[] starts, int[] columns, double[] values) {
        if (rows < 0 || cols < 0 || starts.length != rows + 1L || starts[0] != 0) {
            throw new InputException("a sparse " + rows + " x " + cols + " matrix needs " + (rows + 1L)
                    + " row starts, the first of them 0, but has " + starts.length);
        }
        boolean ordered = true;
        for (int i = 0; i < rows; i++) {
            if (starts[i + 1] < starts[i] || starts[i + 1] > Math.min(columns.length, values.length)) {
                throw new InputException("row start " + starts[i + 1] + " at index " + (i + 1)
                        + " is below the one before it or past the end of the entries");
            }
            int previous = -1;
            for (int k = starts[i]; k < starts[i + 1]; k++) {
                ordered &= requireIndex("column", columns[k], cols, k) > previous;
                previous = columns[k];
            }
        }
        SparseMatrix matrix = new SparseMatrix(rows, cols, 0, starts, columns, values);
        return ordered
                ? matrix
                : new SparseMatrix(rows, cols, 0, starts.clone(), columns.clone(), values.clone()).putInOrder();
    }

    /** Builds a matrix from (row, column, value) triplets in any order. Repeats are summed in the order given. */
    public static SparseMatrix ofTriplets(int rows, int cols, int[] rowIndices, int[] colIndices, double[] values) {
        int count = values.length;
        if (rows < 0 || cols < 0 || rowIndices.length != count || colIndices.length != count) {
            throw new InputException("a sparse " + rows + " x " + cols + " matrix cannot be made of "
                    + rowIndices.length + " rows, " + colIndices.length + " columns and " + count + " values");
        }
        SparseMatrix matrix = allocate(rows, cols, count);
        for (int k = 0; k < count; k++) {
            requireIndex("column", colIndices[k], cols, k);
            matrix.starts[requireIndex("row", rowIndices[k], rows, k) + 1]++;
        }
        int[] next = matrix.accumulateStarts();
        for (int k = 0; k < count; k++) {
            int place = next[rowIndices[k]]++;
            matrix.columns[place] = colIndices[k];
            matrix.values[place] = values[k];
        }
        return matrix.putInOrder();
    }

    /** The nonzero entries of a dense matrix. */
    public static SparseMatrix of(Matrix dense) {
        long count = 0;
        for (int i = 0; i < dense.rows(); i++) {
            for (int j = 0; j < dense.cols(); j++) {
                count += dense.get(i, j) != 0 ? 1 : 0;
            }
        }
        SparseMatrix matrix = allocate(dense.rows(), dense.cols(), Math.toIntExact(count));
        int place = 0;
        for (int i = 0; i < dense.rows(); i++) {
            for (int j = 0; j < dense.cols(); j++) {
                if (dense.get(i, j) != 0) {
                    matrix.columns[place] = j;
                    matrix.values[place++] = dense.get(i, j);
                }
            }
            matrix.starts[i + 1] = place;
        }
        return matrix;
    }

    private static SparseMatrix allocate(int rows, int cols, int count) {
        Memory.require(8.0 * rows + 12.0 * count, "a sparse " + rows + " x " + cols + " matrix");
        return new SparseMatrix(rows, cols, 0, new int[rows + 1], new int[count], new double[count]);
    }

    private static int requireIndex(String what, int index, int limit, int entry) {
        if (index < 0 || index >= limit) {
            throw new InputException(what + " index " + index + " of entry " + entry + " is outside 0.." + (limit - 1));
        }
        return index;
    }

    /** Turns row lengths into row starts, and returns a cursor for each row. */
    private int[] accumulateStarts() {
        for (int i = 0; i < rows; i++) {
            starts[i + 1] += starts[i];
        }
        return Arrays.copyOf(starts, rows);
    }

    /** Sorts each row and sums its repeats, in place: only for arrays that this matrix owns. */
    private SparseMatrix putInOrder() {
        Parallel.forRanges(rows, 20L + 20 * storedEntries() / Math.max(1, rows), (from, to) -> {
            for (int i = from; i < to; i++) {
                sortRow(starts[i], starts[i + 1]);
            }
        });
        int kept = 0;
        int next = 0;
        for (int i = 0; i < rows; i++) {
            for (; next < starts[i + 1]; next++) {
                if (kept > starts[i] && columns[kept - 1] == columns[next]) {
                    values[kept - 1] += values[next];
                } else {
                    columns[kept] = columns[next];
                    values[kept++] = values[next];
                }
            }
            starts[i + 1] = kept;
        }
        return this;
    }

    private void sortRow(int from, int to) {
        int firstDescent = from + 1;
        while (firstDescent < to && columns[firstDescent - 1] <= columns[firstDescent]) {
            firstDescent++;
        }
        if (firstDescent >= to) {
            return;
        }
        long[] keys = new long[to - from];
        for (int k = 0; k < keys.length; k++) {
            keys[k] = (long) columns[from + k] << 32 | k;
        }
        Arrays.sort(keys);
        double[] unsorted = Arrays.copyOfRange(values, from, to);
        for (int k = 0; k < keys.length; k++) {
            columns[from + k] = (int) (keys[k] >>> 32);
            values[from + k] = unsorted[(int) keys[k]];
        }
    }

    @Override
    public int rows() {
        return rows;
    }

    @Override
    public int cols() {
        return cols;
    }

    @Override
    public long storedEntries() {
        return (long) start(rows) - start(0);
    }

    /** Where a row starts in {@link #columns()} and {@link #values()}; {@code start(rows())} is where the last ends. */
    public int start(int row) {
        return starts[firstRow + row];
    }

    /** The column of each stored entry. The array is shared: do not write to it. */
    public int[] columns() {
        return columns;
    }

    /** The value of each stored entry. The array is shared. */
    public double[] values() {
        return values;
    }

    @Override
    public double get(int row, int col) {
        Objects.checkIndex(row, rows);
        int place = Arrays.binarySearch(columns, start(row), start(row + 1), Objects.checkIndex(col, cols));
        return place < 0 ? 0 : values[place];
    }

    @Override
    public SparseMatrix rowRange(int from, int to) {
        Objects.checkFromToIndex(from, to, rows);
        return new SparseMatrix(to - from, cols, firstRow + from, starts, columns, values);
    }

    /** The same pattern with other values, indexed as {@link #values()} is. */
    public SparseMatrix withValues(double[] replacement) {
        Objects.checkFromToIndex(0, start(rows), replacement.length);
        return new SparseMatrix(rows, cols, firstRow, starts, columns, replacement);
    }

    @Override
    public SparseMatrix transposed() {
        SparseMatrix transpose = allocate(cols, rows, (int) storedEntries());
        for (int k = start(0); k < start(rows); k++) {
            transpose.starts[columns[k] + 1]++;
        }
        int[] next = transpose.accumulateStarts();
        for (int i = 0; i < rows; i++) {
            for (int k = start(i); k < start(i + 1); k++) {
                int place = next[columns[k]]++;
                transpose.columns[place] = i;
                transpose.values[place] = values[k];
            }
        }
        return transpose;
    }

    @Override
    public void copyTo(Matrix target) {
        target.requireShapeOf(this);
        target.fill(0);
        for (int i = 0; i < rows; i++) {
            double[] row = target.array(i);
            int offset = target.offset(i);
            for (int k = start(i); k < start(i + 1); k++) {
                row[offset + columns[k]] = values[k];
            }
        }
    }

    @Override
    public Matrix toDense() {
        Matrix dense = Matrix.zeros(rows, cols);
        copyTo(dense);
        return dense;
    }

    @Override
    public void requireFinite(String name, long firstRow) {
        for (int i = 0; i < rows; i++) {
            for (int k = start(i); k < start(i + 1); k++) {
                if (!Double.isFinite(values[k])) {
                    throw Matrix.notFinite(name, values[k], firstRow + i, columns[k]);
                }
            }
        }
    }

    @Override
    public String toString() {
        return "sparse " + shape() + " matrix with " + storedEntries() + " entries";
    }
}
