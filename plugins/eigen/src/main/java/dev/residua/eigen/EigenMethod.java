package dev.residua.eigen;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.numerics.Subspace;
import dev.residua.problems.Eigenproblem;
import dev.residua.problems.Spectrum;
import java.util.function.BiFunction;

/**
 * Runs an engine on an eigenproblem and judges what it found by a fresh product.
 *
 * @param engine made for each problem, because a preconditioner belongs to its matrix
 */
record EigenMethod(BiFunction<Eigenproblem, Run, Engine> engine) implements Method<Eigenproblem, Eigenproblem.Pairs> {
    static EigenMethod of(Engine engine) {
        return new EigenMethod((problem, run) -> engine);
    }

    /** Sketch-and-solve: the leading pairs in the span of a Nystrom approximation's vectors, uncorrected. */
    static EigenMethod nystrom(Nystrom.Builder builder) {
        return of((spectrum, rank, run) -> {
            Matrix vectors = builder.approximate(spectrum, rank, run).vectors().columnRange(0, rank);
            Spectrum.Ritz ritz = spectrum.measure(vectors, rank);
            Nystrom.requireSemidefinite(spectrum);
            return new Subspace(ritz.vectors(), Stop.APPROXIMATE);
        });
    }

    @Override
    public Result<Eigenproblem.Pairs> solve(Eigenproblem problem, Run run) {
        Spectrum.View view = Spectrum.of(problem, run);
        Subspace found = engine.apply(problem, run).find(view.spectrum(), problem.rank(), run);
        Spectrum.Ritz ritz = view.spectrum().measure(found.vectors(), problem.rank());
        Stop stop = status(found.stop(), ritz.error(), view.spectrum().tolerance());
        return run.result(view.answer().apply(ritz), stop, run.firstError().orElse(ritz.error()), ritz.error());
    }

    /** The measured error has the last word. An engine that only believes itself converged has met rounding or noise. */
    static Stop status(Stop claimed, double error, double tolerance) {
        if (!Double.isFinite(error)) {
            return Stop.NOT_FINITE;
        }
        if (claimed != Stop.APPROXIMATE && error <= tolerance) {
            return Stop.CONVERGED;
        }
        return claimed == Stop.CONVERGED ? Stop.STAGNATED : claimed;
    }
}
