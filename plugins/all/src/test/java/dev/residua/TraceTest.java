package dev.residua;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Estimate;
import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Result;
import dev.residua.api.Settings;
import dev.residua.api.SparseMatrix;
import dev.residua.api.Stop;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.problems.Diagonal;
import dev.residua.problems.MatrixFunction;
import dev.residua.problems.Trace;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TraceTest {
    private static final Settings DEFAULTS = Settings.defaults();
    private static final List<String> METHODS =
            List.of("sampling", "hutchinson", "hutch++", "xtrace", "xnystrace", "sampled");
    private static final Planted SHIFTED = Planted.of(300, i -> 1.1 + 6.0 / (1 + i));

    /** Three half-widths are six standard errors or more, which a right method exceeds less than once in 1e5 runs. */
    private static void assertNear(double truth, Estimate estimate, String what) {
        assertEquals(truth, estimate.value(), 1.5 * (estimate.high() - estimate.low()) + 1e-12 * Math.abs(truth), what);
    }

    private static String refusal(Trace problem, String method) {
        return assertThrows(InputException.class, () -> Planted.solve(problem, method, DEFAULTS), method)
                .getMessage();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"identity", "power:2", "power:3", "power:4", "power:0.5", "power:-2", "inverse", "log", "exp"})
    void everyMethodTakesEveryFunctionWithinItsBudget(String name) {
        MatrixFunction function = MatrixFunction.parse(name);
        assertEquals(name, function.toString());
        int budget = function.isPolynomial() ? 250 : 1200;
        for (String method : METHODS) {
            int[] seen = {0};
            UnaryOperator<Matrix> counted = x -> {
                seen[0] += x.cols();
                return Products.times(SHIFTED.matrix(), x);
            };
            Trace problem = Trace.of(Operators.of(300, 300, counted, counted), function)
                    .withProducts(method.equals("sampled") && !function.isPolynomial() ? 2500 : budget);
            Result<Estimate> result = Planted.solve(problem, method, DEFAULTS);
            assertNear(SHIFTED.trace(function), result.answer(), method);
            // At worst a draw's spread is 1.41 times its mean, which for 60 draws gives a half-width of 0.41.
            assertTrue(result.error() < 0.41, method + " " + result.error());
            assertTrue(seen[0] <= problem.products().orElseThrow(), method + " used " + seen[0]);
            assertEquals(Integer.toString(seen[0]), result.details().get("products"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"power:0", "identity", "power:2", "power:3", "power:6", "power:0.5", "inverse", "log", "exp"})
    void autoIsExactOnASmallStoredMatrix(String name) {
        MatrixFunction function = MatrixFunction.parse(name);
        for (StoredMatrix a : List.of(SHIFTED.matrix(), SparseMatrix.of(SHIFTED.matrix()))) {
            Result<Estimate> result = Planted.solve(Trace.of(a, function), "auto", DEFAULTS);
            assertEquals(Stop.CONVERGED, result.stop());
            assertEquals(1, result.answer().value() / SHIFTED.trace(function), 1e-12);
            double[] diagonal = Planted.solve(Diagonal.of(a, function), "auto", DEFAULTS)
                    .answer()
                    .values();
            double[] truth = SHIFTED.diagonal(function);
            assertArrayEquals(truth, diagonal, 1e-12 * SHIFTED.trace(function));
        }
    }

    @Test
    void lowRankIsExact() {
        Planted low = Planted.of(200, i -> i < 6 ? 1 + i : 0);
        for (String method : List.of("auto", "hutch++", "xtrace", "xnystrace")) {
            Trace problem = Trace.of(Planted.opaque(low.matrix()), MatrixFunction.IDENTITY)
                    .withProducts(40);
            assertEquals(21, Planted.solve(problem, method, DEFAULTS).answer().value(), 1e-10, method);
        }
    }

    @Test
    void moreProbesThanRowsAreExact() {
        for (int order : new int[] {1, 2, 5, 13, 70}) {
            Planted small = Planted.of(order, i -> 2 + i);
            for (String method : METHODS) {
                for (MatrixFunction function : List.of(MatrixFunction.IDENTITY, MatrixFunction.LOG)) {
                    Trace problem = Trace.of(Planted.opaque(small.matrix()), function)
                            .withProducts(function.isPolynomial() || order < 70 ? order + 1 : 20000);
                    Estimate estimate = Planted.solve(problem, method, DEFAULTS).answer();
                    assertEquals(0, estimate.samples());
                    assertEquals(
                            small.trace(function),
                            estimate.value(),
                            estimate.high() - estimate.value() + 1e-11,
                            method);
                }
            }
        }
    }

    /** Small orders and budgets meet every boundary between exact routes, pilots, models and draws. */
    @Test
    void anyOrderAndBudgetIsKeptOrRefused() {
        Key key = Key.of(5);
        for (int trial = 0; trial < 400; trial++) {
            int order = 1 + (int) key.child("order").below(trial, 90);
            Planted a = Planted.of(order, i -> 1 + 4.0 / (1 + i));
            MatrixFunction function =
                    MatrixFunction.parse(List.of("identity", "power:2", "power:3", "power:5", "log", "exp", "inverse")
                            .get(trial % 7));
            long budget = 1 + key.child("budget").below(trial, 300);
            String method = trial % 5 == 0 ? "auto" : METHODS.get(trial % 6);
            Settings settings = trial % 11 < 5 ? DEFAULTS : DEFAULTS.withTolerance(1e-2);
            String what = order + " " + function + " " + budget + " " + method;
            try {
                Result<Estimate> result = Planted.solve(
                        Trace.of(Planted.opaque(a.matrix()), function).withProducts(budget), method, settings);
                assertTrue(Long.parseLong(result.details().get("products")) <= budget, what);
                assertNear(a.trace(function), result.bestEffort(), what);
            } catch (InputException refusal) {
                assertTrue(refusal.getMessage().contains("too few products"), what + refusal.getMessage());
            }
        }
    }

    @Test
    void nanAndIndefiniteMatricesFail() {
        Matrix spoilt = SHIFTED.matrix().copy();
        spoilt.set(4, 7, Double.NaN);
        Matrix indefinite = Planted.of(300, i -> i == 0 ? -1e-3 : 1 + i / 300.0).matrix();
        for (String method : Stream.concat(Stream.of("auto"), METHODS.stream()).toList()) {
            assertTrue(
                    refusal(Trace.of(spoilt, MatrixFunction.IDENTITY), method).contains("row 5, column 8"));
            assertTrue(refusal(Trace.of(Planted.opaque(spoilt), MatrixFunction.IDENTITY), method)
                    .contains("NaN"));
            assertTrue(refusal(Trace.of(indefinite, MatrixFunction.LOG), method).contains("positive definite"));
        }
        Matrix singular = Planted.of(300, i -> i == 0 ? 0 : 1 + i / 300.0).matrix();
        for (String method : List.of("auto", "sampling")) {
            assertTrue(refusal(Trace.of(singular, MatrixFunction.LOG), method).contains("positive definite"));
            assertTrue(
                    refusal(Trace.of(singular, MatrixFunction.INVERSE), method).contains("to rounding"));
        }
    }

    @Test
    void badInputIsNamed() {
        Matrix general = RandomFills.gaussian(Key.of(1), 100, 100);
        assertTrue(refusal(Trace.of(general, MatrixFunction.EXP), "auto").contains("symmetric"));
        assertTrue(refusal(Trace.of(general, MatrixFunction.EXP), "hutchinson").contains("symmetric"));
        Trace indefinite = Trace.of(Planted.of(100, i -> 50 - i).matrix(), MatrixFunction.IDENTITY);
        assertTrue(refusal(indefinite.withProducts(30), "xnystrace").contains("semidefinite"));
        assertTrue(refusal(indefinite.withProducts(3), "hutchinson").contains("2 more"));
        assertThrows(InputException.class, () -> Trace.of(Matrix.zeros(3, 2), MatrixFunction.LOG));
        assertThrows(InputException.class, () -> indefinite.withProducts(0));
        assertThrows(InputException.class, () -> MatrixFunction.parse("power:x"));
    }

    @Test
    void takesMatricesThatAreNotSymmetric() {
        Matrix a = Elementwise.plus(SHIFTED.matrix(), 0.02, RandomFills.gaussian(Key.of(2), 300, 300));
        Matrix cube = Products.times(a, Products.times(a, a));
        double truth = IntStream.range(0, 300).mapToDouble(i -> cube.get(i, i)).sum();
        for (String method : List.of("auto", "sampling", "hutchinson", "hutch++", "xtrace")) {
            Trace problem =
                    Trace.of(SparseMatrix.of(a), MatrixFunction.power(3)).withProducts(400);
            assertNear(truth, Planted.solve(problem, method, DEFAULTS).answer(), method);
        }
        Trace inverse = Trace.of(Matrix.ofRows(new double[] {1, 2}, new double[] {3, 4}), MatrixFunction.INVERSE);
        assertEquals(-2.5, Planted.solve(inverse, "auto", DEFAULTS).answer().value(), 1e-13);
    }

    @Test
    void reachesAToleranceOrSaysThatTheBudgetEnded() {
        Planted decaying = Planted.named("polynomial", 600);
        Trace problem = Trace.of(Planted.opaque(decaying.matrix()), MatrixFunction.IDENTITY);
        for (String method : List.of("auto", "hutch++", "xtrace", "xnystrace")) {
            Result<Estimate> result = Planted.solve(problem, method, DEFAULTS.withTolerance(5e-3));
            assertEquals(Stop.CONVERGED, result.stop(), method);
            assertTrue(result.error() <= 5e-3 && result.answer().samples() > 0, method);
            assertNear(decaying.trace(MatrixFunction.IDENTITY), result.answer(), method);
            assertEquals(
                    Stop.APPROXIMATE,
                    Planted.solve(problem.withProducts(100), method, DEFAULTS.withTolerance(1e-9))
                            .stop());
        }
    }

    @Test
    void anUnsettledQuadratureIsNoSuccess() {
        Matrix hard = Planted.of(300, i -> Math.pow(1e-8, i / 299.0)).matrix();
        Result<Estimate> result =
                Planted.solve(Trace.of(hard, MatrixFunction.INVERSE).withProducts(200), "hutchinson", DEFAULTS);
        assertEquals(Stop.ITERATION_LIMIT, result.stop());
        Matrix huge = Planted.of(300, i -> 1000.0 / (1 + i)).matrix();
        for (String method : List.of("auto", "sampling", "hutchinson", "hutch++", "xtrace", "xnystrace")) {
            assertTrue(refusal(Trace.of(huge, MatrixFunction.EXP), method).contains("too large"), method);
        }
    }

    @Test
    void unitsAndThreadsChangeNothing() {
        for (String method : METHODS) {
            Trace problem = Trace.of(SHIFTED.matrix(), MatrixFunction.IDENTITY).withProducts(120);
            Result<Estimate> plain = Planted.solve(problem, method, DEFAULTS.withThreads(1));
            assertEquals(
                    plain.answer(),
                    Planted.solve(problem, method, DEFAULTS.withThreads(3)).answer());
            for (int exponent : new int[] {-700, 700}) {
                Matrix scaled = SHIFTED.matrix().copy();
                Elementwise.scale(Math.scalb(1.0, exponent), scaled);
                Result<Estimate> result =
                        Planted.solve(Trace.of(scaled, MatrixFunction.IDENTITY).withProducts(120), method, DEFAULTS);
                assertEquals(plain.answer().value(), Math.scalb(result.answer().value(), -exponent), 1e-8, method);
                assertEquals(plain.error(), result.error(), 1e-8, method);
            }
            Trace zero = Trace.of(Matrix.zeros(200, 200), MatrixFunction.IDENTITY);
            assertEquals(0, Planted.solve(zero, method, DEFAULTS).answer().value(), 0, method);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"identity", "power:3", "inverse", "exp"})
    void diagonalIntervalsCover(String name) {
        MatrixFunction function = MatrixFunction.parse(name);
        double[] truth = SHIFTED.diagonal(function);
        for (String method : List.of("sampling", "hutchinson", "diag++")) {
            Diagonal problem =
                    Diagonal.of(SHIFTED.matrix(), function).withProducts(function.isPolynomial() ? 250 : 1500);
            Diagonal.Entries entries = Planted.solve(problem, method, DEFAULTS).answer();
            long covered = IntStream.range(0, 300)
                    .filter(i -> Math.abs(entries.values()[i] - truth[i]) <= entries.halfWidths()[i])
                    .count();
            // Five binomial standard deviations below 95%.
            assertTrue(covered >= 266, method + " covers " + covered);
        }
    }
}
