package dev.residua.leastsquares;

import dev.residua.api.Memory;
import dev.residua.api.Method;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import java.util.Optional;

/**
 * Cholesky of A'A with no correction: m n^2 operations, and an error that grows with the square of the condition
 * number. It breaks down where that square reaches the inverse of the roundoff.
 */
record NormalEquations() implements Method<LeastSquares, Fit> {
    private static final double FEW_DIGITS = 1e-4;

    @Override
    public Result<Fit> solve(LeastSquares problem, Run run) {
        return Attempt.solve(problem, run, design -> {
            Optional<Model> model = new GramSolver(false).approximate(design, run);
            if (model.isEmpty()) {
                run.warn("A'A is singular to working precision; methods auto and qr do not need it to be regular");
                return Attempt.breakdown(design);
            }
            if (model.get().distortion() > FEW_DIGITS) {
                run.warn("A'A is so ill-conditioned that the coefficients may have fewer than four correct digits");
            }
            return new Correction(design, model.get(), 0, run).uncorrected();
        });
    }
}
