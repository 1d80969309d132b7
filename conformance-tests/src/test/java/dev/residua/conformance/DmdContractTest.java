package dev.residua.conformance;

import dev.residua.Residua;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.problems.Decomposition;
import dev.residua.problems.DmdProblem;
import dev.residua.problems.LinearModel;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Spoils exact DMD in the ways that such methods go wrong. */
class DmdContractTest {
    private static final Method<DmdProblem, Decomposition> EXACT =
            Residua.catalog().create(DmdProblem.METHODS, "exact");

    private static List<Check> checks(Method<DmdProblem, Decomposition> method) {
        return Trials.checks(DmdProblem.METHODS, () -> method);
    }

    private static Result<Decomposition> assessed(LinearModel model, DmdProblem problem, Run run) {
        Decomposition found = problem.assess(model, 1, run);
        return run.result(found, Stop.APPROXIMATE, found.error(), found.error());
    }

    @Test
    void catchesRightEigenvaluesInAWrongBasis() {
        Method<DmdProblem, Decomposition> frozen = (problem, run) -> {
            LinearModel model = EXACT.solve(problem, run).answer().model();
            Matrix basis = Matrix.identity(model.basis().rows()).columnRange(0, model.rank());
            return assessed(new LinearModel(basis, model.step(), model.delays()), problem, run);
        };
        Trials.assertCaught(checks(frozen), "recovers a linear system", "the forecast");
    }

    @Test
    void catchesAFitThatSawTheHeldOutSnapshots() {
        Method<DmdProblem, Decomposition> peeking = (problem, run) ->
                assessed(EXACT.solve(problem.withHoldOut(0), run).answer().model(), problem, run);
        Trials.assertCaught(checks(peeking), "keeps the held-out snapshots from the fit", "the forecast error is");
    }

    @Test
    void catchesAnErrorThatLeavesOutWhatTheBasisMisses() {
        Method<DmdProblem, Decomposition> flattering = (problem, run) -> {
            Decomposition found = EXACT.solve(problem, run).answer();
            return run.result(found, Stop.APPROXIMATE, found.errorInBasis(), found.errorInBasis());
        };
        Trials.assertCaught(checks(flattering), "is as accurate as it reports", "the error is");
    }
}
