package dev.residua.api;

import java.io.Serial;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;

/**
 * A dense, mutable, row-major matrix.
 *
 * <p>Rows are grouped into panels, one array each, so a matrix can hold more than 2^31 entries and can wrap either a
 * flat array or an array of rows without a copy. Row {@code i} starts at {@code array(i)[offset(i)]}. Views share
 * their entries with the matrix that they came from. Residua never writes to a matrix that it is given as input.
 */
public final class Matrix implements StoredMatrix, Serializable {
    private static final int PANEL_ENTRIES = 1 << 27;
    private static final int ONE_PANEL = 31;
    private static final int TRANSPOSE_TILE = 128;

    private final double[][] panels;
    private final int panelShift;
    private final int rowMask;
    private final int stride;
    private final int firstRow;
    private final int firstCol;
    private final int rows;
    private final int cols;

    private Matrix(double[][] panels, int panelShift, int stride, int firstRow, int firstCol, int rows, int cols) {
        this.panels = panels;
        this.panelShift = panelShift;
        this.rowMask = (int) ((1L << panelShift) - 1);
        this.stride = stride;
        this.firstRow = firstRow;
        this.firstCol = firstCol;
        this.rows = rows;
        this.cols = cols;
    }

    /**
     * A matrix of zeros. It is {@linkplain #isContiguous() contiguous} if it has one column or at most 2^27 entries.
     *
     * @throws InputException if it cannot fit the heap
     */
    public static Matrix zeros(int rows, int cols) {
        requireShape(rows, cols);
        long entries = (long) rows * cols;
        if (!Memory.fits(8.0 * entries)) {
            Memory.require(8.0 * entries, "a dense " + rows + " x " + cols + " matrix");
        }
        if (entries <= PANEL_ENTRIES || cols == 1) {
            return wrap(rows, cols, new double[(int) entries]);
        }
        int shift = 31 - Integer.numberOfLeadingZeros(Math.max(1, PANEL_ENTRIES / cols));
        double[][] panels = new double[((rows - 1) >> shift) + 1][];
        Parallel.forEach(panels.length, p -> panels[p] = new double[Math.min(1 << shift, rows - (p << shift)) * cols]);
        return new Matrix(panels, shift, cols, 0, 0, rows, cols);
    }

    public static Matrix identity(int order) {
        Matrix identity = zeros(order, order);
        for (int i = 0; i < order; i++) {
            identity.set(i, i, 1);
        }
        return identity;
    }

    /** Wraps entries stored row after row, without a copy. */
    public static Matrix wrap(int rows, int cols, double[] entries) {
        requireShape(rows, cols);
        if (entries.length != (long) rows * cols) {
            throw new InputException("a " + rows + " x " + cols + " matrix has " + (long) rows * cols
                    + " entries, but the array holds " + entries.length);
        }
        return new Matrix(new double[][] {entries}, ONE_PANEL, cols, 0, 0, rows, cols);
    }

    /** Wraps an array of equally long rows, without copying them. */
    public static Matrix ofRows(double[]... rows) {
        if (rows.length == 0) {
            return zeros(0, 0);
        }
        int cols = rows[0].length;
        for (int i = 1; i < rows.length; i++) {
            if (rows[i].length != cols) {
                throw new InputException(
                        "row " + (i + 1) + " has " + rows[i].length + " entries, but row 1 has " + cols);
            }
        }
        return new Matrix(rows.clone(), 0, cols, 0, 0, rows.length, cols);
    }

    /** Wraps a vector as a matrix of one column, without a copy. */
    public static Matrix ofColumn(double... entries) {
        return wrap(entries.length, 1, entries);
    }

    private static void requireShape(int rows, int cols) {
        if (rows < 0 || cols < 0) {
            throw new InputException("a matrix cannot be " + rows + " x " + cols);
        }
    }

    static InputException notFinite(String name, double value, long row, int col) {
        return new InputException(name + " has " + value + " at row " + (row + 1) + ", column " + (col + 1)
                + " (counting from 1); every entry must be finite");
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
        return (long) rows * cols;
    }

    /** The array that holds a row. The row is not checked against this view's bounds. */
    public double[] array(int row) {
        return panels[(firstRow + row) >>> panelShift];
    }

    /** Where a row starts in {@link #array(int)}. */
    public int offset(int row) {
        return ((firstRow + row) & rowMask) * stride + firstCol;
    }

    /** Whether all entries lie side by side, row after row, from {@code array(0)[offset(0)]}. */
    public boolean isContiguous() {
        return rows <= 1 || (stride == cols && firstRow >>> panelShift == (firstRow + rows - 1) >>> panelShift);
    }

    @Override
    public double get(int row, int col) {
        return array(Objects.checkIndex(row, rows))[offset(row) + Objects.checkIndex(col, cols)];
    }

    public void set(int row, int col, double value) {
        array(Objects.checkIndex(row, rows))[offset(row) + Objects.checkIndex(col, cols)] = value;
    }

    /** Adds to one entry. */
    public void add(int row, int col, double value) {
        array(Objects.checkIndex(row, rows))[offset(row) + Objects.checkIndex(col, cols)] += value;
    }

