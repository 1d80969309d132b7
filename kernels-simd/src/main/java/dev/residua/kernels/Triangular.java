package dev.residua.kernels;

import dev.residua.api.Matrix;

/** Solves with an upper triangular R, by halving it until the work is in products. R's lower part is never read. */
public final class Triangular {
    private static final int BASE = 16;

    private Triangular() {}

    /** Overwrites B with R^-1 B, in n^2 operations a column. A zero on the diagonal gives infinities or NaN. */
    public static void solve(Matrix r, Matrix b) {
        solve(r, false, b);
    }

    /** Overwrites B with R^-T B. */
    public static void solveTransposed(Matrix r, Matrix b) {
        solve(r, true, b);
    }

    private static void solve(Matrix r, boolean transposed, Matrix b) {
        int n = r.rows();
        if (r.cols() != n || b.rows() != n) {
            throw new IllegalArgumentException("cannot solve " + r.shape() + " against " + b.shape());
        }
        if (n > 0 && n <= 16 * BASE && b.cols() == 1 && b.isContiguous()) {
            solveVector(r, transposed, b.array(0), b.offset(0));
        } else if (n <= BASE) {
            substitute(r, transposed, b);
        } else {
            int half = Gram.roundUp(n / 2, 8);
            Matrix corner = r.block(0, half, half, n - half);
            if (transposed) {
                solve(r.block(0, 0, half, half), true, b.rowRange(0, half));
                Products.addTransposed(-1, corner, b.rowRange(0, half), b.rowRange(half, n));
                solve(r.block(half, half, n - half, n - half), true, b.rowRange(half, n));
            } else {
                solve(r.block(half, half, n - half, n - half), false, b.rowRange(half, n));
                Products.add(-1, corner, b.rowRange(half, n), b.rowRange(0, half));
                solve(r.block(0, 0, half, half), false, b.rowRange(0, half));
            }
        }
    }

    private static void solveVector(Matrix r, boolean transposed, double[] x, int at) {
        int n = r.rows();
        for (int step = 0; step < n; step++) {
            int i = transposed ? step : n - 1 - step;
            double[] row = r.array(i);
            int diagonal = r.offset(i) + i;
            if (transposed) {
                x[at + i] /= row[diagonal];
                Loops.BEST.axpy(-x[at + i], row, diagonal + 1, x, at + i + 1, n - i - 1);
            } else {
                x[at + i] = (x[at + i] - Loops.BEST.dot(row, diagonal + 1, x, at + i + 1, n - i - 1)) / row[diagonal];
            }
        }
    }

    private static void substitute(Matrix r, boolean transposed, Matrix b) {
        int n = r.rows();
        for (int step = 0; step < n; step++) {
            int i = transposed ? step : n - 1 - step;
            double[] row = b.array(i);
            int at = b.offset(i);
            for (int done = 0; done < step; done++) {
                int k = transposed ? done : n - 1 - done;
                Loops.BEST.axpy(-(transposed ? r.get(k, i) : r.get(i, k)), b.array(k), b.offset(k), row, at, b.cols());
            }
            Loops.BEST.combine(1 / r.get(i, i), row, at, 0, row, at, b.cols());
        }
    }
}
