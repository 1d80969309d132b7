package dev.residua.conformance.contracts;

import dev.residua.api.Matrix;
import java.util.Arrays;

/**
 * Singular values and right vectors by one-sided Jacobi rotations (Hestenes, 1958): slow, short and accurate even in
 * the small values.
 *
 * @param values one for each column, in no order
 * @param vectors V, whose columns go with the values
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
record JacobiSvd(double[] values, Matrix vectors) {
    private static final int MOST_SWEEPS = 40;
    private static final double ORTHOGONAL = 1e-15;

    /** Columns shorter than this, in a matrix of norm 1, are rounding errors that no rotation can make orthogonal. */
    private static final double NEGLIGIBLE = 1e-20;

    static JacobiSvd of(Matrix a) {
        double norm = Dense.norm(a);
        double[][] w = Dense.columns(norm == 0 ? a : Dense.scaled(1 / norm, a));
        double[][] v = Matrix.identity(a.cols()).toRows();
        boolean rotated = true;
        for (int sweep = 0; rotated && sweep < MOST_SWEEPS; sweep++) {
            rotated = false;
            for (int p = 0; p < w.length; p++) {
                for (int q = p + 1; q < w.length; q++) {
                    rotated |= orthogonalise(w, v, p, q);
                }
            }
        }
        double[] values = Arrays.stream(w)
                .mapToDouble(column -> norm * Math.sqrt(Dense.dot(column, column)))
                .toArray();
        return new JacobiSvd(values, Matrix.ofRows(v).transposed());
    }

    private static boolean orthogonalise(double[][] w, double[][] v, int p, int q) {
        double first = Dense.dot(w[p], w[p]);
        double second = Dense.dot(w[q], w[q]);
        double overlap = Dense.dot(w[p], w[q]);
        if (!(Math.abs(overlap) > ORTHOGONAL * Math.sqrt(first * second))
                || Math.min(first, second) < NEGLIGIBLE * NEGLIGIBLE) {
            return false;
        }
        double zeta = (second - first) / (2 * overlap);
        double tangent = Math.copySign(1, zeta) / (Math.abs(zeta) + Math.hypot(1, zeta));
        double cosine = 1 / Math.hypot(1, tangent);
        rotate(w[p], w[q], cosine, cosine * tangent);
        rotate(v[p], v[q], cosine, cosine * tangent);
        return true;
    }

    private static void rotate(double[] x, double[] y, double cosine, double sine) {
        for (int i = 0; i < x.length; i++) {
            double before = x[i];
            x[i] = cosine * before - sine * y[i];
            y[i] = sine * before + cosine * y[i];
        }
    }

    double largest() {
        return Arrays.stream(values).max().orElseThrow();
    }

    double smallest() {
        return Arrays.stream(values).min().orElseThrow();
    }

    double condition() {
        return largest() / smallest();
    }
}
