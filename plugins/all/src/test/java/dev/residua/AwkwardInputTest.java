package dev.residua;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Result;
import dev.residua.api.Settings;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Products;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Inputs on which solvers commonly go wrong. */
class AwkwardInputTest {
    private static final double EPSILON = Math.ulp(1.0);

    private static String refusal(Supplier<LeastSquares> problem) {
        return assertThrows(InputException.class, () -> Residua.leastSquares(problem.get()))
                .getMessage();
    }

    @Test
    void leastNormIsInTheCallersUnits() {
        Matrix a = Problems.ofColumns(
                new double[] {0, 1, 0, 1, 2, 0},
                new double[] {0, 2, 0, 0, 1, 0},
                new double[] {1, 0, 1, 0, 0, 4},
                new double[] {0, 0, 0, 2, 3, 0});
        Fit fit = Residua.leastSquares(a, new double[] {0, 1, 0, 0, 0, 0}).answer();
        assertEquals(3, fit.rank().orElseThrow());
        assertArrayEquals(new double[] {5 / 42.0, 17 / 42.0, 0, -7 / 42.0}, fit.toArray(), 4 * EPSILON);
    }

    @Test
    void rankIsDecidedAfterScalingColumns() {
        double[] t =
                IntStream.range(0, 100).mapToDouble(i -> 4.156e9 + 190.0 * i).toArray();
        double[] b = Arrays.stream(t).map(time -> 2 * time + 5).toArray();
        Fit fit = Residua.leastSquares(LeastSquares.of(Matrix.ofColumn(t), b).withIntercept())
                .answer();
        assertEquals(2, fit.rank().orElseThrow());
        assertArrayEquals(new double[] {2, 5}, fit.toArray(), 1e-9);
    }

    @Test
    void fittedValuesOfAPolynomialDoNotDependOnUnits() {
        double[] b = IntStream.range(0, 71)
                .mapToDouble(i -> Math.sin(i / 9.0) + 0.01 * (i % 3))
                .toArray();
        List<double[]> fitted = DoubleStream.of(1, 1e-3, 1e4)
                .mapToObj(unit -> {
                    Matrix a = Matrix.zeros(71, 10);
                    IntStream.range(0, 710)
                            .forEach(k ->
                                    a.set(k / 10, k % 10, Math.pow(unit * (170 + 5 * (k - k % 10) / 10.0), k % 10)));
                    Fit fit = Residua.leastSquares(a, b).answer();
                    assertEquals(10, fit.rank().orElseThrow());
                    return fit.predict(a).toArray();
                })
                .toList();
        // Rounding the powers moves the fit by the roundoff times the scaled condition number, about 1e9.
        assertArrayEquals(fitted.get(0), fitted.get(1), 1e-7);
        assertArrayEquals(fitted.get(0), fitted.get(2), 1e-7);
    }

    @Test
    void rowsThatCarryWholeDirectionsAreNotLost() {
        Matrix a = Matrix.zeros(20_000, 150);
        IntStream.range(0, 150).forEach(j -> a.set(j, j, 1));
        double[] b = Problems.gaussian(new Random(1), a.rows());
        for (StoredMatrix stored : List.of(a, SparseMatrix.of(a))) {
            assertArrayEquals(
                    Arrays.copyOf(b, 150),
                    Residua.leastSquares(stored, b).answer().toArray(),
                    8 * EPSILON);
        }
    }

    @ParameterizedTest
    @CsvSource({"50, 12, 5", "12, 50, 5", "8000, 60, 59", "8000, 60, 1", "80, 3000, 60"})
    void rankDeficientProblemsMatchThePseudoInverse(int rows, int cols, int rank) {
        Random random = new Random(rows + rank);
        Matrix a = Products.times(Problems.gaussian(random, rows, rank), Problems.gaussian(random, rank, cols));
        Elementwise.scaleColumns(random.doubles(cols, 1, 30).toArray(), a);
        Truth truth = new Truth(a);
        double[] b = Problems.gaussian(random, rows);
        double[] x = truth.solve(b, rank);
        Fit fit = Residua.leastSquares(a, b).answer();
        assertEquals(rank, fit.rank().orElseThrow());
        assertEquals(0, Problems.distance(x, fit.toArray()), 1000 * EPSILON * truth.condition(rank) * Problems.norm(x));
        assertEquals(0, Math.log(fit.condition() / truth.condition(rank)), Math.log(1.5));
    }

