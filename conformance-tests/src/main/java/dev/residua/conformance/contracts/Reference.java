package dev.residua.conformance.contracts;

import dev.residua.api.Matrix;
import java.util.Arrays;

/** The truth about a {@link Regression}, from its explicit matrix and the kit's own singular values. */
final class Reference {
    /** The kit's rank-deficient matrices have nothing between rounding level and this share of their norm. */
    private static final double RANK_CUTOFF = 1e-13;

    private final int dataRows;
    private final double scale;
    /** Scaled to norm 1, as b is by the same factor, so that no product overflows. */
    private final Matrix a;

    private final Matrix b;
    private final JacobiSvd svd;

    Reference(Regression problem) {
        Matrix explicit = problem.explicitMatrix();
        double norm = Dense.norm(explicit);
        dataRows = problem.a().rows();
        scale = norm == 0 ? 1 : norm;
        a = Dense.scaled(1 / scale, explicit);
        b = Dense.scaled(1 / scale, problem.explicitTargets());
        svd = JacobiSvd.of(a);
    }

    int rank() {
        return (int)
                Arrays.stream(svd.values()).filter(value -> value > RANK_CUTOFF).count();
    }

    /** The condition number on the range that is not null. */
    double condition() {
        return svd.largest()
                / Arrays.stream(svd.values())
                        .filter(value -> value > RANK_CUTOFF)
                        .min()
                        .orElse(1);
    }

    /** V (pseudo-inverse of the squared singular values) V', which is the pseudo-inverse of A'A. */
    private Matrix inverseGram() {
        double[] values = svd.values();
        Matrix root = Dense.of(
                values.length,
                values.length,
                (k, j) -> values[k] > RANK_CUTOFF ? svd.vectors().get(j, k) / values[k] : 0);
        return Dense.transposeTimes(root, root);
    }

    /** The answer of least norm, by semi-normal equations and one correction. For well-conditioned problems only. */
    Matrix solution() {
        Matrix inverse = inverseGram();
        Matrix x = Dense.times(inverse, Dense.transposeTimes(a, b));
        return Dense.plus(x, 1, Dense.times(inverse, Dense.transposeTimes(a, residual(x))));
    }

    /** The classical standard errors of an unweighted problem with one target. */
    Matrix standardErrors() {
        Matrix inverse = inverseGram();
        double deviation = Dense.norm(residual(solution())) / Math.sqrt(dataRows - a.cols());
        return Dense.of(a.cols(), 1, (i, j) -> deviation * Math.sqrt(inverse.get(i, i)));
    }

    private Matrix residual(Matrix x) {
        return Dense.plus(b, -1, Dense.times(a, x));
    }

    /** The square root of one target's objective, penalty included. */
    double objective(Matrix x, int target) {
        return scale * Dense.norm(residual(x).columnRange(target, target + 1));
    }

    /** One target's weighted residual norm, without the penalty. */
    double residualNorm(Matrix x, int target) {
        return scale * Dense.norm(residual(x).block(0, target, dataRows, 1));
    }

    /** |A| |x| + |b| for one target: what the rounding of a residual is relative to. */
    double magnitude(Matrix x, int target) {
        return scale * (Dense.norm(x.columnRange(target, target + 1)) + Dense.norm(b.columnRange(target, target + 1)));
    }

    /**
     * The worst target's normwise backward error over |A|, with b perturbed in proportion. This is the estimate of
     * Karlson and Walden (1997) from exact singular values, which is within a factor sqrt(2) of the true value.
     */
    double backwardError(Matrix x) {
        Matrix residuals = residual(x);
        double worst = 0;
        for (int target = 0; target < x.cols(); target++) {
            Matrix r = residuals.columnRange(target, target + 1);
            double size = Math.hypot(
                    Dense.norm(b.columnRange(target, target + 1)), Dense.norm(x.columnRange(target, target + 1)));
            double shift = Dense.norm(r) / size;
            if (size != 0 && shift != 0) {
                Matrix gradient =
                        Dense.transposeTimes(svd.vectors(), Dense.transposeTimes(a, Dense.scaled(1 / size, r)));
                worst = Math.max(
                        worst,
                        Dense.norm(Dense.of(
                                x.rows(), 1, (k, j) -> gradient.get(k, 0) / Math.hypot(svd.values()[k], shift))));
            }
        }
        return worst;
    }
}
