package dev.residua.integrals;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Estimate;
import dev.residua.api.InputException;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.problems.PredictedMean;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class MeanTest {
    private static final int RUNS = 4000;
    private static final int MORE = 2000;

    /** Draws a true value and its prediction. */
    private record Population(String name, double mean, Function<Random, double[]> draw) {}

    private static Population normal(String name, double signal, double noise) {
        return new Population(name, 3, random -> {
            double y = random.nextGaussian();
            return new double[] {3 + y, 7 + signal * y + noise * random.nextGaussian()};
        });
    }

    private static Population labels(double share, double accuracy) {
        return new Population("labels " + share + ", accuracy " + accuracy, share, random -> {
            double y = random.nextDouble() < share ? 1 : 0;
            return new double[] {y, random.nextDouble() < accuracy ? y : 1 - y};
        });
    }

    private static Result<PredictedMean.Answer> solve(double[] truths, double[] predictions, double[] more) {
        return new TunedMean().solve(new PredictedMean(truths, predictions, more), Run.of(0));
    }

    /** Requires coverage and an interval no wider than the plain one, and returns the gain in squared error. */
    private static double measure(Population population, int n) {
        Random random = new Random(n);
        int covered = 0;
        double squares = 0;
        double plainSquares = 0;
        for (int run = 0; run < RUNS; run++) {
            double[][] cases = new double[2][n + MORE];
            for (int i = 0; i < n + MORE; i++) {
                double[] pair = population.draw().apply(random);
                cases[0][i] = pair[0];
                cases[1][i] = pair[1];
            }
            PredictedMean.Answer answer = solve(
                            Arrays.copyOf(cases[0], n),
                            Arrays.copyOf(cases[1], n),
                            Arrays.copyOfRange(cases[1], n, n + MORE))
                    .answer();
            Estimate estimate = answer.average().estimate();
            assertTrue(estimate.high() - estimate.low()
                    <= answer.plain().high() - answer.plain().low());
            assertTrue(answer.average().gain() >= 1);
            covered += estimate.low() <= population.mean() && population.mean() <= estimate.high() ? 1 : 0;
            squares += Math.pow(estimate.value() - population.mean(), 2);
            plainSquares += Math.pow(answer.plain().value() - population.mean(), 2);
        }
        double coverage = (double) covered / RUNS;
        System.out.printf(
                Locale.ROOT,
                "%s, n = %d: coverage %.3f, gain %.3f%n",
                population.name(),
                n,
                coverage,
                plainSquares / squares);
        // Nearly six standard errors below 95%.
        assertTrue(coverage >= 0.93, population.name() + " covers " + coverage);
        return plainSquares / squares;
    }

    @Test
    void aBiasedModelOfTheWrongSignGainsWhatTheTheorySays() {
        double explained = 4 / 4.25 * MORE / (MORE + 100);
        // A ratio of mean squares over 4000 runs has a standard error of 3%.
        assertEquals(1, measure(normal("good", -2, 0.5), 100) * (1 - explained), 0.15);
    }

    @Test
    void aUselessModelCostsAlmostNothing() {
        // Fitting a weight costs at most 1 / (n - 3) of the variance.
        assertEquals(1, measure(normal("useless", 0, 1), 100), 0.02);
    }

    @Test
    @Tag("slow")
    void coversOnFewSkewedAndYesOrNoValues() {
        measure(normal("useless", 0, 1), 20);
        measure(normal("good", -2, 0.5), 20);
        measure(labels(0.3, 0.98), 50);
        measure(labels(0.1, 0.9), 100);
        measure(
                new Population("lognormal", Math.exp(0.5), random -> {
                    double z = random.nextGaussian();
                    return new double[] {Math.exp(z), Math.exp(z + 0.3 * random.nextGaussian())};
                }),
                200);
    }

    @Test
    void aPerfectModelGivesTheMeanOfAllCases() {
        PredictedMean.Answer answer = solve(
                        new double[] {1, 2, 3, 4, 5}, new double[] {2, 4, 6, 8, 10}, new double[] {4, 6, 8, 10, 12})
                .answer();
        assertEquals(3.5, answer.average().value(), 1e-14);
        assertEquals(0.25, answer.weight(), 1e-14);
    }

    @Test
    void ignoresAConstantModelAndWarnsOfAShiftedPopulation() {
        double[] y = new Random(1).doubles(100).toArray();
        PredictedMean.Answer constant =
                solve(y, new double[100], new double[10]).answer();
        assertEquals(constant.plain(), constant.average().estimate());
        assertEquals(0, solve(y, y, new double[0]).answer().weight());
        assertTrue(solve(y, y, new Random(2).doubles(1000, 0.5, 1).toArray())
                .warnings()
                .get(0)
                .contains("one population"));
    }

    @Test
    void refusesBadInput() {
        assertThrows(InputException.class, () -> solve(new double[6], new double[5], new double[1]));
        assertThrows(InputException.class, () -> solve(new double[4], new double[4], new double[1]));
        assertThrows(InputException.class, () -> solve(new double[5], new double[5], new double[] {Double.NaN}));
    }
}
