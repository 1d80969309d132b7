package dev.residua.conformance;

import dev.residua.Residua;
import dev.residua.api.Method;
import dev.residua.api.Stop;
import dev.residua.problems.PdeProblem;
import dev.residua.problems.PointValues;
import dev.residua.problems.Surrogate;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

/** Spoils bundled methods and surrogates. */
class PdeContractsTest {
    private static final Method<PdeProblem, PointValues> PLAIN =
            Residua.catalog().create(PdeProblem.METHODS, "simulation");

    @Test
    void catchesAMethodThatHidesItsError() {
        List<Check> checks = Trials.checks(PdeProblem.METHODS, () -> (problem, run) -> {
            PointValues rough = PLAIN.solve(problem.withSamples(100), run).bestEffort();
            double[] zeros = new double[rough.values().length];
            return run.result(
                    new PointValues(rough.values(), zeros, zeros, List.of(), true, Optional.empty(), 0, 100),
                    Stop.CONVERGED,
                    0,
                    0);
        });
        Trials.assertCaught(checks, "is as accurate as it reports", "is reported");
        Trials.assertCaught(checks, "calls no biased estimate unbiased", "F depends on u");
        Trials.assertCaught(checks, "never succeeds on NaN", "passed over");
    }

    @Test
    void catchesALaplacianOfTheWrongSign() {
        Surrogate wrong = Surrogate.of(
                3,
                p -> Math.sin(p[1] + p[2]) * Math.exp(p[0] - 1),
                p -> DoubleStream.of(Math.sin(p[1] + p[2]), Math.cos(p[1] + p[2]), Math.cos(p[1] + p[2]))
                        .map(v -> v * Math.exp(p[0] - 1))
                        .toArray(),
                p -> 2 * Math.sin(p[1] + p[2]) * Math.exp(p[0] - 1));
        Trials.assertCaught(
                Trials.checks(Surrogate.SLOT, () -> (problem, run) -> wrong),
                "approximates the solution, with exact derivatives",
                "the Laplacian");
    }
}
