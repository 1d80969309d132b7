package dev.residua.numerics;

import java.util.Arrays;

/** The entries of a growing bidiagonal matrix, diagonal and off-diagonal in turn, and its extreme singular values. */
final class Bidiagonal {
    /** Halving the exponent's range this often leaves three digits. */
    private static final int BISECTIONS = 16;

    private double[] entries = new double[16];
    private int count;

    void append(double entry) {
        if (count == entries.length) {
            entries = Arrays.copyOf(entries, 2 * count);
        }
        entries[count++] = entry;
    }

    double largest() {
        return singularValue((count + 1) / 2);
    }

    double smallest() {
        return singularValue(1);
    }

    /** Bisection on the tridiagonal form with a zero diagonal, which keeps small values' relative accuracy. */
    private double singularValue(int ascendingIndex) {
        double scale = 0;
        for (int i = 0; i < count; i++) {
            scale = Math.max(scale, entries[i]);
        }
        if (scale == 0 || !Double.isFinite(scale)) {
            return scale;
        }
        int notPositive = count + 1 - (count + 1) / 2;
        double low = 1e-20;
        double high = 2;
        for (int step = 0; step < BISECTIONS; step++) {
            double middle = Math.sqrt(low * high);
            if (eigenvaluesBelow(middle, scale) - notPositive >= ascendingIndex) {
                high = middle;
            } else {
                low = middle;
            }
        }
        return scale * Math.sqrt(low * high);
    }

    private int eigenvaluesBelow(double shift, double scale) {
        double pivot = -shift;
        int below = 1;
        for (int i = 0; i < count; i++) {
            double entry = entries[i] / scale;
            pivot = -shift - entry * entry / (pivot == 0 ? Double.MIN_NORMAL : pivot);
            below += pivot < 0 ? 1 : 0;
        }
        return below;
    }
}
