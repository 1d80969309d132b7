package dev.residua.linearsystems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Preconditioner;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.problems.LinearSystem;
import java.util.Optional;

/** The solver and preconditioner that the caller chose, with no second try. */
record NamedMethod(Krylov krylov, Preconditioner preconditioner, Optional<Integer> limit)
        implements Method<LinearSystem, Matrix> {
    NamedMethod {
        krylov.requireSuitable(preconditioner);
    }

    @Override
    public Result<Matrix> solve(LinearSystem problem, Run run) {
        krylov.requireSuitable(problem.a(), run);
        run.detail("solver", krylov.name());
        return new Attempt(
                        krylov,
                        preconditioner,
                        limit.orElse(Attempt.defaultLimit(problem.a().rows())))
                .run(problem, run)
                .result(run);
    }
}
