package dev.residua;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Factory;
import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Result;
import dev.residua.api.Settings;
import dev.residua.api.Sketch;
import dev.residua.api.SparseMatrix;
import dev.residua.api.Stop;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.problems.Eigenproblem;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EigTest {
    private static final int ORDER = 2000;
    private static final List<String> GENERAL = List.of("auto", "block-krylov", "davidson", "subspace");

    private static double[] spectrum(String name) {
        IntToDoubleFunction value = switch (name) {
            case "exp" -> i -> Math.pow(0.9, i);
            case "poly" -> i -> 1.0 / (i + 1);
            case "slow" -> i -> Math.pow(i + 1, -0.3);
            case "repeated" -> i -> i < 5 ? 1 : 0.9 / (i - 4);
            default -> i -> i < 30 ? 1 - 0.001 * i : 0.1 / (i - 29);
        };
        return IntStream.range(0, ORDER).mapToDouble(value).toArray();
    }

    private static Eigenproblem largest(double[] diagonal, int rank) {
        return new Eigenproblem(Operators.diagonal(diagonal), rank, Eigenproblem.Which.LARGEST);
    }

    private static Settings method(String name) {
        return Settings.defaults().withMethod(name);
    }

    /** The bounds are the passes of an independent prototype over ten seeds, and a quarter more. */
    @ParameterizedTest
    @CsvSource({
        "epsi, none, 1, exp, 5",
        "epsi, none, 1, poly, 78",
        "epsi, none, 1, cluster, 157",
        "epsi, none, 2, exp, 4",
        "epsi, none, 2, poly, 12",
        "epsi, none, 2, cluster, 5",
        "davidson, epsi, 2, exp, 4",
        "davidson, epsi, 2, poly, 9",
        "davidson, epsi, 2, slow, 23",
        "davidson, epsi, 2, cluster, 5",
        "davidson, none, 2, exp, 10",
        "davidson, none, 2, poly, 14",
        "davidson, none, 2, slow, 23",
        "davidson, none, 2, cluster, 15"
    })
    void passesAreWithinTheAcceptedRange(String name, String correction, int sketchPasses, String shape, int passes) {
        Settings settings = method(name)
                .with("size", 100)
                .with("sketch-passes", sketchPasses)
                .withTolerance(1e-10);
        for (int seed = 0; seed < 3; seed++) {
            Settings seeded =
                    (name.equals("davidson") ? settings.with("correction", correction) : settings).withSeed(seed);
            Result<Eigenproblem.Pairs> result = Residua.eig(largest(spectrum(shape), 10), seeded);
            assertArrayEquals(
                    Arrays.copyOf(spectrum(shape), 10), result.answer().values(), 1e-9);
            assertTrue(result.passes() <= 1.25 * passes, result.passes() + " passes");
        }
    }

    @Test
    void epsiConvergesFasterWithALargerSketch() {
        double[] rates = IntStream.of(20, 80, 320)
                .mapToDouble(size -> {
                    Settings settings = method("epsi")
                            .with("size", size)
                            .with("sketch-passes", 1)
                            .withTolerance(1e-12);
                    List<Double> history =
                            Residua.eig(largest(spectrum("poly"), 1), settings).history();
                    return history.get(history.size() - 1) / history.get(history.size() - 2);
                })
                .toArray();
        assertTrue(rates[0] > 1.5 * rates[1] && rates[1] > 1.5 * rates[2], Arrays.toString(rates));
    }

    @Test
    void everyMethodFindsEveryCopyOfARepeatedEigenvalue() {
        for (String name : List.of("auto", "block-krylov", "davidson", "subspace", "epsi", "lazy-epsi")) {
            double[] values = Residua.eig(largest(spectrum("repeated"), 10), method(name))
                    .answer()
                    .values();
            assertArrayEquals(Arrays.copyOf(spectrum("repeated"), 10), values, 1e-12, name);
        }
    }

    private static SparseMatrix sparseDiagonal(double[] entries) {
        int[] indices = IntStream.rangeClosed(0, entries.length).toArray();
        return SparseMatrix.wrap(entries.length, entries.length, indices, indices, entries);
    }

    /** Sparse matrices start with two columns, which cannot hold a third copy. */
    @ParameterizedTest
    @CsvSource({"1, 0, 2", "2, 0, 6", "3, 0, 6", "3, 1e-7, 6", "7, 0, 10", "7, 1e-9, 10"})
    void aNarrowBlockWidensForCopiesAndOnlyForThem(int copies, double spacing, String width) {
        double[] diagonal = IntStream.range(0, ORDER)
                .mapToDouble(i -> i == 0 ? 2 : i <= copies ? 1 - i * spacing : 0.9 / (i - copies))
                .toArray();
        for (int seed = 0; seed < 5; seed++) {
            Result<Eigenproblem.Pairs> result = Residua.eig(
                    Eigenproblem.largest(sparseDiagonal(diagonal), 10),
                    Settings.defaults().withSeed(seed));
            assertArrayEquals(Arrays.copyOf(diagonal, 10), result.answer().values(), 2e-8);
            assertEquals(width, result.details().get("block_width"));
        }
    }

    /** An outlier makes the basis drift quickly, and a flat rest makes it run through many restarts. */
    @Test
    void aLongRunStaysOrthonormal() {
        double[] diagonal = IntStream.range(0, ORDER)
                .mapToDouble(i -> i == 0 ? 1000 : 1 - i / (double) ORDER)
                .toArray();
        for (double tolerance : new double[] {1e-8, 1e-13}) {
            Eigenproblem.Pairs pairs = Residua.eig(
                            Eigenproblem.largest(sparseDiagonal(diagonal), 6),
                            Settings.defaults().withTolerance(tolerance))
                    .answer();
            assertArrayEquals(Arrays.copyOf(diagonal, 6), pairs.values(), 1000 * tolerance);
            assertArrayEquals(
                    Matrix.identity(6).toArray(),
                    Products.transposeTimes(pairs.vectors(), pairs.vectors()).toArray(),
                    1e-13);
        }
    }

    @Test
    void everySketchCanBuildTheApproximation() {
        for (Factory<Sketch> sketch : Residua.catalog().factories(Sketch.SLOT)) {
            Result<Eigenproblem.Pairs> result =
                    Residua.eig(Eigenproblem.largest(gram(), 3), method("epsi").with("sketch", sketch.name()));
            assertArrayEquals(
                    Residua.eig(gram(), 3).answer().values(), result.answer().values(), 1e-12, sketch.name());
        }
    }

    private static Matrix gram() {
        Matrix a = Problems.planted(1, 151, 150, 1e6, 0).a();
        return Products.transposeTimes(a, a);
    }

    private static SparseMatrix cycleLaplacian(int nodes) {
        Matrix a = Matrix.zeros(nodes, nodes);
        for (int i = 0; i < nodes; i++) {
            a.set(i, i, 2);
            a.set(i, (i + 1) % nodes, -1);
            a.set((i + 1) % nodes, i, -1);
        }
        return SparseMatrix.of(a);
    }

    /** The eigenvalues are 2 - 2 cos(2 pi j / 200), all but the two extreme ones twice. */
    @Test
    void bothEndsOfACycleHaveTheirDoubleEigenvalues() {
        double[] low = IntStream.range(0, 5)
                .map(i -> (i + 1) / 2)
                .mapToDouble(j -> 2 - 2 * Math.cos(Math.PI * j / 100))
                .toArray();
        for (String name : GENERAL) {
            assertArrayEquals(
                    low,
                    Residua.eig(Eigenproblem.smallest(cycleLaplacian(200), 5), method(name))
                            .answer()
                            .values(),
                    1e-11,
                    name);
            double[] high = Residua.eig(Eigenproblem.largest(cycleLaplacian(200), 5), method(name))
                    .answer()
                    .values();
            assertArrayEquals(low, Arrays.stream(high).map(value -> 4 - value).toArray(), 1e-11, name);
        }
    }

    @Test
    void aPreconditionerSpeedsDavidsonTowardsTheSmallestOnly() {
        double[] diagonal =
                IntStream.rangeClosed(1, 500).mapToDouble(i -> (double) i * i).toArray();
        SparseMatrix a = sparseDiagonal(diagonal);
        Settings helped = method("davidson").with("preconditioner", "jacobi");
        Result<Eigenproblem.Pairs> low = Residua.eig(Eigenproblem.smallest(a, 3), helped);
        assertArrayEquals(new double[] {1, 4, 9}, low.answer().values(), 1e-5);
        assertTrue(10 * low.passes()
                < Residua.eig(Eigenproblem.smallest(a, 3), method("davidson")).passes());
        Result<Eigenproblem.Pairs> high = Residua.eig(Eigenproblem.largest(a, 1), helped);
        assertEquals(250_000, high.answer().values()[0], 1e-5);
        assertTrue(high.warnings().get(0).contains("not used"));
    }

    @Test
    void largestMeansByValueAndNotByMagnitude() {
        double[] diagonal = IntStream.range(0, 500)
                .mapToDouble(i -> i < 40 ? -3 - i / 40.0 : 2.0 / (i - 39))
                .toArray();
        for (String name : GENERAL) {
            assertArrayEquals(
                    new double[] {2, 1},
                    Residua.eig(largest(diagonal, 2), method(name)).answer().values(),
                    1e-12,
                    name);
        }
    }

    @Test
    void zeroLowRankAndExtremeMatricesGiveOrthonormalVectors() {
        for (double scale : new double[] {0, 1, 1e300, 1e-300}) {
            double[] diagonal = IntStream.range(0, 900)
                    .mapToDouble(i -> i < 2 ? scale * (2 - i) : 0)
                    .toArray();
            for (Factory<?> factory : Residua.catalog().factories(Eigenproblem.METHODS)) {
                Eigenproblem.Pairs pairs = Residua.eig(largest(diagonal, 4), method(factory.name()))
                        .answer();
                assertArrayEquals(Arrays.copyOf(diagonal, 4), pairs.values(), 1e-13 * scale, factory.name());
                assertArrayEquals(
                        Matrix.identity(4).toArray(),
                        Products.transposeTimes(pairs.vectors(), pairs.vectors())
                                .toArray(),
                        1e-13);
            }
        }
    }

    @Test
    void blockKrylovTakesInexactProductsToTheirOwnAccuracy() {
        Transposable exact = Operators.diagonal(spectrum("poly"));
        AtomicLong calls = new AtomicLong();
        UnaryOperator<Matrix> noisy = x -> Elementwise.plus(
                exact.times(x), 1e-9, RandomFills.gaussian(Key.of(calls.incrementAndGet()), ORDER, x.cols()));
        Eigenproblem problem =
                new Eigenproblem(Operators.of(ORDER, ORDER, noisy, noisy), 5, Eigenproblem.Which.LARGEST);
        assertArrayEquals(
                Arrays.copyOf(spectrum("poly"), 5),
                Residua.eig(problem, method("block-krylov").withTolerance(1e-6))
                        .answer()
                        .values(),
                1e-6);
        calls.set(0);
        assertEquals(
                Stop.STAGNATED,
                Residua.eig(problem, method("block-krylov").withTolerance(1e-9)).stop());
    }

    @Test
    void theWrongKindOfMatrixIsRefusedWithTheRemedy() {
        Matrix skewed = gram();
        skewed.add(140, 3, 1e-7);
        assertTrue(assertThrows(InputException.class, () -> Residua.eig(skewed, 2))
                .getMessage()
                .contains("use svd"));
        skewed.set(140, 3, skewed.get(3, 140) + 1e-13);
        assertEquals(Stop.CONVERGED, Residua.eig(skewed, 2).stop());
        skewed.set(7, 8, Double.NaN);
        assertTrue(assertThrows(InputException.class, () -> Residua.eig(skewed, 2))
                .getMessage()
                .contains("row 8, column 9"));

        double[] indefinite = spectrum("poly");
        indefinite[50] = -0.5;
        for (String name : List.of("nystrom", "epsi", "lazy-epsi")) {
            assertTrue(assertThrows(InputException.class, () -> Residua.eig(largest(indefinite, 3), method(name)))
                    .getMessage()
                    .contains("davidson"));
        }
    }

    @Test
    void autoFallsBackOnTheDenseMethodWhenStepsRunOut() {
        double[] crowded =
                IntStream.range(0, 400).mapToDouble(i -> Math.pow(i + 1, 3)).toArray();
        Result<Eigenproblem.Pairs> result = Residua.eig(
                Eigenproblem.smallest(sparseDiagonal(crowded), 3),
                Settings.defaults().with("steps", 50));
        assertEquals("dense", result.details().get("solver"));
        assertArrayEquals(new double[] {1, 8, 27}, result.answer().values(), 1e-6);
    }

    @Test
    void runningOutOfStepsIsNotConvergence() {
        assertEquals(
                Stop.ITERATION_LIMIT,
                Residua.eig(
                                largest(spectrum("slow"), 10),
                                method("block-krylov").with("steps", 3))
                        .stop());
    }
}
