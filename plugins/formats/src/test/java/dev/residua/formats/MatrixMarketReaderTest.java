package dev.residua.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.residua.api.Parallel;
import dev.residua.api.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MatrixMarketReaderTest extends FileFixture {
    private Table market(String kind, String body) {
        return read(file("a.mtx", "%%MatrixMarket " + kind + "\n" + body.replace('/', '\n')));
    }

    @Test
    void readsEveryRealKind() {
        assertValues(
                new double[][] {{4, 0}, {0, 2}},
                market("matrix coordinate integer general", "2 2 3/1 1 1/2 2 2/1 1 3"));
        assertValues(new double[][] {{1, 1}, {1, 0}}, market("matrix coordinate pattern symmetric", "2 2 2/1 1/2 1"));
        assertValues(new double[][] {{0, -3}, {3, 0}}, market("matrix coordinate real skew-symmetric", "2 2 1/2 1 3"));
        assertValues(new double[][] {{1, 3}, {2, 4}}, market("matrix array real general", "2 2/1/2/3/4"));
        assertValues(new double[][] {{1, 2}, {2, 3}}, market("matrix array real symmetric", "2 2/1/2/3"));
        assertValues(
                new double[][] {{0, -1, -2}, {1, 0, -3}, {2, 3, 0}},
                market("matrix array real skew-symmetric", "3 3/1/2/3"));
        assertValues(new double[][] {{0}, {5}}, market("vector coordinate real general", "2 1/2 5"));
        assertValues(new double[][] {{4}, {5}}, market("vector array real general", "2/4/5"));
    }

    @Test
    void allowsBlankLinesCommentsOnePercentAndFortranExponents() {
        String text =
                "%MatrixMarket Matrix Coordinate Real General\r\n\r\n% c\r\n 2 2 2\r\n% late\r\n\r\n1\t1 1.0D+00\r\n2.0 2 -2.5d-1";
        assertValues(new double[][] {{1, 0}, {0, -0.25}}, read(file("no-extension", text)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "coordinate complex general | 1 1 1/1 1 1 2 | line 1: complex",
                "coordinate real general | 1 1 1/1 1 1 2 | line 3: expected only one entry",
                "coordinate real general | 2 2 1/3 1 1 | line 3: the row is 3",
                "coordinate real general | 2 2 1/1 1.5 1 | line 3: expected a whole number",
                "coordinate real general | 2 2 1/1 18446744073709551617 1 | too large",
                "coordinate real general | 2 2 1/1 1 1,5 | line 3: expected a finite number",
                "coordinate real general | 2 2 1/1 1 NaN | line 3: expected a finite number",
                "coordinate real general | 2 2 1/1 1 1e999 | line 3: expected a finite number",
                "coordinate real general | 2 2 1/1 1 1//2 2 1 | line 5: there are more",
                "coordinate real general | 2 2 2/1 1 1 | ends after 1 of the 2",
                "coordinate real general | 9 9 2000000000/1 1 1 | line 2: the size line promises",
                "coordinate real general | 2000000000 1 0 | of memory",
                "coordinate real symmetric | 2 2 2/1 2 1/2 1 1 | count twice",
                "coordinate real symmetric | 2 3 0 | square",
                "array real general | 65536 65537/1 | line 2: the size line promises",
                "array real general | 2 2/1 2/3 4 | line 3: expected only one value"
            })
    void refuses(String kind, String body, String phrase) {
        assertRefused(() -> market("matrix " + kind, body), "a.mtx", phrase);
    }

    @Test
    void keepsAHugeShapeSparse() {
        Table table = market("matrix coordinate real general", "50000 50000 1/50000 50000 7");
        assertEquals(7, table.values().get(49_999, 49_999));
        assertEquals(1, table.values().storedEntries());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void sumsRepeatsInFileOrderAndReportsTheFirstFault(int threads) {
        Random random = new Random(threads);
        double[][] expected = new double[30][40];
        List<String> lines = new ArrayList<>(List.of("30 40 80000"));
        for (int k = 0; k < 80_000; k++) {
            int i = random.nextInt(30);
            int j = random.nextInt(40);
            double value = random.nextGaussian();
            expected[i][j] += value;
            lines.add((i + 1) + " " + (j + 1) + " " + value);
        }
        Supplier<Table> reading = () -> Parallel.withThreads(
                threads, () -> market("matrix coordinate real general", String.join("\r\n", lines)));
        assertValues(expected, reading.get());
        Collections.fill(lines.subList(50_000, lines.size()), "1 1 some-text-that-is-no-number");
        assertRefused(reading::get, "line 50002:");
    }
}
