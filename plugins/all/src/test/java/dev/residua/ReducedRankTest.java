package dev.residua;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Generator;
import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Result;
import dev.residua.api.Settings;
import dev.residua.api.Solver;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Table;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Lapack;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.kernels.RowQr;
import dev.residua.problems.ReducedRank;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The truth is a dense SVD of the residual, and the optimum is in closed form or comes from dense SVDs too. */
class ReducedRankTest {
    private static final Settings AUTO = Settings.defaults();
    private static final Settings KRYLOV = AUTO.withMethod("block-krylov");
    private static final Map<String, Table> TRAP =
            Residua.catalog().create(Generator.SLOT, "rrr-trap").generate(Key.of(1));
    private static final Matrix TRAP_A = TRAP.get("a").values().toDense();
    private static final Matrix TRAP_B = TRAP.get("b").values().toDense();

    static Stream<Named<Settings>> methods() {
        return Stream.of(
                Named.of("auto", AUTO),
                Named.of("sou-rantzer", AUTO.withMethod("sou-rantzer")),
                Named.of("block-krylov", KRYLOV),
                Named.of("polynomial", KRYLOV.with("inverse", "polynomial")),
                Named.of("sketched", KRYLOV.with("projection", "sketch").with("size-factor", 4)));
    }

    private static Result<ReducedRank.Factors> solve(ReducedRank problem, Settings settings) {
        return Solver.of(Residua.catalog(), ReducedRank.METHODS, settings).solve(problem);
    }

    private static ReducedRank frobenius(StoredMatrix a, StoredMatrix b, int rank) {
        return ReducedRank.of(a, b, rank).withNorm(ReducedRank.Norm.FROBENIUS);
    }

    private static Matrix gaussian(long seed, int rows, int cols) {
        return RandomFills.gaussian(Key.of(seed), rows, cols);
    }

    private static Matrix scaled(double factor, Matrix a) {
        Matrix copy = a.copy();
        Elementwise.scale(factor, copy);
        return copy;
    }

    private static double singularValue(Matrix a, int index) {
        return index < Math.min(a.rows(), a.cols())
                ? Lapack.svd(a.rows() > a.cols() ? RowQr.of(a, a.cols()) : a)
                        .values()
                        .get(index, 0)
                : 0;
    }

    private static Matrix pseudoInverse(Matrix a) {
        Lapack.Svd svd = Lapack.svd(a);
        double[] values = svd.values().toArray();
        Elementwise.scaleColumns(
                Arrays.stream(values)
                        .map(value -> value > 1e-11 * values[0] ? 1 / value : 0)
                        .toArray(),
                svd.u());
        return Products.times(svd.u(), svd.vt()).transposed();
    }

    private static Matrix residual(Matrix a, Matrix x, Matrix b) {
        return Elementwise.plus(b, -1, Products.times(a, x));
    }

    private static double optimum(Matrix a, Matrix b, int rank) {
        return Math.max(singularValue(b, rank), singularValue(residual(a, Products.times(pseudoInverse(a), b), b), 0));
    }

    /** Izenman's closed form, on A stacked over the root of the ridge. */
    private static Matrix frobeniusSolution(Matrix a, Matrix b, int rank, double ridge) {
        Matrix stacked = Matrix.zeros(a.rows() + a.cols(), a.cols());
        a.copyTo(stacked.rowRange(0, a.rows()));
        scaled(Math.sqrt(ridge), Matrix.identity(a.cols())).copyTo(stacked.rowRange(a.rows(), stacked.rows()));
        Matrix x = Products.times(pseudoInverse(stacked).columnRange(0, a.rows()), b);
        Matrix vt = Lapack.svd(Products.times(stacked, x)).vt();
        Matrix leading = vt.rowRange(0, Math.min(rank, vt.rows()));
        return Products.times(Products.timesTranspose(x, leading), leading);
    }

