package dev.residua.pde;

import dev.residua.api.Approximator;
import dev.residua.api.Method;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.problems.PdeProblem;
import dev.residua.problems.PointValues;
import dev.residua.problems.Surrogate;
import java.util.Optional;

/** The template for a PDE: the problem's surrogate or a newly trained one, and then the correction. */
record Scasml(Approximator<PdeProblem, Surrogate> trainer, Correction correction)
        implements Method<PdeProblem, PointValues> {
    @Override
    public Result<PointValues> solve(PdeProblem problem, Run run) {
        Optional<Surrogate> surrogate;
        try {
            surrogate = Optional.of(
                    problem.surrogate().orElseGet(() -> trainer.approximate(problem, run.child("surrogate"))));
            DerivativeCheck.require(problem, surrogate.get(), run.key().child("check"));
        } catch (Walk.Endless endless) {
            return Correction.unfinished(problem, endless, run);
        }
        return correction.solve(problem, surrogate, run);
    }
}
