package dev.residua.dmd;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.problems.Decomposition;
import dev.residua.problems.DmdProblem;
import dev.residua.problems.SvdProblem;

/** Fits all pairs of states at once, with equal weights. */
record BatchDmd(Truncator truncator) implements Method<DmdProblem, Decomposition> {
    /** The shorter side of X from which the direct method's cubic part outweighs any iteration. */
    private static final int LARGE_ORDER = 600;

    /** The direct method, or an iterative SVD where few of many values are wanted. */
    static BatchDmd auto(Method<SvdProblem, SvdProblem.Triplets> svd) {
        return new BatchDmd((states, rank, delays, run) -> {
            int order = Math.min(states.rows(), states.cols() - 1);
            boolean few = order > LARGE_ORDER && rank.orElse(0) <= order / 10;
            return (few ? new PartialTruncator(svd) : new DirectTruncator()).truncate(states, rank, delays, run);
        });
    }

    @Override
    public Result<Decomposition> solve(DmdProblem problem, Run run) {
        Matrix states = problem.states(run);
        Truncation truncation = truncator.truncate(states, problem.rank(), problem.delays(), run);
        if (truncation.values().length == 0) {
            throw Assessment.allZero();
        }
        return Assessment.on(truncation.model(states, problem.delays(), run), problem, 1, run);
    }
}
