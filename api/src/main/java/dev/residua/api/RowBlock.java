package dev.residua.api;

import java.io.Serializable;

/**
 * Consecutive rows of [A b]. A block's entries may be reused once the task that received it returns.
 *
 * @param firstRow the index of its first row in the whole source
 * @param a dense or sparse
 * @param b dense columns beside A, possibly none
 */
public record RowBlock(long firstRow, StoredMatrix a, Matrix b) implements Serializable {
    public RowBlock {
        if (a instanceof PagedMatrix) {
            throw new IllegalArgumentException("a block is in memory, and a " + a + " is not");
        }
        if (a.rows() != b.rows()) {
            throw new InputException("A has " + a.rows() + " rows but b has " + b.rows());
        }
    }

    public int rows() {
        return a.rows();
    }

    /** The columns of A and b together. */
    public int cols() {
        return a.cols() + b.cols();
    }

    /** A view of some rows, counted from this block's first. */
    public RowBlock rowRange(int from, int to) {
        return new RowBlock(firstRow + from, a.rowRange(from, to), b.rowRange(from, to));
    }

    /** Overwrites a dense matrix of the same shape with [A b]. */
    public void copyTo(Matrix target) {
        a.copyTo(target.columnRange(0, a.cols()));
        b.copyTo(target.columnRange(a.cols(), target.cols()));
    }
}
