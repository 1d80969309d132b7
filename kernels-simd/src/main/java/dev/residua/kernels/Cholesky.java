package dev.residua.kernels;

import dev.residua.api.Matrix;
import java.util.Arrays;
import java.util.Optional;

/** The factorisation G = R'R of a symmetric positive definite matrix, in n^3 / 3 operations, mostly in products. */
public final class Cholesky {
    private static final int BASE = 64;

    private Cholesky() {}

    /**
     * Factors in place, reading only the upper triangle.
     *
     * @return the same matrix, now R with zeros below the diagonal; empty, with the matrix spoilt, if a pivot is not
     *     positive
     */
    public static Optional<Matrix> factorInPlace(Matrix g) {
        if (g.rows() != g.cols()) {
            throw new IllegalArgumentException("cannot factor a " + g.shape() + " matrix");
        }
        if (!factor(g)) {
            return Optional.empty();
        }
        for (int i = 1; i < g.rows(); i++) {
            Arrays.fill(g.array(i), g.offset(i), g.offset(i) + i, 0);
        }
        return Optional.of(g);
    }

    private static boolean factor(Matrix g) {
        int n = g.rows();
        if (n <= BASE) {
            return factorByRows(g);
        }
        int half = Gram.roundUp(n / 2, 8);
        Matrix leading = g.block(0, 0, half, half);
        Matrix corner = g.block(0, half, half, n - half);
        Matrix trailing = g.block(half, half, n - half, n - half);
        if (!factor(leading)) {
            return false;
        }
        Triangular.solveTransposed(leading, corner);
        subtractGram(corner, trailing);
        return factor(trailing);
    }

    /** The upper triangle of G loses A'A. */
    private static void subtractGram(Matrix a, Matrix g) {
        int n = g.rows();
        if (n <= 2 * BASE) {
            Products.addTransposed(-1, a, a, g);
            return;
        }
        int half = Gram.roundUp(n / 2, 24);
        subtractGram(a.columnRange(0, half), g.block(0, 0, half, half));
        Products.addTransposed(-1, a.columnRange(0, half), a.columnRange(half, n), g.block(0, half, half, n - half));
        subtractGram(a.columnRange(half, n), g.block(half, half, n - half, n - half));
    }

    private static boolean factorByRows(Matrix g) {
        int n = g.rows();
        for (int i = 0; i < n; i++) {
            double[] row = g.array(i);
            int at = g.offset(i) + i;
            for (int k = 0; k < i; k++) {
                Loops.BEST.axpy(-g.get(k, i), g.array(k), g.offset(k) + i, row, at, n - i);
            }
            if (!(row[at] > 0 && row[at] < Double.POSITIVE_INFINITY)) {
                return false;
            }
            Loops.BEST.combine(1 / Math.sqrt(row[at]), row, at, 0, row, at, n - i);
        }
        return true;
    }
}
