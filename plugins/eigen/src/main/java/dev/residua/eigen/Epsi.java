package dev.residua.eigen;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Run;
import dev.residua.numerics.Subspace;
import dev.residua.problems.Spectrum;
import java.util.function.Function;

/**
 * A Nystrom approximation corrected by {@link EpsiStep}, one pass a sweep. The residual falls by about e / (e + gap) a
 * sweep, where e is the approximation's error, so it needs few passes on a decaying spectrum and many on a flat one.
 *
 * @param lazy whether vectors are corrected one after another, as a single vector always is
 */
record Epsi(Nystrom.Builder builder, boolean lazy, int sweeps) implements Engine {
    @Override
    public Subspace find(Spectrum spectrum, int rank, Run run) {
        Nystrom approximation = builder.approximate(spectrum, rank, run);
        return correct(
                spectrum, EpsiStep.of(approximation), approximation.vectors().columnRange(0, rank), run);
    }

    Subspace correct(Spectrum spectrum, EpsiStep step, Matrix start, Run run) {
        Function<Spectrum.Ritz, Matrix> sweep = ritz -> {
            Nystrom.requireSemidefinite(spectrum);
            Key key = run.key().child(run.passes());
            return lazy || start.cols() == 1 ? step.lazy(ritz, key) : step.block(ritz, key);
        };
        Subspace found = Engine.sweep(spectrum, start.cols(), start, sweeps, sweep, run);
        Nystrom.requireSemidefinite(spectrum);
        return found;
    }
}
