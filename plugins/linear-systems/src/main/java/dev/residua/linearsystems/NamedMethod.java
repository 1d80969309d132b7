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
        if (krylov.needsSymmetry() && !preconditioner.preservesSymmetry()) {
            throw new InputException(
                    krylov.name() + " needs a symmetric positive definite preconditioner, such as jacobi or ic;"
                            + " use gmres or bicgstab with this one");
        }
    }

    @Override
    public Result<Matrix> solve(LinearSystem problem, Run run) {
        if (krylov.needsSymmetry() && !Structure.isSymmetric(problem.a(), run)) {
            throw new InputException(
                    krylov.name() + " needs a symmetric matrix, and A is not; use auto, gmres or bicgstab");
        }
        run.detail("solver", krylov.name());
        return new Attempt(
                        krylov,
                        preconditioner,
                        limit.orElse(Attempt.defaultLimit(problem.a().rows())))
                .run(problem, run)
                .result(run);
    }
}