    private static void assertClose(Matrix expected, Matrix actual, double tolerance) {
        assertEquals(
                0, Elementwise.norm(Elementwise.plus(expected, -1, actual)), tolerance * Elementwise.norm(expected));
    }

    /** Requires the promised error, and reported figures that are right to the tenth of epsilon that they claim. */
    private static void assertOptimal(Matrix a, Matrix b, ReducedRank.Factors factors, double optimum, double epsilon) {
        Matrix residual = residual(a, factors.coefficients(), b);
        double error = singularValue(residual, 0);
        double rounding = 1e-11 * Elementwise.norm(b);
        double accuracy = Math.min(1e-3, epsilon / 10);
        assertTrue(error <= (1 + epsilon) * optimum + rounding, error + " against " + optimum);
        assertEquals(error, factors.operatorError(), accuracy * error + rounding);
        assertEquals(optimum, factors.lowerBound(), accuracy * optimum + rounding);
        assertTrue(factors.lowerBound() <= optimum + rounding);
        assertEquals(Elementwise.norm(residual), factors.frobeniusError(), 1e-8 * error + rounding);
    }

    @ParameterizedTest
    @MethodSource("methods")
    void escapesTheTinyTrap(Settings settings) {
        Matrix a = Matrix.wrap(3, 2, new double[] {0, 0, 1, 0, 0, 1});
        Matrix b = Matrix.wrap(3, 2, new double[] {1, 0, 1, 0, 0, 1.05});
        ReducedRank.Factors factors = solve(ReducedRank.of(a, b, 1), settings).answer();
        assertOptimal(a, b, factors, 1.05, 0.01);
        assertClose(Matrix.wrap(2, 2, new double[] {1, 0, 0, 0}), factors.coefficients(), 1e-12);
        assertEquals(Math.sqrt(2), solve(frobenius(a, b, 1), settings).answer().operatorError(), 1e-12);
    }

    @ParameterizedTest
    @MethodSource("methods")
    void escapesTheLargeTrap(Settings settings) {
        for (double epsilon : new double[] {0.1, 0.01}) {
            ReducedRank problem = ReducedRank.of(TRAP_A, TRAP_B, 5).withEpsilon(epsilon);
            assertOptimal(TRAP_A, TRAP_B, solve(problem, settings).answer(), 1.05, epsilon);
        }
    }

    @Test
    void theFrobeniusSolutionFallsIntoTheTrap() {
        Matrix gram = Products.transposeTimes(TRAP_B, TRAP_B);
        assertEquals(1.05 * 1.05, Lapack.symmetricEigen(gram).values().get(200 - 6, 0), 1e-10);
        ReducedRank.Factors trapped = solve(frobenius(TRAP_A, TRAP_B, 5), AUTO).answer();
        assertEquals(Math.sqrt(2) / 1.05, trapped.ratio(), 1e-6);
        Result<ReducedRank.Factors> corrected = solve(ReducedRank.of(TRAP_A, TRAP_B, 5), AUTO);
        assertEquals(trapped.ratio() - 1, corrected.initialError(), 1e-3);
        assertTrue(trapped.frobeniusError() < corrected.answer().frobeniusError());
    }

    @Test
    void retriesDeeperAfterTooShallowASpace() {
        Result<ReducedRank.Factors> result = solve(ReducedRank.of(TRAP_A, TRAP_B, 5), KRYLOV.with("depth", 1));
        assertTrue(result.initialError() > 0.01 && result.iterations() > 0);
        assertOptimal(TRAP_A, TRAP_B, result.answer(), 1.05, 0.01);
    }

    @Test
    void meetsTheLeastEpsilon() {
        ReducedRank problem = ReducedRank.of(TRAP_A, TRAP_B, 7).withEpsilon(1e-6);
        for (Settings settings : List.of(AUTO, KRYLOV)) {
            assertOptimal(TRAP_A, TRAP_B, solve(problem, settings).answer(), 1.05, 1e-6);
        }
    }

