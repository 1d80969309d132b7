package dev.residua.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TemplateTest {
    private record Gap(double error) implements Refinement.Residual {}

    /** Solves 3 x = 1 with the given guess at the inverse of 3. */
    private static Refinement.Outcome<Double, Gap> solve(double inverse, int rounds) {
        return Refinement.to(1e-12, rounds)
                .run(0.0, x -> new Gap(Math.abs(1 - 3 * x)), (x, gap) -> x + inverse * (1 - 3 * x), Run.of(0));
    }

    @Test
    void correctionRepairsABadModel() {
        assertEquals(Stop.CONVERGED, solve(0.25, 100).stop());
        assertEquals(1 / 3.0, solve(0.25, 100).answer(), 1e-12);
    }

    @Test
    void eachFailureHasItsNameAndKeepsTheBestIterate() {
        assertEquals(Stop.ITERATION_LIMIT, solve(0.25, 3).stop());
        assertEquals(Stop.STAGNATED, solve(1e-3, 100).stop());
        assertEquals(Stop.DIVERGED, solve(1e4, 100).stop());
        assertEquals(Stop.NOT_FINITE, solve(Double.NaN, 100).stop());
        assertEquals(0, solve(1e4, 100).answer());
        assertEquals(0, solve(Double.NaN, 100).answer());
    }

    private static final Estimator<Double> UNIFORM = (offset, run) -> (key, count) ->
            IntStream.range(0, count).mapToDouble(i -> offset + key.uniform(i)).toArray();

    /** 2000 intervals have a standard error of 0.49%; the bound is four of those. */
    @Test
    void intervalsCoverAsTheyClaim() {
        long covered = IntStream.range(0, 2000)
                .mapToObj(seed ->
                        Sampling.withSamples(UNIFORM, 0.0, 20, Run.of(seed)).answer())
                .filter(estimate -> estimate.low() <= 0.5 && 0.5 <= estimate.high())
                .count();
        assertEquals(0.95, covered / 2000.0, 0.02);
    }

    @Test
    void aToleranceSetsTheSampleCountUnlessTheBudgetDoes() {
        Settings settings = Settings.defaults().withTolerance(0.01);
        Result<Estimate> enough = Sampling.toTolerance(UNIFORM, 0.0, 1 << 20, Run.of(settings));
        assertEquals(Stop.CONVERGED, enough.stop());
        assertTrue(enough.error() <= 0.01 && enough.answer().samples() < 50_000);
        assertEquals(
                Stop.APPROXIMATE,
                Sampling.toTolerance(UNIFORM, 0.0, 100, Run.of(settings)).stop());
        assertEquals(
                Stop.NOT_FINITE,
                Sampling.toTolerance(UNIFORM, Double.NaN, 100, Run.of(settings)).stop());
    }
}
