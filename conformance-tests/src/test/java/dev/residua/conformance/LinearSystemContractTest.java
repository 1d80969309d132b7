package dev.residua.conformance;

import dev.residua.Residua;
import dev.residua.api.Factory;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Recipe;
import dev.residua.api.Result;
import dev.residua.api.Stop;
import dev.residua.conformance.contracts.LinearSystemContract;
import dev.residua.problems.LinearSystem;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Spoils the bundled solver in the ways that solvers go wrong. */
class LinearSystemContractTest {
    private static final String ACCURATE = "is as accurate as it reports";
    private static final Method<LinearSystem, Matrix> BUNDLED =
            Residua.catalog().create(LinearSystem.METHODS, "auto");

    private static void assertCaught(Method<LinearSystem, Matrix> broken, String message) {
        Trials.assertCaught(
                new LinearSystemContract()
                        .checks(new Recipe<>(
                                "",
                                new Factory<>(LinearSystem.METHODS, "broken", "Broken.", List.of(), options -> broken),
                                Map.of(),
                                Map.of(),
                                Map.of())),
                ACCURATE,
                message);
    }

    @Test
    void catchesAResidualThatWasNotRecomputed() {
        assertCaught(
                (problem, run) -> {
                    Result<Matrix> result = BUNDLED.solve(problem, run);
                    result.bestEffort().add(0, 0, 1e-6);
                    return result;
                },
                "but is reported as");
    }

    @Test
    void catchesSuccessOnASingularSystem() {
        assertCaught(
                (problem, run) -> {
                    Result<Matrix> result = BUNDLED.solve(problem, run);
                    return run.result(result.bestEffort(), Stop.CONVERGED, 1, result.error());
                },
                "claims to have converged");
    }
}
