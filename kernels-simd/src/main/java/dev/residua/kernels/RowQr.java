package dev.residua.kernels;

import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.RowBlock;
import dev.residua.api.RowTask;
import dev.residua.api.StoredMatrix;

/**
 * Householder QR in one pass over the rows, keeping only R.
 *
 * <p>Slabs of rows that fit the cache are folded into a triangle one after another, and threads' triangles into each
 * other (Demmel, Grigori, Hoemmen and Langou, "Communication-optimal parallel and sequential QR and LU factorizations",
 * 2012). It is backward stable column by column, costs 2 m n^2 operations, and never writes to its input. Squares of
 * entries must not overflow.
 */
public final class RowQr {
    private static final int MOST_CHUNKS = 16;

    /** A thread's own triangle pays once it has this many rows for each column. */
    private static final int ROWS_PER_COLUMN = 6;

    private RowQr() {}

    /** [R Q'B] for a matrix [A B] whose first {@code pivots} columns are A. R has zeros below its diagonal. */
    public static Matrix of(StoredMatrix matrix, int pivots) {
        Matrix triangle = Matrix.zeros(pivots, matrix.cols());
        add(matrix, triangle);
        return triangle;
    }

    /** A task that sums to [R Q'B], where [A B] has {@code cols} columns and the first {@code pivots} are factored. */
    public static RowTask<Matrix> task(int pivots, int cols) {
        return RowTask.of(() -> Matrix.zeros(pivots, cols), RowQr::add, RowQr::add);
    }

    /** Updates a triangle to that of itself stacked on more rows. Leading zero columns of a slab cost nothing. */
    public static void add(StoredMatrix rows, Matrix triangle) {
        add(new RowBlock(0, rows, Matrix.zeros(rows.rows(), 0)), triangle);
    }

    private static void add(RowBlock block, Matrix triangle) {
        int pivots = triangle.rows();
        if (block.cols() != triangle.cols() || pivots > triangle.cols()) {
            throw new IllegalArgumentException(
                    block.cols() + " columns do not fit a " + triangle.shape() + " triangle");
        }
        if (pivots == 0 || block.rows() == 0) {
            return;
        }
        int most = (int) Math.min(
                Math.min(MOST_CHUNKS, 2 + (1 << 22) / triangle.storedEntries()),
                block.rows() / Math.max(256, (long) ROWS_PER_COLUMN * pivots));
        int chunks = Parallel.pieces(block.rows() * (64.0 + pivots) * block.cols() / 4, most);
        Matrix[] triangles = new Matrix[chunks];
        Parallel.forEach(chunks, c -> {
            triangles[c] = c == 0 ? triangle : Matrix.zeros(pivots, triangle.cols());
            RowBlock rows = block.rowRange(
                    Parallel.boundary(block.rows(), chunks, c), Parallel.boundary(block.rows(), chunks, c + 1));
            new QrSlab(triangles[c], rows.rows()).addAll(rows);
        });
        if (chunks > 1) {
            QrSlab merger = new QrSlab(triangle, pivots);
            for (int c = 1; c < chunks; c++) {
                merger.addAll(new RowBlock(0, triangles[c], Matrix.zeros(pivots, 0)));
            }
        }
    }
}
