package dev.residua;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Matrix;
import dev.residua.api.Result;
import dev.residua.api.Settings;
import dev.residua.api.SparseMatrix;
import dev.residua.api.Stop;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Products;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Rank-deficient and wide designs, at sizes where a dense factor of all the columns would be the wrong tool. */
class DependentDesignsTest {
    private static final int LEVELS = 4000;

    /** Each row has one level of each of two factors, with the second's frequencies very unequal. */
    private static SparseMatrix twoFactors(int rows) {
        Random random = new Random(1);
        int[] columns = IntStream.range(0, 2 * rows)
                .map(k -> k % 2 == 0 ? k / 2 % LEVELS : LEVELS + (int) (20 * Math.pow(random.nextDouble(), 4)))
                .toArray();
        double[] ones = new double[2 * rows];
        Arrays.fill(ones, 1);
        return SparseMatrix.wrap(
                rows,
                LEVELS + 20,
                IntStream.rangeClosed(0, rows).map(i -> 2 * i).toArray(),
                columns,
                ones);
    }

    /** Each factor's columns sum to the intercept's, and the least norm is orthogonal to both of those null vectors. */
    @Test
    void indicatorColumnsWithAnInterceptNeedNoFactor() {
        SparseMatrix a = twoFactors(40_000);
        double[] planted = Problems.gaussian(new Random(2), a.cols());
        Matrix b = Products.times(a, Matrix.ofColumn(planted));
        Result<Fit> result = Residua.leastSquares(LeastSquares.of(a, b).withIntercept());
        double[] x = result.answer().toArray();
        assertEquals("lsmr", result.details().get("tried"));
        assertEquals(a.cols() - 1, result.answer().rank().orElseThrow());
        assertArrayEquals(b.toArray(), result.answer().predict(a).toArray(), 1e-11);
        assertEquals(x[a.cols()], Arrays.stream(x, 0, LEVELS).sum(), 1e-9);
        assertEquals(x[a.cols()], Arrays.stream(x, LEVELS, a.cols()).sum(), 1e-9);
    }

    /** An answer in the row space that fits exactly is the one of least norm. */
    @Test
    void aWideSparseDesignNeedsNoFactor() {
        Random random = new Random(3);
        SparseMatrix a = Problems.sparse(random, 4000, 20_000, 30);
        Matrix x = Products.transposeTimes(a, Problems.gaussian(random, a.rows(), 1));
        Result<Fit> result = Residua.leastSquares(a, Products.times(a, x));
        assertEquals("lsmr", result.details().get("tried"));
        assertEquals(a.rows(), result.answer().rank().orElseThrow());
        assertArrayEquals(x.toArray(), result.answer().toArray(), 1e-12);
    }

    /** Leading rows that have full rank prove it for all; those that have not prove nothing. */
    @Test
    void theRankOfAVeryTallDesignDoesNotDependOnItsRowOrder() {
        Random random = new Random(4);
        SparseMatrix mixed = Problems.sparse(random, 300_000, 1200, 12);
        double[] values = mixed.values().clone();
        IntStream.range(0, mixed.start(200_000))
                .filter(k -> mixed.columns()[k] == 7)
                .forEach(k -> values[k] = 0);
        Matrix x = Problems.gaussian(random, mixed.cols(), 1);
        for (SparseMatrix a : List.of(mixed, mixed.withValues(values))) {
            Fit fit = Residua.leastSquares(a, Products.times(a, x)).answer();
            assertEquals(a.cols(), fit.rank().orElseThrow());
            assertArrayEquals(x.toArray(), fit.toArray(), 1e-13);
        }
    }

    @Test
    void aPenaltyBelowRoundingStillSparesTheIntercept() {
        Matrix groups =
                Matrix.ofRows(new double[] {1, 0}, new double[] {1, 0}, new double[] {0, 1}, new double[] {0, 1});
        LeastSquares problem = LeastSquares.of(groups, new double[] {9, 11, 19, 21})
                .withIntercept()
                .withRidge(1e-40);
        assertArrayEquals(
                new double[] {-5, 5, 15}, Residua.leastSquares(problem).answer().toArray(), 1e-12);
    }

    /** QR of the explicit tall form is the independent answer. Large means make the intercept cancel much of A x. */
    @Test
    void wideRidgeWithAnInterceptMatchesItsTallForm() {
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            Matrix a = Problems.gaussian(random, 12, 40);
            Arrays.setAll(a.array(0), k -> a.array(0)[k] + 100);
            double[] b = Arrays.stream(Problems.gaussian(random, 12))
                    .map(entry -> entry + 1e4)
                    .toArray();
            double[] ones = DoubleStream.generate(() -> 1).limit(12).toArray();
            Matrix tall = Truth.explicit(a, ones, true, 1e-3);
            Fit expected = Residua.leastSquares(
                            LeastSquares.of(tall, Arrays.copyOf(b, tall.rows())),
                            Settings.defaults().withMethod("qr"))
                    .answer();
            Fit fit = Residua.leastSquares(LeastSquares.of(a, b).withIntercept().withRidge(1e-3))
                    .answer();
            assertArrayEquals(expected.toArray(), fit.toArray(), 1e-12 * Problems.norm(expected.toArray()));
        }
    }

    /** Singular values run through the rank threshold, or a repeated column hides among nearly dependent ones. */
    @Test
    void blurredDependenciesAmongUnequalColumnsConverge() {
        for (int seed = 0; seed < 150; seed++) {
            Random random = new Random(seed);
            Matrix a = Problems.planted(seed, 60, 30, seed % 2 == 0 ? 1e9 : 1e17, 0)
                    .a();
            a.columnRange(0, 1).copyTo(a.columnRange(29, 30));
            Elementwise.scaleColumns(
                    random.doubles(30, -8, 8).map(power -> Math.pow(10, power)).toArray(), a);
            Result<Fit> result = Residua.leastSquares(a, Problems.gaussian(random, 60));
            assertEquals(Stop.CONVERGED, result.stop(), "seed " + seed);
            assertTrue(result.error() < 1e-13, "seed " + seed + ": " + result.error());
        }
    }
}