    /** Sums of equal terms round the same way each time, which can make a singular Gram matrix look regular. */
    @Test
    void indicatorsThatSumToTheInterceptShareItEvenly() {
        int rows = 300_000;
        Matrix a = Matrix.zeros(rows, 11);
        double[] b = new double[rows];
        for (int i = 0; i < rows; i++) {
            a.set(i, i % 10, 0.1);
            b[i] = 7;
        }
        for (StoredMatrix stored : List.of(a, SparseMatrix.of(a))) {
            Fit fit = Residua.leastSquares(LeastSquares.of(stored, b).withIntercept())
                    .answer();
            assertEquals(10, fit.rank().orElseThrow());
            // 0.1 x + c = 7 with 10 x^2 + c^2 least, and nothing for the column of zeros.
            double c = 7 / 1.001;
            assertArrayEquals(new double[] {c / 100, 0, c}, Arrays.copyOfRange(fit.toArray(), 9, 12), 1e-12);
        }
    }

    @Test
    void aHugeColumnDoesNotStandInForAnUnrelatedTinyOne() {
        Random random = new Random(2);
        double[] tiny = Problems.gaussian(random, 30);
        double[] twin = Problems.gaussian(random, 30);
        double[] b = tiny.clone();
        Problems.addTo(b, 1, twin);
        Matrix a = Problems.ofColumns(tiny, twin, twin);
        Elementwise.scaleColumns(new double[] {1e-25, 1, 3}, a);
        double[] x = Residua.leastSquares(a, b).answer().toArray();
        assertArrayEquals(new double[] {1, 0.1, 0.3}, new double[] {x[0] / 1e25, x[1], x[2]}, 1e-14);
    }

    @Test
    void wideRowsThatDifferOnlyInSmallColumnsAreBothFitted() {
        Matrix a = Matrix.ofRows(new double[] {1e20, 0, 0}, new double[] {1e20, 1, 1});
        double[] x = Residua.leastSquares(a, new double[] {1, 3}).answer().toArray();
        assertArrayEquals(new double[] {1, 1, 1}, new double[] {x[0] * 1e20, x[1], x[2]}, 1e-14);
    }

    @Test
    void dependentColumnsOfAHugeSparseProblemGetTheLeastNorm() {
        Random random = new Random(3);
        SparseMatrix base = Problems.sparse(random, 150_000, 40_000, 8);
        double[] x = Problems.gaussian(random, base.cols());
        // A last column that is twice the first, so the two share its coefficient as 1 : 2.
        int count = (int) base.storedEntries();
        int[] twins =
                IntStream.range(0, count).filter(k -> base.columns()[k] == 0).toArray();
        int[] rowOf = new int[count];
        IntStream.range(0, base.rows()).forEach(i -> Arrays.fill(rowOf, base.start(i), base.start(i + 1), i));
        int[] entries = IntStream.concat(IntStream.range(0, count), Arrays.stream(twins))
                .toArray();
        SparseMatrix a = SparseMatrix.ofTriplets(
                base.rows(),
                base.cols() + 1,
                Arrays.stream(entries).map(k -> rowOf[k]).toArray(),
                IntStream.range(0, entries.length)
                        .map(k -> k < count ? base.columns()[k] : base.cols())
                        .toArray(),
                IntStream.range(0, entries.length)
                        .mapToDouble(k -> (k < count ? 1 : 2) * base.values()[entries[k]])
                        .toArray());
        Result<Fit> result = Residua.leastSquares(a, Operators.of(base).times(Matrix.ofColumn(x)));
        double[] expected = Arrays.copyOf(x, a.cols());
        expected[0] = x[0] / 5;
        expected[base.cols()] = 2 * x[0] / 5;
        assertArrayEquals(expected, result.answer().toArray(), 1e-11);
        assertEquals(base.cols(), result.answer().rank().orElseThrow());
    }

