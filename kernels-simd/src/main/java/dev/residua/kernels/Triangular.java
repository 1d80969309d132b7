package dev.residua.kernels;

import dev.residua.api.Matrix;
import dev.residua.api.Parallel;

/** Solves with a triangle, by halving it until the work is in products. The rest of its matrix is never read. */
public final class Triangular {
    private static final int BASE = 24;

    /** Columns of B that one thread takes through the whole triangle, so that threads meet only at the end. */
    private static final int SLAB = 192;

    private enum Part {
        UPPER,
        UPPER_TRANSPOSED,
        /** With ones in place of the diagonal. */
        LOWER
    }

    private Triangular() {}

    /** Overwrites B with R^-1 B for the upper triangle R, in n^2 operations a column. A zero on the diagonal gives infinities or NaN. */
    public static void solve(Matrix r, Matrix b) {
        inSlabs(r, Part.UPPER, b);
    }

    /** Overwrites B with R^-T B. */
    public static void solveTransposed(Matrix r, Matrix b) {
        inSlabs(r, Part.UPPER_TRANSPOSED, b);
    }

    /** Overwrites B with L^-1 B, where L is the part below the diagonal plus the identity. */
    static void solveLower(Matrix l, Matrix b) {
        inSlabs(l, Part.LOWER, b);
    }

    /** The diagonal of (R'R)^-1, in n^3 / 3 operations and with no second square matrix. */
    public static double[] inverseDiagonal(Matrix r) {
        int n = r.rows();
        int width = SLAB / 2;
        double[] diagonal = new double[n];
        Parallel.forEach((n + width - 1) / width, slab -> {
            // These columns of R^-T are zero above the diagonal.
            int first = slab * width;
            Matrix columns = Matrix.zeros(n - first, Math.min(width, n - first));
            for (int j = 0; j < columns.cols(); j++) {
                columns.set(j, j, 1);
            }
            solve(r.block(first, first, n - first, n - first), Part.UPPER_TRANSPOSED, columns);
            System.arraycopy(Elementwise.columnSquares(columns), 0, diagonal, first, columns.cols());
        });
        return diagonal;
    }

    private static void inSlabs(Matrix r, Part part, Matrix b) {
        if (r.cols() != r.rows() || b.rows() != r.rows()) {
            throw new IllegalArgumentException("cannot solve " + r.shape() + " against " + b.shape());
        }
        if (b.cols() < SLAB / 2 || r.rows() < BASE) {
            solve(r, part, b);
            return;
        }
        int slabs = 2 * ((b.cols() - 1) / (2 * SLAB) + 1);
        int width = Gram.roundUp((b.cols() - 1) / slabs + 1, TiledProduct.TILE_COLS);
        Parallel.forEach((b.cols() - 1) / width + 1, slab -> {
            Matrix columns = b.columnRange(slab * width, Math.min(b.cols(), (slab + 1) * width));
            solve(r, part, columns);
        });
    }

    private static void solve(Matrix r, Part part, Matrix b) {
        int n = r.rows();
        if (n > 0 && n <= 256 && b.cols() == 1 && b.isContiguous()) {
            solveVector(r, part, b.array(0), b.offset(0));
        } else if (n <= BASE) {
            substitute(r, part, b);
        } else {
            int half = Gram.roundUp(n / 2, 8);
            Matrix top = b.rowRange(0, half);
            Matrix bottom = b.rowRange(half, n);
            Matrix leading = r.block(0, 0, half, half);
            Matrix trailing = r.block(half, half, n - half, n - half);
            if (part == Part.UPPER) {
                solve(trailing, part, bottom);
                Products.add(-1, r.block(0, half, half, n - half), bottom, top);
                solve(leading, part, top);
                return;
            }
            solve(leading, part, top);
            if (part == Part.LOWER) {
                Products.add(-1, r.block(half, 0, n - half, half), top, bottom);
            } else {
                Products.addTransposed(-1, r.block(0, half, half, n - half), top, bottom);
            }
            solve(trailing, part, bottom);
        }
    }

    private static void solveVector(Matrix r, Part part, double[] x, int at) {
        int n = r.rows();
        for (int step = 0; step < n; step++) {
            int i = part == Part.UPPER ? n - 1 - step : step;
            double[] row = r.array(i);
            int diagonal = r.offset(i) + i;
            if (part == Part.LOWER) {
                x[at + i] -= Loops.BEST.dot(row, r.offset(i), x, at, i);
            } else if (part == Part.UPPER_TRANSPOSED) {
                x[at + i] /= row[diagonal];
                Loops.BEST.axpy(-x[at + i], row, diagonal + 1, x, at + i + 1, n - i - 1);
            } else {
                x[at + i] = (x[at + i] - Loops.BEST.dot(row, diagonal + 1, x, at + i + 1, n - i - 1)) / row[diagonal];
            }
        }
    }

    private static void substitute(Matrix r, Part part, Matrix b) {
        int n = r.rows();
        int[] rows = new int[4];
        double[] factors = new double[4];
        for (int step = 0; step < n; step++) {
            int i = part == Part.UPPER ? n - 1 - step : step;
            int first = part == Part.UPPER ? i + 1 : 0;
            for (int done = 0; done < step; done += 4) {
                int count = Math.min(4, step - done);
                ThinProducts.choose(rows, first + done, 1);
                for (int k = 0; k < count; k++) {
                    factors[k] = -(part == Part.UPPER_TRANSPOSED ? r.get(rows[k], i) : r.get(i, rows[k]));
                }
                ThinProducts.addRows(factors, b, rows, count, b, i);
            }
            if (part != Part.LOWER) {
                Loops.BEST.combine(1 / r.get(i, i), b.array(i), b.offset(i), 0, b.array(i), b.offset(i), b.cols());
            }
        }
    }
}
