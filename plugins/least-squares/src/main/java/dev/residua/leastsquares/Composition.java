package dev.residua.leastsquares;

import java.util.Arrays;
import dev.residua.problems.Approximation;
import dev.residua.api.Approximator;
import dev.residua.problems.Corrector;
import dev.residua.problems.Design;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import dev.residua.api.Method;
import java.util.Optional;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Sketch;

/**
 * The template with any approximate solver and any corrector. Neither is trusted to judge the answer: the factor of a
 * separate sketch measures the error, decides the rank and removes null vectors. That costs a pass and 8 n^3 operations
 * more than a {@link Preset} of the same stages, and gives all pairs one yardstick.
 *
 * @param rounds 0 for the approximate solver's own answer
 */
record Composition(Approximator<Design, Optional<Approximation>> solver, Corrector corrector, Sketching gauge, int rounds)
        implements Method<LeastSquares, Fit> {
    /** With this many rows for each column, the gauge's estimate of the error is within a factor of about two. */
    private static final int GAUGE_FACTOR = 4;

    private static final double SINGULAR_REDUCTION = 1e-6;

    Composition(Approximator<Design, Optional<Approximation>> solver, Corrector corrector, Sketch gauge, int rounds) {
        this(solver, corrector, new Sketching(gauge, GAUGE_FACTOR, Optional.empty()), rounds);
    }

    @Override
    public Result<Fit> solve(LeastSquares problem, Run run) {
        return Attempt.solve(problem, run, design -> gauge.model(design, run)
                .map(yardstick -> solve(design, yardstick, run))
                .orElseGet(() -> Sketching.breakdown(design, run)));
    }

    private Attempt solve(Design design, Model yardstick, Run run) {
        Optional<Approximation> found = solver.approximate(design, run.child("solver"));
        if (found.isEmpty()) {
            run.warn("the approximate solver found its own model of A unsound; the solver qr takes any A");
            return Attempt.breakdown(design);
        }
        Approximation approximation = found.get();
        Factor factor = yardstick.factor();
        Correction correction = new Correction(
                design, new Model(factor, factor.project(approximation.start()), yardstick.distortion()), rounds, run);
        return rounds == 0 ? correction.uncorrected() : correction.with(using(approximation, factor));
    }

    /** The corrector on the solver's approximation in place of the gauge's, kept to the row space. */
    private Corrector using(Approximation approximation, Factor factor) {
        if (approximation.preconditioner().cols() <= factor.rank()) {
            return (design, unused, x, gradient, reductions, run) ->
                    factor.project(corrector.step(design, approximation, x, gradient, reductions, run));
        }
        // C P is singular. Rounding leaves a part of the gradient that no step can remove, and an iteration that tried
        // would run away along the null vectors.
        Corrector modest = stoppingAt(SINGULAR_REDUCTION, corrector);
        return (design, unused, x, gradient, reductions, run) ->
                factor.project(modest.step(design, approximation, x, factor.project(gradient), reductions, run));
    }

    /** A corrector that is never asked to reduce the error by more than a factor. */
    static Corrector stoppingAt(double least, Corrector corrector) {
        return (design, model, x, gradient, reductions, run) -> corrector.step(
                design, model, x, gradient, Arrays.stream(reductions).map(wanted -> Math.max(least, wanted)).toArray(), run);
    }
}
