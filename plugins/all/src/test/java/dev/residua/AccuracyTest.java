package dev.residua;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.Problems.Planted;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.NotConvergedException;
import dev.residua.api.Result;
import dev.residua.api.Settings;
import dev.residua.api.SparseMatrix;
import dev.residua.api.Stop;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Lapack;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The default method against the promise that it is as accurate as QR, on each rung of its ladder. */
class AccuracyTest {
    private static final double PROMISE = 1e-15;

    private static Result<Fit> check(LeastSquares problem, Truth truth, double[] b) {
        Result<Fit> result = Residua.leastSquares(problem);
        assertEquals(Stop.CONVERGED, result.stop(), result.details() + " " + result.history());
        double error = truth.backwardError(b, result.answer().toArray());
        assertTrue(error < PROMISE && result.error() < PROMISE, error + " " + result.details());
        return result;
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 1e2, 1e4, 1e6, 3e7, 1e9, 1e12})
    void backwardErrorIsAtRoundingLevel(double condition) {
        for (int[] shape : new int[][] {{300, 20}, {60, 60}, {9000, 70}}) {
            Truth truth = null;
            for (double residual : new double[] {0, 1e-10, 1e-6, 1e-1, 10}) {
                Planted planted = Problems.planted(1, shape[0], shape[1], condition, residual);
                truth = truth == null ? new Truth(planted.a()) : truth;
                Fit fit = check(LeastSquares.of(planted.a(), planted.b()), truth, planted.b())
                        .answer();
                assertEquals(shape[1], fit.rank().orElseThrow());
                assertEquals(0, Math.log(fit.condition() / condition), Math.log(1.5), "condition");
            }
        }
    }

    /** The left factor is Gaussian, which moves the singular values, and so the judge's estimate, by at most 13%. */
    @ParameterizedTest
    @CsvSource({"1e2, float-gram", "1e6, gram", "1e11, sketch"})
    @Tag("slow")
    void largeProblemsTakeTheCheapestRungThatWorks(double condition, String solver) {
        Matrix vt = RandomFills.gaussian(Key.of(1), 1000, 1000);
        Orthonormal.make(vt, Key.of(2));
        double[] values = IntStream.range(0, 1000)
                .mapToDouble(k -> Math.pow(condition, -k / 999.0))
                .toArray();
        Matrix a = RandomFills.gaussian(Key.of(3), 60_000, 1000);
        Elementwise.scale(1 / Math.sqrt(a.rows()), a);
        Products.timesInPlace(a, Operators.diagonal(values).times(vt));
        Truth truth = new Truth(a, new Lapack.Svd(Matrix.zeros(0, 0), Matrix.ofColumn(values), vt));
        for (double residual : new double[] {1e-8, 1e-1}) {
            double[] b =
                    Products.times(a, RandomFills.gaussian(Key.of(4), 1000, 1)).toArray();
            Problems.addTo(
                    b, residual * Problems.norm(b) / Math.sqrt(a.rows()), Problems.gaussian(new Random(5), a.rows()));
            assertEquals(
                    solver, check(LeastSquares.of(a, b), truth, b).details().get("tried"));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 1e5, 1e11})
    void wideProblemsGetTheAnswerOfLeastNorm(double condition) {
        for (int[] shape : new int[][] {{1, 5}, {20, 50}, {70, 3000}}) {
            Planted planted = Problems.planted(3, shape[0], shape[1], condition, 0);
            Fit fit = check(LeastSquares.of(planted.a(), planted.b()), new Truth(planted.a()), planted.b())
                    .answer();
            assertEquals(shape[0], fit.rank().orElseThrow());
            assertEquals(0, Problems.distance(planted.x(), fit.toArray()), 50 * condition * Math.ulp(1.0));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {3, 1e3, 1e10})
    void matrixFreeAndStreamedProblemsAreAsAccurate(double condition) {
        Planted planted = Problems.planted(4, 30_000, 75, condition, 1e-6);
        Truth truth = new Truth(planted.a());
        Matrix b = Matrix.ofColumn(planted.b());
        check(LeastSquares.of(Problems.opaque(planted.a()), b), truth, planted.b());
        check(LeastSquares.of(Problems.split(planted.a(), b)), truth, planted.b());
    }

    /** Sorted data make the partial sums of A'r far larger than their total. */
    @Test
    void systematicResidualsDoNotStallTheCorrection() {
        int rows = 400_000;
        Matrix a = Matrix.zeros(rows, 2);
        double[] b = new double[rows];
        for (int i = 0; i < rows; i++) {
            a.set(i, 0, 0.1);
            a.set(i, 1, i / (double) rows);
            b[i] = Math.cos(7.0 * i / rows);
        }
        Truth truth = new Truth(a);
        check(LeastSquares.of(a, b), truth, b);
        check(LeastSquares.of(SparseMatrix.of(a), b), truth, b);
    }

    @Test
    void oneAndTwoThreadsGiveTheSameBits() {
        Random random = new Random(5);
        for (StoredMatrix a : List.of(
                Problems.planted(5, 12_000, 90, 10, 0).a(),
                Problems.planted(5, 12_000, 90, 1e10, 0).a(),
                Problems.gaussian(random, 100, 3000),
                Problems.sparse(random, 60_000, 3000, 6))) {
            LeastSquares problem =
                    LeastSquares.of(a, Problems.gaussian(random, a.rows(), 2)).withIntercept();
            Result<Fit> one = Residua.leastSquares(problem, Settings.defaults().withThreads(1));
            Result<Fit> two = Residua.leastSquares(problem, Settings.defaults().withThreads(2));
            assertArrayEquals(one.answer().toArray(), two.answer().toArray());
            assertEquals(one.error(), two.error());
        }
    }

    @Test
    void aLooserToleranceCostsFewerPassesAndAnImpossibleOneIsNotClaimed() {
        Random random = new Random(6);
        LeastSquares problem =
                LeastSquares.of(Problems.sparse(random, 50_000, 5000, 6), Problems.gaussian(random, 50_000));
        Result<Fit> loose = Residua.leastSquares(problem, Settings.defaults().withTolerance(1e-6));
        assertTrue(loose.error() <= 1e-6
                && loose.passes() < Residua.leastSquares(problem).passes());

        Planted planted = Problems.planted(6, 500, 20, 1e3, 1);
        Result<Fit> impossible = Residua.leastSquares(
                LeastSquares.of(planted.a(), planted.b()), Settings.defaults().withTolerance(1e-30));
        assertEquals(Stop.STAGNATED, impossible.stop());
        assertThrows(NotConvergedException.class, impossible::answer);
        assertEquals(0, Problems.distance(planted.x(), impossible.bestEffort().toArray()), 1e-9);
    }
}
