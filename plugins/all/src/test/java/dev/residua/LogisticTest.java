package dev.residua;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.MatrixStore;
import dev.residua.api.Result;
import dev.residua.api.Solver;
import dev.residua.api.Stop;
import dev.residua.api.StoredMatrix;
import dev.residua.formats.MatrixFiles;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Products;
import dev.residua.problems.Logistic;
import dev.residua.problems.LogisticFit;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Logistic regression against closed forms and a gradient computed here. */
class LogisticTest {
    static Stream<String> methods() {
        return Stream.of("auto", "newton", "newton-sketch", "newton-sketch sketch=less");
    }

    private static Result<LogisticFit> solve(Logistic problem, String method) {
        return Solver.of(Residua.catalog(), Logistic.METHODS, MethodsTest.settings(method))
                .solve(problem);
    }

    private static double[] labels(StoredMatrix a, double noise, Random random) {
        double[] scores =
                Products.times(a, Problems.gaussian(random, a.cols(), 1)).toArray();
        return Arrays.stream(scores)
                .map(score -> score + noise * random.nextGaussian() > 0 ? 1 : -1)
                .toArray();
    }

    /** The objective is convex, so a small gradient is proof. The bound is the default tolerance, unscaled. */
    private static void assertStationary(StoredMatrix a, double[] signs, double ridge, double[] x) {
        double[] pulls = Products.times(a, Matrix.ofColumn(x)).toArray();
        Arrays.setAll(pulls, i -> signs[i] / (1 + Math.exp(signs[i] * pulls[i])));
        double[] sums = Products.transposeTimes(a, Matrix.ofColumn(pulls)).toArray();
        double[] norms = Elementwise.columnNorms(a);
        for (int j = 0; j < x.length; j++) {
            assertEquals(2 * ridge * x[j], sums[j], 1e-10 * norms[j] * Math.sqrt(a.rows()));
        }
    }

    /** Two groups of 400, in which a quarter and three quarters have the greater label. */
    @ParameterizedTest
    @MethodSource("methods")
    void givesTheLogOddsOfATwoByTwoTableForAnyLabelsAndUnits(String method) {
        for (double[] named : new double[][] {{0, 1, 1}, {-1, 1, 1e150}, {2, 4, 1e-150}}) {
            double unit = named[2];
            Matrix a = Matrix.ofColumn(
                    IntStream.range(0, 800).mapToDouble(i -> i < 400 ? 0 : unit).toArray());
            double[] labels = IntStream.range(0, 800)
                    .mapToDouble(i -> named[(i % 4 == 0) == (i < 400) ? 1 : 0])
                    .toArray();
            LogisticFit fit =
                    solve(Logistic.of(a, labels).withIntercept(), method).answer();
            assertEquals(Math.log(9), fit.toArray()[0] * unit, 1e-8);
            assertArrayEquals(
                    new double[] {0.25, 0.75},
                    fit.predict(Matrix.ofColumn(0, unit)).toArray(),
                    1e-8);
            assertEquals(-200 * Math.log(0.25) - 600 * Math.log(0.75), fit.objective(), 1e-8);
        }
    }

    @ParameterizedTest
    @MethodSource("methods")
    void solvesDenseSparseWideAndIllConditionedProblems(String method) {
        Random random = new Random(1);
        for (StoredMatrix a : List.of(
                Problems.gaussian(random, 3000, 40),
                Problems.sparse(random, 3000, 150, 5),
                Problems.gaussian(random, 30, 80),
                Problems.planted(1, 2000, 10, 1e6, 0).a())) {
            double[] signs = labels(a, Elementwise.norm(a) / Math.sqrt(a.rows()), random);
            for (double ridge : a.rows() > a.cols() ? new double[] {0, 0.5} : new double[] {0.5}) {
                assertStationary(
                        a,
                        signs,
                        ridge,
                        solve(Logistic.of(a, signs).withRidge(ridge), method)
                                .answer()
                                .toArray());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("methods")
    void separableLabelsNeedAPenalty(String method) {
        Random random = new Random(2);
        Matrix a = Problems.gaussian(random, 500, 4);
        double[] clean = labels(a, 0, random);
        double[] noisy = labels(a, 2, random);
        Matrix withRareColumn = a.copy();
        for (int i = 0; i < a.rows(); i++) {
            withRareColumn.set(i, 3, i < 10 && noisy[i] > 0 ? 1 : 0);
        }
        for (Logistic problem : List.of(Logistic.of(a, clean), Logistic.of(withRareColumn, noisy))) {
            Result<LogisticFit> result = solve(problem, method);
            assertEquals(Stop.DIVERGED, result.stop());
            assertTrue(result.warnings().toString().contains("separable"));
            assertEquals(Stop.CONVERGED, solve(problem.withRidge(1e-3), method).stop());
        }
    }

    @Test
    void refusesOneLabelOrThree() {
        Matrix a = Matrix.ofColumn(1, 2, 3);
        assertThrows(InputException.class, () -> Logistic.of(a, new double[] {1, 1, 1}));
        assertThrows(InputException.class, () -> Logistic.of(a, new double[] {0, 1, 2}));
        assertThrows(InputException.class, () -> Logistic.of(a, new double[] {0, 1, Double.NaN}));
        assertThrows(
                InputException.class,
                () -> Logistic.of(a, new double[] {0, 1, 1}).withWeights(0, 1, 1));
    }

    /** Without a penalty, a9a has dependent columns and a few that only one label uses. */
    @ParameterizedTest
    @CsvSource({"heart_scale, CONVERGED", "a9a.gz, DIVERGED"})
    void solvesPublicData(String name, Stop unpenalised) {
        String folder = System.getProperty("residua.data", "");
        assumeTrue(!folder.isEmpty(), "-Dresidua.data is not set");
        MatrixStore.Dataset data =
                MatrixFiles.store(Map.of()).readDataset(Path.of(folder, "formats", "libsvm", name), List.of());
        StoredMatrix a = data.features().values();
        double[] signs = data.labels().orElseThrow().toDense().toArray();
        methods().forEach(method -> {
            assertStationary(
                    a,
                    signs,
                    0.5,
                    solve(Logistic.of(a, signs).withRidge(0.5), method).answer().toArray());
            assertEquals(unpenalised, solve(Logistic.of(a, signs), method).stop(), method);
        });
    }
}