    @ParameterizedTest
    @CsvSource({"1000, 0", "-1000, 0", "1015, 1015", "-1010, -1010", "0, 1015", "0, -1000", "300, -300"})
    void entriesNearOverflowOrUnderflowOnlyScaleTheAnswer(int aExponent, int bExponent) {
        for (int[] shape : new int[][] {{40, 6}, {6, 40}, {6000, 40}}) {
            Random random = new Random(4);
            Matrix a = Problems.gaussian(random, shape[0], shape[1]);
            Matrix b = Problems.gaussian(random, shape[0], 1);
            double[] expected = Residua.leastSquares(a, b).answer().toArray();
            Elementwise.scale(Math.scalb(1.0, aExponent), a);
            Elementwise.scale(Math.scalb(1.0, bExponent), b);
            for (StoredMatrix stored : List.of(a, SparseMatrix.of(a))) {
                double[] x = Residua.leastSquares(stored, b).answer().toArray();
                assertArrayEquals(
                        expected,
                        Arrays.stream(x)
                                .map(entry -> Math.scalb(entry, aExponent - bExponent))
                                .toArray(),
                        1e-14);
            }
        }
    }

    @Test
    void columnsAtBothEndsOfTheRangeAreFittedTogether() {
        Matrix a = Problems.ofColumns(new double[] {1e300, 1e300, 0}, new double[] {0, 1e-300, 1e-300});
        double[] x = Residua.leastSquares(a, new double[] {1, 3, 2}).answer().toArray();
        assertArrayEquals(new double[] {1, 2}, new double[] {x[0] * 1e300, x[1] * 1e-300}, 4 * EPSILON);
    }

    @Test
    void zerosGiveZeros() {
        Fit nothing = Residua.leastSquares(Matrix.zeros(4, 2), new double[] {3, 0, 4, 0})
                .answer();
        assertArrayEquals(new double[2], nothing.toArray());
        assertEquals(0, nothing.rank().orElseThrow());
        assertEquals(5, nothing.residualNorm());
        for (int[] shape : new int[][] {{5, 3}, {3, 5}}) {
            Matrix a = Problems.gaussian(new Random(5), shape[0], shape[1]);
            assertEquals(
                    0,
                    Problems.norm(Residua.leastSquares(a, new double[shape[0]])
                            .answer()
                            .toArray()));
        }
    }

    @Test
    void badInputIsRefusedWithItsCause() {
        Matrix a = Matrix.zeros(3, 2);
        assertTrue(refusal(() -> LeastSquares.of(a, new double[4])).contains("A is 3 x 2 but b is 4 x 1"));
        assertTrue(refusal(() -> LeastSquares.of(a, new double[3]).withWeights(1, -1, 1))
                .contains("weight 2"));
        assertTrue(refusal(() -> LeastSquares.of(a, new double[] {0, 0, Double.NEGATIVE_INFINITY}))
                .contains("b has -Infinity at row 3, column 1"));
        a.set(1, 1, Double.NaN);
        assertTrue(refusal(() -> LeastSquares.of(a, new double[3])).contains("A has NaN at row 2, column 2"));
        assertTrue(refusal(() -> LeastSquares.of(SparseMatrix.of(a), new double[3])
                        .withIntercept()
                        .withWeights(1, 0, 1))
                .contains("A has NaN at row 2, column 2"));
        assertTrue(refusal(() -> LeastSquares.of(Matrix.ofColumn(1e-300), new double[] {1e300}))
                .contains("beyond the range"));
        assertTrue(refusal(() -> LeastSquares.of(Matrix.zeros(65_536, 65_537), new double[0]))
                .contains("needs 34.4 GB"));
    }

    @Test
    void aCancelledSolveStops() {
        Settings cancelled = Settings.defaults().withCancellation(() -> true);
        LeastSquares problem = LeastSquares.of(Matrix.identity(2), new double[2]);
        assertThrows(CancellationException.class, () -> Residua.leastSquares(problem, cancelled));
    }
}
