package dev.residua.sketches;

import static dev.residua.sketches.Fixtures.gaussian;
import static dev.residua.sketches.Fixtures.sketch;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.RowSource;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.api.SparseMatrix;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Products;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is particular to the bundled sketches. The conformance kit checks what every sketch must do. */
class SketchesTest {
    private static final String ALL = "dev.residua.sketches.Fixtures#names";

    /** Sums of a few thousand terms, in any order. */
    private static final double ROUNDING = 1e-12;

    private static void assertClose(Matrix expected, Matrix actual) {
        assertEquals(
                0, Elementwise.norm(Elementwise.plus(expected, -1, actual)), ROUNDING * Elementwise.norm(expected));
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void largeSketchesIgnoreBlocksStorageAndThreads(String name) {
        Matrix a = gaussian(2500, 70, 1);
        Matrix b = gaussian(2500, 5, 2);
        Sketch sketch = sketch(name);
        Matrix whole = Parallel.withThreads(1, () -> sketch.apply(RowSource.of(a, b), 531, Run.of(1)));
        Matrix threaded = Parallel.withThreads(3, () -> sketch.apply(RowSource.of(a, b), 531, Run.of(1)));
        assertArrayEquals(whole.toArray(), threaded.toArray());
        assertClose(whole, sketch.apply(Fixtures.inBlocks(a, b, 97), 531, Run.of(1)));
        assertClose(whole, sketch.apply(Fixtures.inBlocks(SparseMatrix.of(a), b, 1001), 531, Run.of(1)));
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void columnsMayTravelInEitherPart(String name) {
        Matrix a = gaussian(400, 3, 1);
        Matrix none = Matrix.zeros(400, 0);
        Matrix expected = sketch(name).apply(RowSource.of(a), 50, Run.of(1));
        assertClose(expected, sketch(name).apply(RowSource.of(none, a), 50, Run.of(1)));
        assertClose(expected, sketch(name).apply(RowSource.of(SparseMatrix.of(none), a), 50, Run.of(1)));
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void emptyDataGivesZerosAndNoSizeIsRefused(String name) {
        Sketch sketch = sketch(name);
        assertEquals(
                "7 x 0",
                sketch.apply(RowSource.of(Matrix.zeros(400, 0)), 7, Run.of(1)).shape());
        assertArrayEquals(
                new double[21],
                sketch.apply(RowSource.of(Matrix.zeros(0, 3)), 7, Run.of(1)).toArray());
        assertThrows(InputException.class, () -> sketch.draw(RowSource.of(gaussian(9, 2, 1)), 0, Run.of(1)));
    }

    @ParameterizedTest
    @CsvSource({"orthogonal, 50", "orthogonal, 80", "srht, 64", "srht, 192", "dct, 64", "dct, 128", "uniform, 100"})
    void aCompleteSetOfOrthogonalRowsKeepsEveryLength(String name, int size) {
        Matrix s = sketch(name).apply(RowSource.of(Matrix.identity(50)), size, Run.of(1));
        assertClose(Matrix.identity(50), Products.transposeTimes(s, s));
    }

    @ParameterizedTest
    @ValueSource(strings = {"orthogonal", "srht", "dct", "uniform"})
    void rowsAreOrthogonal(String name) {
        Matrix s = sketch(name).apply(RowSource.of(Matrix.identity(64)), 16, Run.of(1));
        Matrix gram = Products.times(s, s.transposed());
        Elementwise.scale(16.0 / 64, gram);
        assertClose(Matrix.identity(16), gram);
    }

    @ParameterizedTest
    @ValueSource(strings = {"leverage", "leverage shrink=0", "less"})
    void aRowThatOnlyATinyTargetSeesIsKept(String name) {
        Matrix b = Matrix.zeros(5000, 1);
        b.set(4321, 0, 1e-200);
        Matrix sketched = sketch(name).apply(RowSource.of(gaussian(5000, 3, 1), b), 1000, Run.of(1));
        double squares = Arrays.stream(sketched.column(3))
                .map(x -> Math.pow(1e200 * x, 2))
                .sum();
        // The row is drawn over 200 times on average, so a half is 7 standard deviations.
        assertEquals(1, squares, 0.5);
    }

    @Test
    void shrinkingBoundsTheWeights() {
        RowSource data = RowSource.of(Fixtures.uneven(3000, 4, 1));
        Matrix ones = Matrix.zeros(3000, 4);
        ones.fill(1);
        double limit = Math.sqrt(3000 / (0.5 * 2000));
        for (double shrink : new double[] {0, 0.5}) {
            Matrix weights = RowSource.of(ones).sum(new LeverageSketch(shrink).draw(data, 2000, Run.of(1)), Run.of(1));
            assertEquals(shrink > 0, Arrays.stream(weights.toArray()).max().orElseThrow() <= limit);
        }
    }

    @Test
    void lessHasTheNonzerosAskedFor() {
        var task = sketch("less nonzeros=5")
                .draw(RowSource.of(gaussian(300, 150, 1), gaussian(300, 150, 2)), 400, Run.of(1));
        Matrix unit = Matrix.identity(300);
        Matrix s = RowSource.of(unit.columnRange(0, 150), unit.columnRange(150, 300))
                .sum(task, Run.of(1));
        // A sum of independent coins has a variance below its mean; 5 standard deviations.
        assertEquals(2000, (double) SparseMatrix.of(s).storedEntries(), 5 * Math.sqrt(2000));
    }

    @ParameterizedTest
    @ValueSource(strings = {"leverage", "less"})
    void anEntryThatIsNotFiniteIsNamed(String name) {
        Matrix a = gaussian(900, 3, 1);
        a.set(700, 1, Double.NaN);
        String message = assertThrows(InputException.class, () -> sketch(name).draw(RowSource.of(a), 20, Run.of(1)))
                .getMessage();
        assertTrue(message.startsWith("A has NaN at row 701, column 2"), message);
    }
}
