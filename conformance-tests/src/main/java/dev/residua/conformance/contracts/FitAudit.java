package dev.residua.conformance.contracts;

import static dev.residua.conformance.Expect.require;
import static dev.residua.conformance.Expect.requireClose;

import dev.residua.api.Matrix;
import dev.residua.api.Result;
import dev.residua.api.Stop;
import dev.residua.problems.Fit;
import java.util.List;
import java.util.OptionalDouble;

/** Holds what a least-squares method reported against what the kit recomputes. */
final class FitAudit {
    /** By how much a reported error may fall short: an estimate from a sketch, with scaled columns, loses less. */
    private static final double ESTIMATE_FACTOR = 10;

    /** The backward error that counts as rounding level: 4 sqrt(rows x columns) roundings on the kit's problems. */
    static final double ROUNDING_LEVEL = 1e-13;

    /** Below this, errors are lost in the rounding of the kit's own residual. */
    private static final double MEASURABLE = 1e-14;

    /** An approximate answer may have this multiple of the least residual. Ignoring a feature costs 3 or more. */
    private static final double APPROXIMATE_RESIDUAL = 2;

    /** A residual norm that comes from a Gram matrix keeps half of the digits. */
    private static final double HALF_PRECISION = 1e-7;

    private static final double WELL_CONDITIONED = 1e3;

    private final String what;
    private final Regression problem;
    private final Result<Fit> result;
    private final Reference reference;
    private final Matrix x;

    FitAudit(String what, Regression problem, Result<Fit> result) {
        this.what = what;
        this.problem = problem;
        this.result = result;
        this.reference = new Reference(problem);
        this.x = result.bestEffort().coefficients();
    }

    Stop stop() {
        return result.stop();
    }

    double backwardError() {
        return reference.backwardError(x);
    }

    /** Requires that all that is claimed is true, whether or not the solve succeeded. */
    void requireHonest(OptionalDouble tolerance) {
        require(
                x.rows() == problem.unknowns() && x.cols() == problem.b().cols(),
                "%s: the coefficients are %s, not %d x %d",
                what,
                x.shape(),
                problem.unknowns(),
                problem.b().cols());
        require(result.bestEffort().hasIntercept() == problem.intercept(), "%s: hasIntercept is wrong", what);
        if (!stop().isSuccess()) {
            return;
        }
        require(Dense.isFinite(x), "%s: %s with NaN or infinity in the answer", what, stop().label());
        double real = backwardError();
        if (stop() == Stop.CONVERGED) {
            double allowed =
                    tolerance.isPresent() ? ESTIMATE_FACTOR * tolerance.getAsDouble() + MEASURABLE : ROUNDING_LEVEL;
            require(real <= allowed, "%s: converged, but the backward error is %.2g, above %.2g", what, real, allowed);
            require(
                    result.error() <= tolerance.orElse(ROUNDING_LEVEL),
                    "%s: converged with a reported error of %.2g, above the tolerance",
                    what,
                    result.error());
        }
        require(
                real <= ESTIMATE_FACTOR * result.error() + MEASURABLE,
                "%s: the reported error is %.2g, but the backward error is %.2g",
                what,
                result.error(),
                real);
        requireResidualNorms();
        if (stop() == Stop.CONVERGED && tolerance.isEmpty() && reference.condition() <= WELL_CONDITIONED) {
            requireLeastNormAndRank();
        }
    }

    private void requireResidualNorms() {
        List<Double> norms = result.bestEffort().residualNorms();
        require(norms.size() == x.cols(), "%s: %d residual norms for %d targets", what, norms.size(), x.cols());
        for (int target = 0; target < x.cols(); target++) {
            double real = reference.residualNorm(x, target);
            require(
                    Math.abs(norms.get(target) - real) <= HALF_PRECISION * reference.magnitude(x, target),
                    "%s: the residual norm is reported as %.9g, but is %.9g",
                    what,
                    norms.get(target),
                    real);
        }
    }

    private void requireLeastNormAndRank() {
        Matrix expected = reference.solution();
        for (int target = 0; target < x.cols(); target++) {
            Matrix wanted = expected.columnRange(target, target + 1);
            // The forward error is at most the backward error times the squared condition number.
            requireClose(
                    wanted,
                    x.columnRange(target, target + 1),
                    ROUNDING_LEVEL * WELL_CONDITIONED * WELL_CONDITIONED,
                    what + ", against the answer of least norm");
        }
        int rank = result.bestEffort().rank().orElse(reference.rank());
        require(rank == reference.rank(), "%s: the rank is reported as %d, but is %d", what, rank, reference.rank());
    }

    /** Requires an honest answer to this very problem, if the solve claims success. */
    void requireFaithful() {
        requireHonest(OptionalDouble.empty());
        Matrix best = reference.solution();
        for (int target = 0; stop().isSuccess() && target < x.cols(); target++) {
            double least = reference.objective(best, target);
            double reached = reference.objective(x, target);
            require(
                    reached <= APPROXIMATE_RESIDUAL * least,
                    "%s: the residual is %.3g where the least is %.3g",
                    what,
                    reached,
                    least);
        }
    }

    /** Requires a faithful success. */
    void requireSolved() {
        require(stop().isSuccess(), "%s: ended as %s at error %.2g", what, stop().label(), result.error());
        requireFaithful();
    }
}