    /** A view of the given size whose first entry is ({@code row}, {@code col}). */
    public Matrix block(int row, int col, int height, int width) {
        Objects.checkFromIndexSize(row, height, rows);
        Objects.checkFromIndexSize(col, width, cols);
        return new Matrix(panels, panelShift, stride, firstRow + row, firstCol + col, height, width);
    }

    @Override
    public Matrix rowRange(int from, int to) {
        return block(from, 0, to - from, cols);
    }

    /** A view of the columns from {@code from} up to, but not including, {@code to}. */
    public Matrix columnRange(int from, int to) {
        return block(0, from, rows, to - from);
    }

    public void fill(double value) {
        if (rows > 0 && isContiguous()) {
            Arrays.fill(array(0), offset(0), offset(0) + rows * cols, value);
            return;
        }
        for (int i = 0; i < rows; i++) {
            Arrays.fill(array(i), offset(i), offset(i) + cols, value);
        }
    }

    @Override
    public void copyTo(Matrix target) {
        target.requireShapeOf(this);
        if (rows > 0 && isContiguous() && target.isContiguous()) {
            System.arraycopy(array(0), offset(0), target.array(0), target.offset(0), rows * cols);
        } else if (cols == 1) {
            for (int i = 0; i < rows; i++) {
                target.array(i)[target.offset(i)] = array(i)[offset(i)];
            }
        } else if (cols > 1) {
            for (int i = 0; i < rows; i++) {
                System.arraycopy(array(i), offset(i), target.array(i), target.offset(i), cols);
            }
        }
    }

    /** Throws {@link IllegalArgumentException}, showing both shapes, unless they are the same. */
    public void requireShapeOf(StoredMatrix other) {
        if (rows != other.rows() || cols != other.cols()) {
            throw new IllegalArgumentException("shapes differ: " + shape() + " and " + other.shape());
        }
    }

    public Matrix copy() {
        Matrix copy = zeros(rows, cols);
        copyTo(copy);
        return copy;
    }

    @Override
    public Matrix toDense() {
        return this;
    }

    @Override
    public Matrix transposed() {
        Matrix transpose = zeros(cols, rows);
        transposeTo(transpose);
        return transpose;
    }

    /** Overwrites a matrix, which must not share entries with this one, with the transpose. */
    public void transposeTo(Matrix target) {
        if (target.rows != cols || target.cols != rows) {
            throw new IllegalArgumentException("the transpose of " + shape() + " does not fit " + target.shape());
        }
        boolean tall = rows >= cols;
        Parallel.forRanges(Math.max(rows, cols), 8L * Math.min(rows, cols), (from, to) -> {
            for (long first = from; first < to; first += TRANSPOSE_TILE) {
                int end = (int) Math.min(to, first + TRANSPOSE_TILE);
                if (tall) {
                    gatherColumns((int) first, end, target);
                } else {
                    target.scatterColumns((int) first, end, this);
                }
            }
        });
    }

    /** Each column of these rows goes to part of a row of the wide matrix. */
    private void gatherColumns(int from, int to, Matrix wide) {
        for (int j = 0; j < cols; j++) {
            double[] line = wide.array(j);
            int start = wide.offset(j);
            for (int i = from; i < to; i++) {
                line[start + i] = array(i)[offset(i) + j];
            }
        }
    }

    private void scatterColumns(int from, int to, Matrix wide) {
        for (int j = 0; j < cols; j++) {
            double[] line = wide.array(j);
            int start = wide.offset(j);
            for (int i = from; i < to; i++) {
                array(i)[offset(i) + j] = line[start + i];
            }
        }
    }

    /** A copy of the entries, row after row. For a single column, that is the vector. */
    public double[] toArray() {
        double[] entries = new double[Math.toIntExact(storedEntries())];
        copyTo(wrap(rows, cols, entries));
        return entries;
    }

    /** A copy as an array of rows. */
    public double[][] toRows() {
        double[][] copy = new double[rows][];
        Arrays.setAll(copy, i -> Arrays.copyOfRange(array(i), offset(i), offset(i) + cols));
        return copy;
    }

    /** A copy of one column. */
    public double[] column(int col) {
        return columnRange(col, col + 1).toArray();
    }

    @Override
    public void requireFinite(String name, long firstRow) {
        for (int i = 0; i < rows; i++) {
            double[] row = array(i);
            int start = offset(i);
            for (int j = 0; j < cols; j++) {
                if (!Double.isFinite(row[start + j])) {
                    throw notFinite(name, row[start + j], firstRow + i, j);
                }
            }
        }
    }

    /** A view is serialised without the rest of the matrix that it came from. */
    @Serial
    private Object writeReplace() {
        long kept = Arrays.stream(panels).mapToLong(panel -> panel.length).sum();
        return kept == storedEntries() ? this : copy();
    }

    @Override
    public String toString() {
        return storedEntries() <= 100 && rows <= 100 ? Arrays.deepToString(toRows()) : "dense " + shape() + " matrix";
    }
}
