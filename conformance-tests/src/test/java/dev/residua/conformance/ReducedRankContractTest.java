package dev.residua.conformance;

import dev.residua.Residua;
import dev.residua.api.Method;
import dev.residua.problems.ReducedRank;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReducedRankContractTest {
    @Test
    void catchesTheFrobeniusSolution() {
        Method<ReducedRank, ReducedRank.Factors> auto = Residua.catalog().create(ReducedRank.METHODS, "auto");
        List<Check> checks = Trials.checks(
                ReducedRank.METHODS,
                () -> (problem, run) -> auto.solve(problem.withNorm(ReducedRank.Norm.FROBENIUS), run));
        Trials.assertCaught(checks, "minimises the operator norm", "1.4142");
    }
}
