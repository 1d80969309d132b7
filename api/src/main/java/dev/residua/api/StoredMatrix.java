package dev.residua.api;

/**
 * A real matrix whose entries can be read. Indices start at 0. It is dense or sparse and in memory, unless it comes from
 * {@link MatrixStore#open} or from a solve of such a matrix.
 */
public sealed interface StoredMatrix permits Matrix, SparseMatrix, PagedMatrix {
    int rows();

    int cols();

    double get(int row, int col);

    /** How many entries are stored: all of them for a dense matrix. */
    long storedEntries();

    /** A view of the rows from {@code from} up to, but not including, {@code to}. */
    StoredMatrix rowRange(int from, int to);

    /** The transpose, as a copy. */
    StoredMatrix transposed();

    /** Overwrites a dense matrix of the same shape with this one. */
    void copyTo(Matrix target);

    /** This matrix if it is dense, otherwise a dense copy. */
    Matrix toDense();

    /**
     * Refuses NaN and infinity.
     *
     * @param name what the user calls this matrix
     * @param firstRow the index, in the user's matrix, of this one's first row
     * @throws InputException naming the first such entry by row and column, counted from 1
     */
    void requireFinite(String name, long firstRow);

    /** The shape for messages, such as "3 x 2". */
    default String shape() {
        return rows() + " x " + cols();
    }
}
