package dev.residua.kernels;

import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;

/** Products with a dense or sparse A. An output shares no entries with an input. */
public final class Products {
    private Products() {}

    /** C += alpha A B. */
    public static void add(double alpha, StoredMatrix a, Matrix b, Matrix c) {
        requireShapes(a.rows(), a.cols(), b.rows(), b.cols(), c);
        if (c.storedEntries() == 0 || a.storedEntries() == 0) {
            return;
        }
        if (a instanceof SparseMatrix sparse) {
            SparseProducts.add(alpha, sparse, b, c);
        } else if (b.cols() <= ThinProducts.MOST_COLUMNS) {
            ThinProducts.add(alpha, (Matrix) a, b, c);
        } else if (a.rows() <= ThinProducts.MOST_COLUMNS) {
            ThinProducts.addCombinations(alpha, (Matrix) a, b, c);
        } else {
            TiledProduct.add(alpha, (Matrix) a, false, b, false, c);
        }
    }

    /** C += alpha A' B. */
    public static void addTransposed(double alpha, StoredMatrix a, Matrix b, Matrix c) {
        requireShapes(a.cols(), a.rows(), b.rows(), b.cols(), c);
        if (c.storedEntries() == 0 || a.storedEntries() == 0) {
            return;
        }
        if (a instanceof SparseMatrix sparse) {
            Elementwise.add(alpha, SparseProducts.transposeTimes(sparse, b), c);
        } else if (b.cols() <= ThinProducts.MOST_COLUMNS) {
            Elementwise.add(alpha, ThinProducts.transposeTimes((Matrix) a, b), c);
        } else {
            TiledProduct.add(alpha, (Matrix) a, true, b, false, c);
        }
    }

    /** C += alpha A B'. */
    public static void addTimesTranspose(double alpha, Matrix a, Matrix b, Matrix c) {
        requireShapes(a.rows(), a.cols(), b.cols(), b.rows(), c);
        if (c.storedEntries() == 0) {
            return;
        }
        if (b.rows() <= ThinProducts.MOST_COLUMNS) {
            ThinProducts.addTimesTranspose(alpha, a, b, c);
        } else {
            TiledProduct.add(alpha, a, false, b, true, c);
        }
    }

    /** A B as a new matrix. */
    public static Matrix times(StoredMatrix a, Matrix b) {
        Matrix c = Matrix.zeros(a.rows(), b.cols());
        add(1, a, b, c);
        return c;
    }

    /** Overwrites the first columns of A with A B, a slab of rows at a time, so that a tall A needs no twin. */
    public static void timesInPlace(Matrix a, Matrix b) {
        int slabRows = 512;
        Parallel.forRanges((a.rows() + slabRows - 1) / slabRows, slabRows * (8 + b.storedEntries() / 4), (from, to) -> {
            Matrix buffer = Matrix.zeros(Math.min(slabRows, a.rows()), b.cols());
            for (int slab = from; slab < to; slab++) {
                Matrix rows = a.rowRange(slab * slabRows, (int) Math.min(a.rows(), (slab + 1L) * slabRows));
                Matrix product = buffer.rowRange(0, rows.rows());
                product.fill(0);
                add(1, rows, b, product);
                product.copyTo(rows.columnRange(0, b.cols()));
            }
        });
    }

    /** Overwrites the first rows of B with A B, a slab of columns at a time. */
    public static void leftTimesInPlace(Matrix a, Matrix b) {
        int slabCols = a.rows() <= ThinProducts.MOST_COLUMNS ? 4096 : 768;
        Parallel.forRanges((b.cols() - 1) / slabCols + 1, slabCols * (2 + a.storedEntries() / 2), (from, to) -> {
            Matrix buffer = Matrix.zeros(a.rows(), Math.min(slabCols, b.cols()));
            for (int slab = from; slab < to; slab++) {
                Matrix cols = b.columnRange(slab * slabCols, (int) Math.min(b.cols(), (slab + 1L) * slabCols));
                Matrix product = buffer.columnRange(0, cols.cols());
                product.fill(0);
                add(1, a, cols, product);
                product.copyTo(cols.rowRange(0, a.rows()));
            }
        });
    }

    /** A B' as a new matrix. */
    public static Matrix timesTranspose(Matrix a, Matrix b) {
        Matrix c = Matrix.zeros(a.rows(), b.rows());
        addTimesTranspose(1, a, b, c);
        return c;
    }

    /** A' B as a new matrix. */
    public static Matrix transposeTimes(StoredMatrix a, Matrix b) {
        Matrix c = Matrix.zeros(a.cols(), b.cols());
        addTransposed(1, a, b, c);
        return c;
    }

    /**
     * Replaces R by R - A X and returns A' times the new R, reading A from memory once. With R = b that is the
     * residual and A'(b - Ax); with R = 0 it is -A'(Ax).
     */
    public static Matrix residual(StoredMatrix a, Matrix x, Matrix r) {
        requireShapes(a.rows(), a.cols(), x.rows(), x.cols(), r);
        if (r.storedEntries() == 0 || a.storedEntries() == 0) {
            return Matrix.zeros(a.cols(), r.cols());
        }
        if (a instanceof SparseMatrix sparse) {
            return SparseProducts.residual(sparse, x, r);
        }
        if (x.cols() <= ThinProducts.MOST_COLUMNS) {
            return ThinProducts.residual((Matrix) a, x, r);
        }
        // With this many columns the arithmetic, not the second reading of A, sets the time.
        add(-1, a, x, r);
        return transposeTimes(a, r);
    }

    private static void requireShapes(int rows, int inner, int otherInner, int cols, Matrix c) {
        if (inner != otherInner || rows != c.rows() || cols != c.cols()) {
            throw new IllegalArgumentException("the product of " + rows + " x " + inner + " and " + otherInner + " x "
                    + cols + " does not fit " + c.shape());
        }
    }
}
