package dev.residua.pde;

import dev.residua.api.Approximator;
import dev.residua.api.Method;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.problems.PdeProblem;
import dev.residua.problems.PointValues;
import dev.residua.problems.Surrogate;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The surrogate's own values. They have no sampling error; the result's error is their distance from corrected ones. */
record Uncorrected(Scasml scasml) implements Method<PdeProblem, PointValues> {
    private static final long SAMPLES = 2000;

    @Override
    public Result<PointValues> solve(PdeProblem problem, Run run) {
        Approximator<PdeProblem, Surrogate> onAllPoints =
                (few, same) -> scasml.trainer().approximate(problem, same);
        PdeProblem few = new PdeProblem(
                problem.equation(), Pilot.choose(problem.points()), problem.surrogate(), OptionalLong.of(SAMPLES));
        Result<PointValues> check = new Scasml(onAllPoints, scasml.correction()).solve(few, run);
        Optional<Surrogate> surrogate = check.bestEffort().surrogate();
        double[] values = new Defect(problem.equation(), surrogate, 1).guess(problem.points());
        Stop stop = !check.stop().isSuccess()
                ? check.stop()
                : Arrays.stream(values).allMatch(Double::isFinite) ? Stop.APPROXIMATE : Stop.NOT_FINITE;
        return run.result(
                new PointValues(values, values.clone(), new double[values.length], List.of(), false, surrogate, 1, 0),
                stop,
                check.initialError(),
                check.initialError());
    }
}
