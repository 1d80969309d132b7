package dev.residua.sketches;

import static dev.residua.sketches.Fixtures.gaussian;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Result;
import dev.residua.api.RowSource;
import dev.residua.api.Run;
import dev.residua.api.Settings;
import dev.residua.api.SparseMatrix;
import dev.residua.api.Stop;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Products;
import dev.residua.problems.Leverage;
import dev.residua.problems.Leverage.Scores;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeverageScoresTest {
    /** Rounding, times a condition number of at most a few thousand. */
    private static final double ROUNDING = 1e-11;

    private static double[] bySvd(Matrix fullRank) {
        return Elementwise.columnSquares(Fixtures.basis(fullRank).transposed());
    }

    /** The same range in {@code cols} columns, one of them zero, whose units differ by up to 10^(2 exponent). */
    private static Matrix disguised(Matrix fullRank, int cols, int exponent) {
        Matrix a = Products.times(fullRank, gaussian(fullRank.cols(), cols, 5));
        double[] units = new double[cols];
        Arrays.setAll(units, j -> j == 1 ? 0 : Math.pow(10, exponent * (j % 3 - 1)));
        Elementwise.scaleColumns(units, a);
        return a;
    }

    @Test
    void aLineHasTheTextbookLeverage() {
        double[] scores = LeverageScores.of(Matrix.wrap(4, 2, new double[] {1, 0, 1, 1, 1, 2, 1, 3}));
        assertArrayEquals(new double[] {0.7, 0.3, 0.3, 0.7}, scores, ROUNDING);
    }

    @ParameterizedTest
    @CsvSource({"900, 6, 12, 0", "900, 6, 12, 20", "900, 6, 12, 250", "9, 4, 30, 250", "5, 5, 30, 0", "60000, 1, 3, 0"})
    void exactScoresDependOnlyOnTheRange(int rows, int rank, int cols, int exponent) {
        Matrix fullRank = gaussian(rows, rank, 1);
        Matrix a = disguised(fullRank, cols, exponent);
        RowSource cut = Fixtures.inBlocks(SparseMatrix.of(a.columnRange(0, 2)), a.columnRange(2, cols), 1 + rows / 7);
        for (RowSource data : new RowSource[] {RowSource.of(a), cut}) {
            Result<Scores> result = LeverageScores.exact(data, Run.of(0));
            assertEquals(Stop.CONVERGED, result.stop());
            assertEquals(rank, result.answer().rank());
            assertArrayEquals(bySvd(fullRank), result.answer().toArray(), ROUNDING);
        }
    }

    @Test
    void indicatorsThatSumToTheInterceptAddNoRank() {
        Matrix a = Matrix.zeros(300_000, 4);
        for (int i = 0; i < a.rows(); i++) {
            a.set(i, i % 3, 1);
            a.set(i, 3, 0.1);
        }
        Scores exact = LeverageScores.exact(RowSource.of(a), Run.of(0)).answer();
        assertEquals(3, exact.rank());
        assertEquals(1e-5, exact.coherence(), 1e-5 * ROUNDING);
        assertEquals(
                3,
                LeverageScores.sketched(RowSource.of(a), 0.3, Run.of(0))
                        .answer()
                        .rank());
    }

    @Test
    void nearlyDependentColumnsAreNotCalledConverged() {
        Matrix a = gaussian(100, 2, 1);
        Elementwise.combine(1, a.columnRange(0, 1), 1e-11, a.columnRange(1, 2));
        Result<Scores> result = LeverageScores.exact(RowSource.of(a), Run.of(0));
        assertEquals(2, result.answer().rank());
        assertEquals(Stop.APPROXIMATE, result.stop());
    }

    @ParameterizedTest
    @CsvSource({"5, 0.36, 0", "80, 0.36, 250", "80, 0.1, 0"})
    void sketchedScoresHaveTheErrorThatTheyReport(int rank, double error, int exponent) {
        Matrix fullRank = Fixtures.uneven(4000, rank, 1);
        double[] truth = bySvd(fullRank);
        RowSource data = RowSource.of(disguised(fullRank, rank + 8, exponent));
        int seeds = 30;
        double squares = 0;
        double reported = 0;
        for (int seed = 0; seed < seeds; seed++) {
            Result<Scores> result = LeverageScores.sketched(data, error, Run.of(seed));
            assertEquals(rank, result.answer().rank());
            assertEquals(2, result.passes());
            double[] scores = result.answer().toArray();
            squares += IntStream.range(0, truth.length)
                    .mapToDouble(i -> Math.pow(scores[i] / truth[i] - 1, 2))
                    .average()
                    .orElseThrow();
            reported = result.error();
        }
        assertTrue(reported <= error);
        // Even with 5 columns the root mean square has 400 degrees of freedom, so 25% is 7 standard deviations.
        assertEquals(reported, Math.sqrt(squares / seeds), 0.25 * reported);
    }

    @Test
    void aZeroMatrixHasNoLeverage() {
        Scores scores = LeverageScores.sketched(RowSource.of(Matrix.zeros(999, 3)), 0.3, Run.of(0))
                .answer();
        assertEquals(0, scores.rank());
        assertArrayEquals(new double[999], scores.toArray());
    }

    @Test
    void autoSketchesOnlyWhenAToleranceAllows() {
        var auto = Fixtures.create(Leverage.METHODS, "auto");
        Leverage problem = Leverage.of(gaussian(2000, 4, 1));
        assertEquals("exact", auto.solve(problem, Run.of(0)).details().get("scores"));
        assertEquals(
                "exact",
                auto.solve(problem, Run.of(Settings.defaults().withTolerance(1e-6)))
                        .details()
                        .get("scores"));
        assertEquals(
                "sketched",
                auto.solve(problem, Run.of(Settings.defaults().withTolerance(0.2)))
                        .details()
                        .get("scores"));
    }

    @Test
    void infinityIsNamed() {
        Matrix a = gaussian(9, 2, 1);
        a.set(3, 0, Double.NEGATIVE_INFINITY);
        String message =
                assertThrows(InputException.class, () -> LeverageScores.of(a)).getMessage();
        assertTrue(message.contains("row 4, column 1"), message);
    }
}
