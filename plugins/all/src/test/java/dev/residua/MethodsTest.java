package dev.residua;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Result;
import dev.residua.api.Settings;
import dev.residua.api.Stop;
import dev.residua.kernels.Products;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The named least-squares methods that correct, and the normal equations. */
class MethodsTest {
    /** Householder QR's backward error on these sizes is a few roundings. */
    private static final double ROUNDING = 10 * Math.ulp(1.0);

    /** From words such as "lsrn iteration=chebyshev". */
    static Settings settings(String words) {
        String[] parts = words.split("[ =]", -1);
        Settings settings = Settings.defaults().withMethod(parts[0]);
        for (int k = 1; k < parts.length; k += 2) {
            settings = settings.with(parts[k], parts[k + 1]);
        }
        return settings;
    }

    static Result<Fit> solve(Problems.Planted problem, Settings settings) {
        return Residua.leastSquares(LeastSquares.of(problem.a(), problem.b()), settings);
    }

    static Stream<String> stable() {
        return Stream.concat(Stream.of("qr", "svd"), preconditioned());
    }

    static Stream<String> preconditioned() {
        return Stream.of(
                "blendenpik",
                "lsrn",
                "lsrn iteration=chebyshev",
                "spir",
                "iterative-sketching",
                "iterative-sketching variant=damped",
                "newton-sketch",
                "newton-sketch sketch=less");
    }

    private static void assertStable(Problems.Planted problem, Result<Fit> result, String what) {
        assertEquals(Stop.CONVERGED, result.stop(), what);
        double error = new Truth(problem.a())
                .backwardError(problem.b(), result.answer().toArray());
        assertTrue(error <= ROUNDING, what + ": " + error);
    }

    @ParameterizedTest
    @MethodSource("stable")
    void isBackwardStable(String method) {
        for (double[] hard : new double[][] {{10, 1}, {1e6, 0}, {1e10, 1e-3}, {1e12, 1e-6}}) {
            for (int rows : new int[] {1500, 16_000}) {
                Problems.Planted problem = Problems.planted(1, rows, 20, hard[0], hard[1]);
                assertStable(problem, solve(problem, settings(method)), rows + " rows, " + Arrays.toString(hard));
            }
        }
    }

    /**
     * A sketch distorts the range of A, which these problems share, so each digit costs the same. All are asked for five
     * digits beyond their start. A random b keeps the answer's length, and with it the error's unit, from collapsing.
     */
    @ParameterizedTest
    @MethodSource("preconditioned")
    void takesNoMorePassesAtAHigherCondition(String method) {
        double[] b = Problems.gaussian(new Random(5), 4000);
        long[] passes = DoubleStream.of(1, 1e3, 1e6, 1e9)
                .mapToLong(condition -> {
                    LeastSquares problem = LeastSquares.of(
                            Problems.planted(2, 4000, 40, condition, 0).a(), b);
                    double start = Residua.leastSquares(
                                    problem, settings(method).withTolerance(0.9))
                            .initialError();
                    Result<Fit> result =
                            Residua.leastSquares(problem, settings(method).withTolerance(1e-5 * start));
                    assertEquals(Stop.CONVERGED, result.stop());
                    return result.passes();
                })
                .toArray();
        assertTrue(Arrays.stream(passes).allMatch(count -> count <= 1.5 * passes[0]), Arrays.toString(passes));
    }

    @ParameterizedTest
    @MethodSource("stable")
    void findsTheLeastNormWhenWideOrDeficient(String method) {
        Random random = new Random(3);
        Matrix deficient = Products.times(Problems.gaussian(random, 600, 7), Problems.gaussian(random, 7, 12));
        for (Matrix a : List.of(deficient, deficient.transposed(), Problems.gaussian(random, 7, 500))) {
            double[] b = Problems.gaussian(random, a.rows());
            Fit fit = Residua.leastSquares(LeastSquares.of(a, b), settings(method))
                    .answer();
            double[] expected = new Truth(a).solve(b, 7);
            assertEquals(7, fit.rank().orElseThrow());
            assertTrue(Problems.distance(expected, fit.toArray()) <= 1e-11 * Problems.norm(expected), a.shape());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "gaussian",
                "rademacher",
                "orthogonal",
                "srht",
                "dct",
                "count-sketch",
                "sparse-sign",
                "uniform",
                "leverage",
                "less"
            })
    void takesAnySketch(String sketch) {
        Problems.Planted problem = Problems.planted(4, 400, 8, 2, 0.5);
        for (String method :
                List.of("blendenpik", "lsrn", "spir", "iterative-sketching", "newton-sketch", "sketch-and-project")) {
            assertStable(problem, solve(problem, settings(method).with("sketch", sketch)), method);
        }
    }

