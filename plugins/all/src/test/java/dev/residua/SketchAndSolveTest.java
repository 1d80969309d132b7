package dev.residua;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Matrix;
import dev.residua.api.Result;
import dev.residua.api.Settings;
import dev.residua.api.Stop;
import dev.residua.kernels.Elementwise;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The guarantees of the sketching methods that do not correct. */
class SketchAndSolveTest {
    /** Each run may miss with chance 0.01, so 6 or more misses in 60 have a chance below 4e-5. */
    @ParameterizedTest
    @CsvSource({"gaussian, 0.5", "gaussian, 0.1", "sparse-sign, 0.1", "srht, 0.1", "less, 0.1"})
    void meetsTheRequestedEpsilon(String sketch, double epsilon) {
        double condition = 5;
        Problems.Planted problem = Problems.planted(1, 3000, 10, condition, 1);
        double g = Math.sqrt(1 - 1 / Problems.dot(problem.b(), problem.b()));
        int misses = 0;
        for (int seed = 0; seed < 60; seed++) {
            Settings settings = MethodsTest.settings("sketch-and-solve").with("sketch", sketch);
            Result<Fit> result =
                    MethodsTest.solve(problem, settings.with("epsilon", epsilon).withSeed(seed));
            assertEquals(Stop.APPROXIMATE, result.stop());
            assertTrue(Integer.parseInt(result.details().get("sketch_size")) < 1000);
            // The least residual and |x*| are both 1.
            boolean met = MethodsTest.excess(problem, result) <= epsilon
                    && result.answer().residualNorm() <= 1 + epsilon
                    && Problems.distance(problem.x(), result.answer().toArray())
                            <= Math.sqrt(epsilon) * condition * Math.sqrt(1 / (g * g) - 1);
            misses += met ? 0 : 1;
        }
        assertTrue(misses < 6, misses + " misses");
    }

    /**
     * A spread from 400 seeds has a relative standard error of 0.035, so 0.18 is five of them. The noise grows with the
     * first column, which a formula that assumes equal variances would get wrong for sampled rows.
     */
    @ParameterizedTest
    @ValueSource(strings = {"gaussian", "sparse-sign", "count-sketch", "uniform", "leverage", "less"})
    @Tag("slow")
    void standardErrorsMatchTheSpreadOverSeeds(String sketch) {
        Random random = new Random(2);
        Matrix a = Problems.gaussian(random, 4000, 4);
        double[] b = new double[a.rows()];
        Arrays.setAll(b, i -> 1e3 * (5 + a.get(i, 1) + a.get(i, 0) * random.nextGaussian()));
        LeastSquares problem = LeastSquares.of(a, b).withIntercept();
        double[] exact = Residua.leastSquares(problem).answer().toArray();
        double[] seen = new double[exact.length];
        double[] reported = new double[exact.length];
        for (int seed = 0; seed < 400; seed++) {
            Settings settings =
                    MethodsTest.settings("sketch-and-solve size=250").with("sketch", sketch);
            Fit fit = Residua.leastSquares(problem, settings.withSeed(seed)).answer();
            for (int j = 0; j < exact.length; j++) {
                seen[j] += Math.pow(fit.coefficients().get(j, 0) - exact[j], 2);
                reported[j] += Math.pow(fit.extras().get("sketch_errors").get(j, 0), 2);
            }
        }
        for (int j = 0; j < exact.length; j++) {
            assertEquals(1, Math.sqrt(reported[j] / seen[j]), 0.18, "coefficient " + j);
        }
    }

    /** At twice as many rows as columns the sketching noise is as large as the residual, here far above the signal. */
    @Test
    void regularizingRemovesMostSketchingNoise() {
        Problems.Planted problem = Problems.planted(3, 5000, 40, 100, 2);
        double plain = 0;
        double shrunk = 0;
        for (int seed = 0; seed < 10; seed++) {
            plain += MethodsTest.excess(
                    problem,
                    MethodsTest.solve(
                            problem,
                            MethodsTest.settings("sketch-and-solve size=80").withSeed(seed)));
            shrunk += MethodsTest.excess(
                    problem,
                    MethodsTest.solve(
                            problem,
                            MethodsTest.settings("sketch-and-regularize size=80")
                                    .withSeed(seed)));
        }
        assertTrue(shrunk < plain / 4, shrunk + " against " + plain);
    }

    /** With under ten rows none is held out or sketched, so each point of the path is an exact ridge answer. */
    @Test
    void thePathHoldsRidgeAnswersWithAFreeIntercept() {
        Random random = new Random(4);
        Matrix a = Problems.gaussian(random, 9, 3);
        Elementwise.scaleColumns(new double[] {100, 10, 3}, a);
        double[] b = random.doubles(9, 50, 60).toArray();
        double[] weights = random.doubles(9, 5, 50).toArray();
        Fit fit = Residua.leastSquares(
                        LeastSquares.of(a, b).withWeights(weights).withIntercept(),
                        MethodsTest.settings("sketch-and-regularize"))
                .answer();
        double[] penalties = fit.extras().get("penalties").toArray();
        for (int k = 0; k < penalties.length; k++) {
            Truth truth = new Truth(Truth.explicit(a, weights, true, penalties[k]));
            assertArrayEquals(
                    truth.solve(truth.explicit(b, weights), 4),
                    fit.extras().get("path").column(k),
                    1e-9);
        }
    }

    @Test
    void eachTargetGetsItsOwnPenaltyAndAGivenOneIsKept() {
        Problems.Planted problem = Problems.planted(5, 3000, 20, 10, 0);
        Matrix b = Problems.ofColumns(problem.b(), Problems.gaussian(new Random(6), 3000));
        Settings settings = MethodsTest.settings("sketch-and-regularize");
        Fit fit =
                Residua.leastSquares(LeastSquares.of(problem.a(), b), settings).answer();
        assertEquals(0, fit.extras().get("penalty").get(0, 0));
        assertTrue(fit.extras().get("penalty").get(0, 1) > 0);
        assertArrayEquals(problem.x(), fit.coefficients().column(0), 1e-12);
        LeastSquares penalised = LeastSquares.of(problem.a(), b).withRidge(0.3);
        assertArrayEquals(
                Residua.leastSquares(penalised, MethodsTest.settings("sketch-and-solve size=160"))
                        .answer()
                        .toArray(),
                Residua.leastSquares(penalised, settings).answer().toArray());
    }
}
