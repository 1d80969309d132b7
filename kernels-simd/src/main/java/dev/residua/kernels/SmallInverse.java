package dev.residua.kernels;

import java.util.Arrays;

/** The inverse of a matrix that fits the cache, by Gauss-Jordan elimination with partial pivoting: 2 n^3 operations. */
public final class SmallInverse {
    private SmallInverse() {}

    /**
     * Inverts n^2 consecutive entries in place, whether stored by rows or by columns. The matrix is balanced first, so
     * that the units of its rows and columns do not make it look singular. An exactly symmetric matrix stays so.
     *
     * @return false, with the entries spoilt, if a pivot is at rounding level or the inverse overflows
     */
    public static boolean invert(double[] a, int at, int n) {
        boolean symmetric = isSymmetric(a, at, n);
        double[] left = new double[n];
        double[] right = new double[n];
        balance(a, at, n, left, right);
        scale(a, at, n, left, right);
        if (!eliminate(a, at, n)) {
            return false;
        }
        scale(a, at, n, right, left);
        for (int i = 0; symmetric && i < n; i++) {
            for (int j = 0; j < i; j++) {
                double mean = 0.5 * a[at + i * n + j] + 0.5 * a[at + j * n + i];
                a[at + i * n + j] = mean;
                a[at + j * n + i] = mean;
            }
        }
        return Arrays.stream(a, at, at + n * n).allMatch(Double::isFinite);
    }

    private static boolean isSymmetric(double[] a, int at, int n) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < i; j++) {
                if (a[at + i * n + j] != a[at + j * n + i]) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Powers of two that bring near 1 the diagonal, then the largest entry of each row, then that of each column. */
    private static void balance(double[] a, int at, int n, double[] left, double[] right) {
        for (int i = 0; i < n; i++) {
            right[i] = reciprocalPower(Math.sqrt(Math.abs(a[at + i * n + i])));
        }
        double[] tallest = new double[n];
        for (int i = 0; i < n; i++) {
            double widest = 0;
            for (int j = 0; j < n; j++) {
                widest = Math.max(widest, Math.abs(a[at + i * n + j]) * right[j]);
            }
            left[i] = reciprocalPower(widest);
            for (int j = 0; j < n; j++) {
                tallest[j] = Math.max(tallest[j], Math.abs(a[at + i * n + j]) * left[i]);
            }
        }
        Arrays.setAll(right, j -> reciprocalPower(tallest[j]));
    }

    private static double reciprocalPower(double magnitude) {
        return magnitude == 0 ? 1 : Math.scalb(1.0, -Math.getExponent(magnitude));
    }

    private static void scale(double[] a, int at, int n, double[] left, double[] right) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                a[at + i * n + j] = a[at + i * n + j] * left[i] * right[j];
            }
        }
    }

    private static boolean eliminate(double[] a, int at, int n) {
        int[] pivots = new int[n];
        for (int k = 0; k < n; k++) {
            int best = k;
            for (int i = k + 1; i < n; i++) {
                best = Math.abs(a[at + i * n + k]) > Math.abs(a[at + best * n + k]) ? i : best;
            }
            pivots[k] = best;
            int row = at + k * n;
            swap(a, row, at + best * n, 1, n);
            double pivot = a[row + k];
            if (!(Math.abs(pivot) > 4 * n * Math.ulp(1.0))) {
                return false;
            }
            a[row + k] = 1;
            Loops.BEST.combine(1 / pivot, a, row, 0, a, row, n);
            for (int i = 0; i < n; i++) {
                double factor = a[at + i * n + k];
                if (i != k && factor != 0) {
                    // The entry is set afterwards, as a scalar store just before would stall the vector load.
                    Loops.BEST.axpy(-factor, a, row, a, at + i * n, n);
                    a[at + i * n + k] = -factor * a[row + k];
                }
            }
        }
        for (int k = n - 1; k >= 0; k--) {
            swap(a, at + k, at + pivots[k], n, n);
        }
        return true;
    }

    private static void swap(double[] a, int first, int second, int step, int count) {
        for (int k = 0; first != second && k < count * step; k += step) {
            double kept = a[first + k];
            a[first + k] = a[second + k];
            a[second + k] = kept;
        }
    }
}