    /** One more target, which A explains fully, is far larger than the trap beside it. */
    @ParameterizedTest
    @MethodSource("methods")
    void seesATrapBesideAHugeComponent(Settings settings) {
        Map<String, Table> trap = Residua.catalog()
                .resolve(
                        Generator.SLOT,
                        "rrr-trap",
                        Map.of("rows", "300", "features", "70", "targets", "60", "rank", "2", "condition", "10"))
                .create()
                .generate(Key.of(2));
        Matrix a = Matrix.zeros(301, 71);
        trap.get("a").values().copyTo(a.block(0, 0, 300, 70));
        a.set(300, 70, 1);
        Matrix turn = gaussian(3, 61, 61);
        Orthonormal.make(turn, Key.of(3));
        Matrix mixed = Products.times(a, gaussian(4, 71, 71));
        for (double huge : new double[] {30, 1e3, 1e6, 1e9}) {
            Matrix plain = Matrix.zeros(301, 61);
            trap.get("b").values().copyTo(plain.block(0, 0, 300, 60));
            plain.set(300, 60, huge);
            Matrix b = Products.times(plain, turn);
            assertOptimal(mixed, b, solve(ReducedRank.of(mixed, b, 3), settings).answer(), 1.05, 0.01);
        }
    }

    @ParameterizedTest
    @MethodSource("methods")
    void isOptimalForAnyShapeAndRank(Settings settings) {
        for (int seed = 0; seed < 60; seed++) {
            Key key = Key.of(seed);
            int most = seed % 3 == 0 ? 6 : 90;
            int rows = 1 + (int) key.below(0, 2L * most);
            int features = 1 + (int) key.below(1, most);
            int targets = 1 + (int) key.below(2, most);
            int rank = 1 + (int) key.below(3, seed % 5 == 0 ? most : 6);
            int inner = 1 + (int) key.below(4, 2L * most);
            Matrix a = Products.times(gaussian(seed, rows, inner), gaussian(seed + 100, inner, features));
            Matrix b = Products.times(a, gaussian(seed + 200, features, targets));
            Elementwise.add(seed % 4 * Math.sqrt(features * inner), gaussian(seed + 300, rows, targets), b);
            Elementwise.scaleColumns(
                    IntStream.range(0, targets)
                            .mapToDouble(j -> Math.pow(1 - key.uniform(5) * key.uniform(6), j))
                            .toArray(),
                    b);
            ReducedRank.Factors factors =
                    solve(ReducedRank.of(a, b, rank), settings).answer();
            assertOptimal(a, b, factors, optimum(a, b, rank), 0.01);
            Matrix x = factors.coefficients();
            assertClose(Products.times(pseudoInverse(a), Products.times(a, x)), x, 1e-8);
            double ridge = seed % 2 * 7.0;
            ReducedRank.Factors fit =
                    solve(frobenius(a, b, rank).withRidge(ridge), settings).answer();
            assertClose(frobeniusSolution(a, b, rank, ridge), fit.coefficients(), 1e-6);
            assertEquals(factors.lowerBound(), fit.lowerBound(), 1e-3 * fit.lowerBound() + 1e-11 * Elementwise.norm(b));
            assertEquals(
                    Elementwise.norm(residual(a, fit.coefficients(), b)),
                    fit.frobeniusError(),
                    1e-10 * Elementwise.norm(b));
        }
    }

    @ParameterizedTest
    @MethodSource("methods")
    void oneTargetOrAnAmpleRankIsLeastSquares(Settings settings) {
        Matrix a = gaussian(1, 400, 70);
        for (int[] shape : new int[][] {{1, 1}, {1, 9}, {4, 4}, {90, 70}, {90, Integer.MAX_VALUE}}) {
            Matrix b = gaussian(2, 400, shape[0]);
            ReducedRank.Factors factors =
                    solve(ReducedRank.of(a, b, shape[1]), settings).answer();
            assertClose(Products.times(pseudoInverse(a), b), factors.coefficients(), 1e-9);
            assertEquals(1, factors.ratio(), 1e-6);
        }
    }

