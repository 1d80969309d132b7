package dev.residua;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Matrix;
import dev.residua.api.Result;
import dev.residua.api.SparseMatrix;
import dev.residua.kernels.Operators;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Weights, ridge, intercept and several targets, in every combination, storage and shape, against the explicit matrix. */
class OptionsTest {
    @ParameterizedTest
    @CsvSource({"40, 7", "9, 30", "2500, 45", "45, 260", "1, 1"})
    void everyCombinationSolvesItsExplicitProblem(int rows, int cols) {
        Random random = new Random(rows);
        SparseMatrix sparse = Problems.sparse(random, rows, cols, cols / 2 + 1);
        Matrix dense = sparse.toDense();
        Matrix b = Problems.gaussian(random, rows, 2);
        double[] before = DoubleStream.concat(Arrays.stream(dense.toArray()), Arrays.stream(b.toArray()))
                .toArray();
        for (int options = 0; options < 8; options++) {
            boolean intercept = (options & 1) != 0;
            double ridge = (options & 2) != 0 ? 0.7 : 0;
            boolean weighted = (options & 4) != 0;
            double[] weights = new double[rows];
            Arrays.setAll(weights, i -> !weighted ? 1 : i == 3 ? 0 : 1000 * (0.1 + random.nextDouble()));
            Matrix c = Truth.explicit(dense, weights, intercept, ridge);
            Truth truth = new Truth(c);
            int rank = Math.min(c.cols(), c.rows() - (weighted && rows > 3 ? 1 : 0));
            for (LeastSquares plain : List.of(
                    LeastSquares.of(dense, b),
                    LeastSquares.of(sparse, b),
                    LeastSquares.of(Problems.opaque(sparse), b),
                    LeastSquares.of(Problems.split(dense, b)),
                    LeastSquares.of(Problems.split(sparse, b)))) {
                LeastSquares problem = (intercept ? plain.withIntercept() : plain).withRidge(ridge);
                Result<Fit> result = Residua.leastSquares(weighted ? problem.withWeights(weights) : problem);
                String label = "options " + options + " " + result.details();
                Fit fit = result.answer();
                assertEquals(rank, fit.rank().orElseThrow(), label);
                for (int target = 0; target < 2; target++) {
                    double[] d = truth.explicit(b.column(target), weights);
                    double[] x = truth.solve(d, rank);
                    double bound = 100 * Math.ulp(1.0) * truth.condition(rank) * Problems.norm(x);
                    assertEquals(0, Problems.distance(x, fit.coefficients().column(target)), bound, label);
                    double[] fitted = fit.predict(sparse).column(target);
                    double residual = Problems.distance(d, truth.explicit(fitted, weights));
                    assertEquals(residual, fit.residualNorms().get(target), 1e-13 * Problems.norm(d), label);
                }
            }
        }
        assertArrayEquals(
                before,
                DoubleStream.concat(Arrays.stream(dense.toArray()), Arrays.stream(b.toArray()))
                        .toArray());
    }

    @Test
    void largeMatrixFreeProblemsTakeEveryOption() {
        Random random = new Random(1);
        for (int[] shape : new int[][] {{40_000, 300}, {100, 30_000}}) {
            SparseMatrix a = Problems.sparse(random, shape[0], shape[1], 8 + shape[1] / 100);
            Matrix b = Problems.gaussian(random, shape[0], 2);
            double[] weights = random.doubles(shape[0], 0.5, 2).toArray();
            Function<LeastSquares, double[]> solve = problem -> Residua.leastSquares(
                            problem.withIntercept().withRidge(0.3).withWeights(weights))
                    .answer()
                    .toArray();
            assertArrayEquals(
                    solve.apply(LeastSquares.of(a, b)), solve.apply(LeastSquares.of(Problems.opaque(a), b)), 1e-13);
        }
    }

    @Test
    void manyTargetsAgreeWithOneAtATime() {
        Random random = new Random(2);
        Matrix a = Problems.planted(2, 4000, 40, 1e4, 0).a();
        Matrix b = Problems.gaussian(random, 4000, 37);
        b.columnRange(5, 6).fill(0);
        Fit together = Residua.leastSquares(a, b).answer();
        for (int target : new int[] {0, 5, 36}) {
            double[] alone = Residua.leastSquares(a, b.column(target)).answer().toArray();
            assertEquals(
                    0, Problems.distance(alone, together.coefficients().column(target)), 1e-10 * Problems.norm(alone));
        }
    }

    /** For a line through x = -2..2, se(slope) = s / sqrt 10 and se(intercept) = s / sqrt 5; a penalty L gives s sqrt 10 / (10 + L). */
    @Test
    void standardErrorsMatchTheClosedFormsOfALine() {
        Matrix a = Matrix.ofColumn(-2, -1, 0, 1, 2);
        LeastSquares line =
                LeastSquares.of(a, new double[] {1, 0, 4, 3, 7}).withIntercept().withStandardErrors();
        Fit fit = Residua.leastSquares(line).answer();
        assertArrayEquals(new double[] {1.5, 3}, fit.toArray(), 1e-15);
        double s = Math.sqrt(7.5 / 3);
        assertArrayEquals(
                new double[] {s / Math.sqrt(10), s / Math.sqrt(5)},
                fit.standardErrors().orElseThrow().toArray(),
                1e-15);

        Fit shrunk = Residua.leastSquares(line.withRidge(5)).answer();
        assertArrayEquals(new double[] {1, 3}, shrunk.toArray(), 1e-15);
        s = Math.sqrt(10 / (5 - 1 - 10 / 15.0));
        assertArrayEquals(
                new double[] {s * Math.sqrt(10) / 15, s / Math.sqrt(5)},
                shrunk.standardErrors().orElseThrow().toArray(),
                1e-15);
    }

    @Test
    void anExactFitHasNoStandardErrorsAndSaysSo() {
        Result<Fit> result = Residua.leastSquares(
                LeastSquares.of(Matrix.identity(2), new double[] {1, 2}).withStandardErrors());
        assertTrue(result.answer().standardErrors().isEmpty());
        assertTrue(result.warnings().get(0).contains("no standard errors"));
    }

    @Test
    void sparseProblemsTooLargeForAFactorAreSolvedByLsmr() {
        Random random = new Random(3);
        SparseMatrix a = Problems.sparse(random, 200_000, 50_000, 8);
        double[] x = Problems.gaussian(random, a.cols());
        Result<Fit> result = Residua.leastSquares(a, Operators.of(a).times(Matrix.ofColumn(x)));
        assertEquals("lsmr", result.details().get("solver"));
        assertEquals(50_000, result.answer().rank().orElseThrow());
        assertArrayEquals(x, result.answer().toArray(), 1e-12);
    }
}
