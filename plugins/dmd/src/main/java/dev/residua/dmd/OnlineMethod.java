package dev.residua.dmd;

import dev.residua.api.Method;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.problems.Decomposition;
import dev.residua.problems.DmdProblem;

/** Runs {@link OnlineDmd} over a problem's snapshots. A second pass measures the final model, with the same weights. */
record OnlineMethod(double forgetting) implements Method<DmdProblem, Decomposition> {
    @Override
    public Result<Decomposition> solve(DmdProblem problem, Run run) {
        OnlineDmd online = new OnlineDmd(problem.rank(), problem.delays(), forgetting);
        run.detail("solver", "feedback");
        problem.forEachFitted(run, online::update);
        return Assessment.on(online.model(), problem, forgetting, run);
    }
}