    @ParameterizedTest
    @MethodSource("methods")
    @Tag("slow")
    void recoversAnExactFitWithGradedComponents(Settings settings) {
        Matrix a = gaussian(1, 500, 100);
        Matrix right = gaussian(2, 6, 120);
        Elementwise.scaleRows(new double[] {1, 0.3, 3e-3, 1e-5, 1e-8, 1e-10}, right);
        Matrix x = Products.times(gaussian(3, 100, 6), right);
        Matrix b = Products.times(a, x);
        for (int rank : new int[] {6, 9}) {
            for (ReducedRank problem : List.of(ReducedRank.of(a, b, rank), frobenius(a, b, rank))) {
                ReducedRank.Factors factors = solve(problem, settings).answer();
                assertClose(x, factors.coefficients(), 1e-11);
                assertEquals(1, factors.ratio());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("methods")
    void takesMatricesOfZeros(Settings settings) {
        Matrix some = gaussian(1, 400, 60);
        Matrix none = Matrix.zeros(400, 60);
        for (Matrix[] pair : new Matrix[][] {{none, some}, {some, none}, {none, none}}) {
            for (ReducedRank problem : List.of(ReducedRank.of(pair[0], pair[1], 2), frobenius(pair[0], pair[1], 2))) {
                ReducedRank.Factors factors = solve(problem, settings).answer();
                assertEquals(0, Elementwise.norm(factors.coefficients()));
                assertOptimal(pair[0], pair[1], factors, singularValue(pair[1], 0), 0.01);
            }
        }
    }

    @Test
    void unitsAndRepeatedColumnsChangeNothing() {
        Matrix a = Matrix.zeros(800, 130);
        TRAP_A.copyTo(a.columnRange(0, 120));
        TRAP_A.columnRange(0, 9).copyTo(a.columnRange(120, 129));
        assertOptimal(a, TRAP_B, solve(ReducedRank.of(a, TRAP_B, 5), AUTO).answer(), 1.05, 0.01);
        Elementwise.scaleColumns(
                IntStream.range(0, 130)
                        .mapToDouble(j -> Math.pow(10, j % 19 - 9))
                        .toArray(),
                a);
        assertOptimal(a, TRAP_B, solve(ReducedRank.of(a, TRAP_B, 5), AUTO).answer(), 1.05, 0.01);
        for (double unit : new double[] {1e-200, 1e-17, 1e17, 1e200}) {
            ReducedRank.Factors factors = solve(ReducedRank.of(scaled(unit, TRAP_A), scaled(unit, TRAP_B), 5), KRYLOV)
                    .answer();
            assertEquals(1.05, singularValue(residual(TRAP_A, factors.coefficients(), TRAP_B), 0), 0.0105);
            assertEquals(1.05, factors.lowerBound() / unit, 1e-3);
        }
    }

    @Test
    void takesSparseAndMatrixFreeData() {
        Matrix dense = Matrix.zeros(400, 300);
        for (int k = 0; k < dense.storedEntries(); k++) {
            dense.set(k / 300, k % 300, Key.of(1).uniform(k) < 0.05 ? Key.of(2).uniform(k) : 0);
        }
        Matrix a = dense.columnRange(0, 100);
        double optimum = optimum(a, dense, 10);
        ReducedRank sparse = ReducedRank.of(SparseMatrix.of(a), SparseMatrix.of(dense), 10);
        for (String projection : List.of("auto", "direct", "iterative")) {
            Settings settings = KRYLOV.with("projection", projection);
            assertOptimal(a, dense, solve(sparse, settings).answer(), optimum, 0.01);
            ReducedRank opaque = ReducedRank.of(
                    Operators.transpose(Operators.of(a.transposed())),
                    Operators.transpose(Operators.of(dense.transposed())),
                    10);
            ReducedRank.Factors factors = solve(opaque, settings).answer();
            Matrix residual = residual(a, factors.coefficients(), dense);
            assertTrue(singularValue(residual, 0) <= 1.01 * optimum);
            // Five times the largest standard error of an estimate from 128 probes.
            assertEquals(1, factors.frobeniusError() / Elementwise.norm(residual), 5 / 16.0);
        }
    }

    /** B is diagonal and of order 200000: 320 GB if dense. Nearly all of its singular values are equal. */
    @Test
    void findsATrapHiddenInAHugeFlatSpectrum() {
        int order = 200_000;
        int[] rows = IntStream.rangeClosed(0, order).toArray();
        int[] cols = IntStream.rangeClosed(0, order).map(i -> i % order).toArray();
        double[] values = DoubleStream.generate(() -> 1).limit(order + 1).toArray();
        values[1] = 1.05;
        SparseMatrix b = SparseMatrix.ofTriplets(order + 1, order, rows, cols, values);
        SparseMatrix a = SparseMatrix.ofTriplets(order + 1, 2, new int[] {0, 1}, new int[] {0, 1}, new double[] {1, 1});
        ReducedRank.Factors factors = solve(ReducedRank.of(a, b, 1), AUTO).answer();
        assertEquals(1.05, factors.lowerBound(), 1e-3);
        assertEquals(1.05, factors.operatorError(), 0.0105);
        assertEquals(1, factors.coefficients().get(0, 0), 1e-2);
        InputException refusal = assertThrows(
                InputException.class, () -> solve(ReducedRank.of(a, b, 1), AUTO.withMethod("sou-rantzer")));
        assertTrue(refusal.getMessage().contains("block-krylov"));
    }

    @Test
    void replacesASketchThatLosesRank() {
        Matrix a = Matrix.zeros(2000, 20);
        Matrix.identity(20).copyTo(a.rowRange(0, 20));
        Matrix b = gaussian(1, 2000, 8);
        Elementwise.scale(30, b.rowRange(0, 20));
        Result<ReducedRank.Factors> result = solve(
                ReducedRank.of(a, b, 3), KRYLOV.with("projection", "sketch").with("sketch", "uniform"));
        assertEquals("1", result.details().get("sketches_that_lost_rank"));
        assertOptimal(a, b, result.answer(), optimum(a, b, 3), 0.01);
    }

    @Test
    void refusesBadInputByName() {
        Matrix good = gaussian(1, 30, 4);
        Matrix bad = good.copy();
        bad.set(2, 1, Double.NaN);
        Matrix graded = gaussian(2, 400, 200);
        Elementwise.scaleColumns(
                IntStream.range(0, 200).mapToDouble(j -> Math.pow(0.9, j)).toArray(), graded);
        Matrix illConditioned = Products.times(graded, gaussian(3, 200, 200));
        Map<String, Executable> refusals = Map.of(
                "same number of rows", () -> ReducedRank.of(good, good.rowRange(0, 9), 1),
                "at least 1", () -> ReducedRank.of(good, good, 0),
                "Frobenius", () -> ReducedRank.of(good, good, 1).withRidge(1),
                "epsilon must", () -> ReducedRank.of(good, good, 1).withEpsilon(0),
                "tolerance is epsilon", () -> solve(ReducedRank.of(good, good, 1), AUTO.withTolerance(1e-12)),
                "A ", () -> solve(ReducedRank.of(bad, good, 1), AUTO),
                "B ", () -> solve(ReducedRank.of(good, bad, 1), AUTO),
                "projection=direct",
                        () -> solve(
                                ReducedRank.of(illConditioned, gaussian(4, 400, 3), 1),
                                AUTO.with("projection", "iterative")));
        refusals.forEach((cause, attempt) -> {
            String message = assertThrows(InputException.class, attempt, cause).getMessage();
            assertTrue(message.contains(cause), message);
        });
    }
}
