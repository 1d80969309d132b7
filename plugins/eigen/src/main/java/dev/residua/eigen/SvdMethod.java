package dev.residua.eigen;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Refinement;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.kernels.Orthonormal;
import dev.residua.numerics.Subspace;
import dev.residua.problems.SingularSpace;
import dev.residua.problems.Spectrum;
import dev.residua.problems.SvdProblem;

/**
 * Singular triplets from an engine on A'A, judged by their own two-sided residuals.
 *
 * <p>A'A cannot show singular values far below the largest to full accuracy. The correction therefore locks the leading
 * triplets that have converged and runs the engine again on what is left, where the next ones are the largest.
 */
record SvdMethod(Engine engine) implements Method<SvdProblem, SvdProblem.Triplets> {
    private static final int ROUNDS = 8;

    @Override
    public Result<SvdProblem.Triplets> solve(SvdProblem problem, Run run) {
        SingularSpace space = new SingularSpace(problem, run);
        int rank = problem.rank();
        Spectrum gram = space.gram(Matrix.zeros(space.order(), 0), 0);
        double tolerance = gram.tolerance();
        Subspace found = engine.find(gram, rank, run);
        Refinement refinement = Refinement.to(tolerance, found.stop() == Stop.CONVERGED ? ROUNDS : 0);
        Refinement.Outcome<Matrix, SingularSpace.Measured> outcome = refinement.run(
                found.vectors().columnRange(0, rank),
                space::measure,
                (v, measured) -> correct(space, measured, tolerance, run),
                run);
        Stop stop = EigenMethod.status(found.stop(), outcome.error(), tolerance);
        return run.result(
                space.answer(outcome.residual()), stop, run.firstError().orElse(outcome.error()), outcome.error());
    }

    private Matrix correct(SingularSpace space, SingularSpace.Measured measured, double tolerance, Run run) {
        double largest = measured.values()[0];
        int locked = 0;
        while (measured.residualNorms()[locked] / largest <= tolerance) {
            locked++;
        }
        Matrix v = measured.v().copy();
        Matrix rest = v.columnRange(locked, v.cols());
        Run restRun = run.child(run.passes());
        engine.find(space.gram(v.columnRange(0, locked), largest), rest.cols(), restRun)
                .vectors()
                .columnRange(0, rest.cols())
                .copyTo(rest);
        Orthonormal.extend(v.columnRange(0, locked), rest, restRun.key());
        return v;
    }
}
