package dev.residua.leastsquares;

import dev.residua.problems.Corrector;
import dev.residua.api.Approximator;
import dev.residua.api.Method;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.problems.Design;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import java.util.Optional;

/**
 * The template with both stages fixed: one way to make a model, and one corrector. A wide design takes its model from
 * the transpose, and is then corrected by LSQR whatever the corrector, because only that keeps the work small.
 */
record Preset(Approximator<Design, Optional<Model>> solver, Corrector corrector, int rounds)
        implements Method<LeastSquares, Fit> {
    Preset(Approximator<Design, Optional<Model>> solver, Corrector corrector) {
        this(solver, corrector, Correction.USUAL_ROUNDS);
    }

    @Override
    public Result<Fit> solve(LeastSquares problem, Run run) {
        return Attempt.solve(problem, run, design -> solveWide(design, run).orElseGet(() -> solveTall(design, run)));
    }

    private Optional<Attempt> solveWide(Design design, Run run) {
        Optional<Attempt> attempt = WideSolver.of(design, run)
                .flatMap(wide -> solver.approximate(wide.transpose(), run).flatMap(wide::solve));
        attempt.ifPresent(solved -> run.detail("corrector", "lsqr, on a model of the transpose"));
        return attempt;
    }

    private Attempt solveTall(Design design, Run run) {
        return solver.approximate(design, run)
                .map(model -> new Correction(design, model, rounds, run).with(corrector))
                .orElseGet(() -> Sketching.breakdown(design, run));
    }
}
