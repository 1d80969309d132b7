package dev.residua;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.NotConvergedException;
import dev.residua.api.Result;
import dev.residua.api.Settings;
import dev.residua.api.Stop;
import dev.residua.problems.PdeProblem;
import dev.residua.problems.PointValues;
import dev.residua.problems.Surrogate;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Multilevel Picard against closed forms and certified values. */
class ParabolicTest {
    private static final Settings TEXTBOOK =
            Settings.defaults().with("levels", 2).with("base", 10).with("runs", 1);
    private static final Settings UNGUARDED = TEXTBOOK.with("guard", false);
    private static final PdeProblem BURGERS = PdeProblem.of(Equations.example("burgers"), Equations.points(400, 20));
    private static final Matrix ORIGIN = Matrix.zeros(1, 101);

    private static double error(double[] values) {
        return Equations.error(values, BURGERS.points(), Equations::burgers);
    }

    private static PointValues plain() {
        return Residua.pde(BURGERS, TEXTBOOK.withMethod("simulation")).answer();
    }

    @Test
    void anExactSurrogateNeedsNoCorrection() {
        PointValues answer = Residua.pde(BURGERS.withSurrogate(Equations.disturbed(0, 1)), Settings.defaults())
                .answer();
        assertArrayEquals(answer.surrogateValues(), answer.values(), 1e-12);
        assertFalse(answer.unbiased());
    }

    @Test
    void aSurrogateOfZeroIsPlainSimulation() {
        Surrogate zero = Surrogate.of(21, p -> 0, p -> new double[21], p -> 0);
        PointValues plain = plain();
        assertArrayEquals(
                plain.values(),
                Residua.pde(BURGERS.withSurrogate(zero), UNGUARDED).answer().values(),
                1e-15);
        assertTrue(error(plain.values()) <= 0.03);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.001, 0.01, 0.1})
    void removesNineTenthsOfASmoothError(double amplitude) {
        PointValues answer = Residua.pde(BURGERS.withSurrogate(Equations.disturbed(amplitude, 1)), TEXTBOOK)
                .answer();
        assertEquals(1, answer.weight());
        assertTrue(error(answer.values()) <= error(answer.surrogateValues()) / 10);
    }

    @Test
    void theGuardKeepsABadSurrogateFromDoingHarm() {
        double plain = error(plain().values());
        for (double frequency : new double[] {1, 10}) {
            PdeProblem bad = BURGERS.withSurrogate(Equations.disturbed(1, frequency));
            assertTrue(error(Residua.pde(bad, UNGUARDED).bestEffort().values()) > 1.25 * plain);
            Result<PointValues> guarded = Residua.pde(bad, TEXTBOOK);
            assertTrue(error(guarded.answer().values()) <= 1.25 * plain);
            assertTrue(guarded.warnings().toString().contains("the surrogate is poor"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"random-features", "gaussian-process"})
    void correctsALinearSurrogate(String name) {
        PointValues answer =
                Residua.pde(BURGERS, TEXTBOOK.with("surrogate", name)).answer();
        assertTrue(error(answer.values()) <= Math.min(0.015, error(answer.surrogateValues())));
    }

    @Test
    @Tag("slow")
    void theDefaultsBeatHalfThePublishedError() {
        PointValues answer = Residua.pde(BURGERS, Settings.defaults()).answer();
        assertTrue(error(answer.values()) <= Math.min(0.00402 / 2, error(answer.surrogateValues())));
    }

    private static double atTheOrigin(String name, Surrogate surrogate) {
        PdeProblem problem = PdeProblem.of(Equations.example(name), ORIGIN).withSurrogate(surrogate);
        return Residua.pde(problem, TEXTBOOK.with("levels", 3).with("runs", 40))
                .answer()
                .values()[0];
    }

    @Test
    @Tag("slow")
    void findsTheCertifiedValuesInAHundredDimensions() {
        Surrogate control =
                Equations.radial(1, r -> Math.log((1 + r) / 2), r -> 1 / (1 + r), r -> -1 / ((1 + r) * (1 + r)));
        assertEquals(4.5901617, atTheOrigin("hjb", control), 1e-3);
        Surrogate phase = Equations.radial(
                0.3,
                r -> 1 / (2 + 0.4 * r),
                r -> -0.4 / Math.pow(2 + 0.4 * r, 2),
                r -> 0.32 / Math.pow(2 + 0.4 * r, 3));
        assertEquals(0.052781, atTheOrigin("allen-cahn", phase), 1e-4);
    }

    /** Trained along the paths alone, the surrogate is far off elsewhere, and the correction must not look there. */
    @Test
    @Tag("slow")
    void theDefaultsFindTheValueOfTheControlProblem() {
        assertEquals(
                4.5901617,
                Residua.pde(Equations.example("hjb"), ORIGIN).answer().values()[0],
                1e-4);
    }

    @Test
    void aDivergingIterationIsAFailure() {
        Result<PointValues> result = Residua.pde(
                PdeProblem.of(Equations.example("hjb"), ORIGIN),
                TEXTBOOK.withMethod("simulation").with("levels", 3));
        assertEquals(Stop.DIVERGED, result.stop());
        assertThrows(NotConvergedException.class, result::answer);
    }

    /** Of 2000 independent 95% intervals, fewer than 92.5% or more than 97.5% cover less than once in 10^6 times. */
    @Test
    void standardErrorsCoverWhereTheEstimateIsUnbiased() {
        Matrix points = Equations.points(2000, 10);
        PointValues answer = Residua.pde(
                        PdeProblem.of(Equations.example("lcd"), points).withSamples(500),
                        Settings.defaults().withMethod("simulation"))
                .answer();
        double[][] rows = points.toRows();
        long covered = IntStream.range(0, rows.length)
                .filter(i ->
                        Math.abs(answer.values()[i] - Equations.sum(rows[i], 0)) <= 1.96 * answer.standardErrors()[i])
                .count();
        assertTrue(answer.unbiased());
        assertEquals(0.95, covered / 2000.0, 0.025);
    }

    @Test
    @Tag("slow")
    void effortFollowsTheToleranceAndTheSurrogate() {
        PdeProblem few = PdeProblem.of(BURGERS.equation(), Equations.points(4, 20));
        BiFunction<Double, Double, Long> samples = (amplitude, tolerance) -> Residua.pde(
                        few.withSurrogate(Equations.disturbed(amplitude, 1)),
                        Settings.defaults().withTolerance(tolerance))
                .answer()
                .samples();
        long usual = samples.apply(0.1, 1e-4);
        assertTrue(samples.apply(0.1, 1e-2) < usual / 4);
        assertTrue(samples.apply(0.001, 1e-4) < usual / 4);
    }

    @Test
    @Tag("slow")
    void memoryDoesNotGrowWithTheSamples() {
        // The 30 million samples of eleven coordinates would take 2.6 GB, which is more than the tests' heap.
        PdeProblem problem =
                PdeProblem.of(Equations.example("lcd"), Equations.points(1, 10)).withSamples(30_000_000);
        assertTrue(Residua.pde(problem, Settings.defaults().withMethod("simulation"))
                        .answer()
                        .samples()
                > 29_000_000);
    }

    @Test
    void refusesASurrogateWithAWrongGradient() {
        Surrogate wrong = Surrogate.of(21, Equations::burgers, p -> new double[21], p -> 0);
        String message = assertThrows(InputException.class, () -> Residua.pde(BURGERS.withSurrogate(wrong), TEXTBOOK))
                .getMessage();
        assertTrue(message.contains("derivative by t"), message);
    }
}
