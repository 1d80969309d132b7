package dev.residua.conformance;

import dev.residua.Residua;
import dev.residua.api.Estimate;
import dev.residua.api.Method;
import dev.residua.api.Result;
import dev.residua.api.Stop;
import dev.residua.problems.Diagonal;
import dev.residua.problems.Trace;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Spoils the bundled trace and diagonal methods in the ways that such methods go wrong. */
class TraceMethodContractsTest {
    private static final Method<Trace, Estimate> TRACE = Residua.catalog().create(Trace.METHODS, "hutchinson");
    private static final Method<Diagonal, Diagonal.Entries> DIAGONAL =
            Residua.catalog().create(Diagonal.METHODS, "hutchinson");

    @Test
    void catchesAnIntervalThatIsTooNarrow() {
        Method<Trace, Estimate> narrow = (problem, run) -> {
            Estimate honest = TRACE.solve(problem, run).answer();
            Estimate shrunk = honest.widened(-(honest.high() - honest.low()) / 3);
            return run.result(shrunk, Stop.APPROXIMATE, 1, 1);
        };
        Trials.assertCaught(Trials.checks(Trace.METHODS, () -> narrow), "gives intervals that cover", "miss the trace");
    }

    @Test
    void catchesABudgetCountedInProductsWithTheFunction() {
        Method<Trace, Estimate> lavish = (problem, run) -> TRACE.solve(
                problem.withProducts(problem.products().orElseThrow()
                        * (long) Math.max(1, problem.function().exponent())),
                run);
        Trials.assertCaught(Trials.checks(Trace.METHODS, () -> lavish), "keeps to its budget", "power:3 took");
    }

    @Test
    void catchesASampledDiagonalThatClaimsToBeExact() {
        Method<Diagonal, Diagonal.Entries> sure = (problem, run) -> {
            Result<Diagonal.Entries> result = DIAGONAL.solve(problem, run);
            Arrays.fill(result.answer().halfWidths(), 0);
            return result;
        };
        Trials.assertCaught(
                Trials.checks(Diagonal.METHODS, () -> sure), "gives intervals that cover", "miss the diagonal");
    }
}