    /** With 3 columns and 12 rows, the fixed coefficients alone diverge for about one sketch in ten. */
    @ParameterizedTest
    @ValueSource(strings = {"iterative-sketching", "iterative-sketching variant=damped", "lsrn iteration=chebyshev"})
    void survivesUnluckySketches(String method) {
        Problems.Planted problem = Problems.planted(5, 200, 3, 100, 1);
        for (int seed = 0; seed < 100; seed++) {
            assertStable(
                    problem, solve(problem, settings(method).with("size", 12).withSeed(seed)), "seed " + seed);
        }
    }

    /**
     * With the best fixed step, a Gaussian sketch shrinks the squared error by a factor near n / size. One step's factor
     * has a relative spread near sqrt(4 / n) = 0.3, so the mean of 50 is within 25% by five standard errors.
     */
    @ParameterizedTest
    @CsvSource({"gaussian, 8", "less, 8", "less, 16"})
    void newtonSketchConvergesAtTheGaussianRate(String sketch, int factor) {
        Problems.Planted problem = Problems.planted(6, 3000, 40, 1e3, 1);
        double logarithms = 0;
        for (int seed = 0; seed < 10; seed++) {
            Settings settings = settings("newton-sketch rounds=1")
                    .with("sketch", sketch)
                    .with("factor", factor)
                    .withSeed(seed);
            logarithms += Math.log(excess(problem, solve(problem, settings.with("steps", 6)))
                    / excess(problem, solve(problem, settings.with("steps", 1))));
        }
        assertEquals(1.0 / factor, Math.exp(logarithms / 50), 0.25 / factor);
    }

    /** |A (x - x*)|^2. */
    static double excess(Problems.Planted problem, Result<Fit> result) {
        double[] error = result.bestEffort().toArray();
        Problems.addTo(error, -1, problem.x());
        return Arrays.stream(problem.a().toRows())
                .mapToDouble(row -> Math.pow(Problems.dot(row, error), 2))
                .sum();
    }

    @ParameterizedTest
    @ValueSource(strings = {"lsqr", "sketch-and-project"})
    void unpreconditionedMethodsSolveInconsistentSystems(String method) {
        Problems.Planted problem = Problems.planted(7, 800, 30, 4, 1);
        assertStable(problem, solve(problem, settings(method)), method);
    }

    @Test
    void kaczmarzAdmitsThatItIsTooSlow() {
        Result<Fit> result = solve(Problems.planted(8, 500, 20, 1e6, 1e-6), settings("sketch-and-project"));
        assertFalse(result.stop().isSuccess());
    }

    @Test
    void normalEquationsSquareTheConditionNumber() {
        Problems.Planted mild = Problems.planted(9, 500, 10, 1e3, 1e-3);
        Result<Fit> result = solve(mild, settings("normal-equations"));
        assertEquals(Stop.APPROXIMATE, result.stop());
        assertTrue(Problems.distance(mild.x(), result.answer().toArray()) <= 1e6 * ROUNDING);
        assertEquals(
                Stop.BREAKDOWN,
                solve(Problems.planted(9, 500, 10, 1e11, 1e-3), settings("normal-equations"))
                        .stop());
    }

    @Test
    void svdGivesTheSingularValuesInTheCallersUnits() {
        Problems.Planted problem = Problems.planted(10, 100, 4, 1e3, 1);
        double[] weights = new double[100];
        Arrays.fill(weights, 49);
        Fit fit = Residua.leastSquares(LeastSquares.of(problem.a(), problem.b()).withWeights(weights), settings("svd"))
                .answer();
        assertArrayEquals(
                new double[] {7, 0.7, 0.07, 0.007},
                fit.extras().get("singular_values").toArray(),
                7 * ROUNDING);
    }

    @Test
    void refusesASketchWithFewerRowsThanColumns() {
        assertThrows(InputException.class, () -> solve(Problems.planted(11, 100, 10, 1, 1), settings("spir size=9")));
    }
}
