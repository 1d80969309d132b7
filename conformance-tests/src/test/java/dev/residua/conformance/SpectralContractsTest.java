package dev.residua.conformance;

import dev.residua.Residua;
import dev.residua.api.Method;
import dev.residua.api.Result;
import dev.residua.api.Slot;
import dev.residua.api.Stop;
import dev.residua.problems.ColumnSubset;
import dev.residua.problems.Eigenproblem;
import dev.residua.problems.SvdProblem;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Spoils the answers of the bundled methods in the ways that such methods go wrong. */
class SpectralContractsTest {
    private static final String ACCURATE = "is as accurate as it reports";

    private static <T> T bundled(Slot<T> slot) {
        return Residua.catalog().create(slot, "auto");
    }

    @Test
    void catchesAMissedCopyOfAnEigenvalue() {
        Method<Eigenproblem, Eigenproblem.Pairs> skipsOne = (problem, run) -> {
            Eigenproblem.Pairs more = bundled(Eigenproblem.METHODS)
                    .solve(new Eigenproblem(problem.a(), problem.rank() + 1, problem.which()), run)
                    .answer();
            more.vectors().columnRange(0, 1).copyTo(more.vectors().columnRange(1, 2));
            more.values()[1] = more.values()[0];
            more.residualNorms()[1] = more.residualNorms()[0];
            int end = problem.rank() + 1;
            Eigenproblem.Pairs pairs = new Eigenproblem.Pairs(
                    Arrays.copyOfRange(more.values(), 1, end),
                    more.vectors().columnRange(1, end),
                    Arrays.copyOfRange(more.residualNorms(), 1, end));
            return run.result(pairs, Stop.CONVERGED, 1e-8, 1e-8);
        };
        Trials.assertCaught(Trials.checks(Eigenproblem.METHODS, () -> skipsOne), ACCURATE, "value 4 is");
    }

    @Test
    void catchesAResidualThatWasNotRecomputed() {
        Method<SvdProblem, SvdProblem.Triplets> stale = (problem, run) -> {
            Result<SvdProblem.Triplets> result = bundled(SvdProblem.METHODS).solve(problem, run);
            result.answer().values()[4] *= 1 - 1e-6;
            return result;
        };
        Trials.assertCaught(Trials.checks(SvdProblem.METHODS, () -> stale), ACCURATE, "residual 5 is");
    }

    @Test
    void catchesAFlatteringProjectionError() {
        Method<ColumnSubset, ColumnSubset.Selection> flattering = (problem, run) -> {
            ColumnSubset.Selection found =
                    bundled(ColumnSubset.METHODS).solve(problem, run).answer();
            return run.result(
                    new ColumnSubset.Selection(found.columns(), 0.99 * found.projectionError()),
                    Stop.APPROXIMATE,
                    1,
                    1);
        };
        Trials.assertCaught(Trials.checks(ColumnSubset.METHODS, () -> flattering), ACCURATE, "the projection error is");
    }
}
