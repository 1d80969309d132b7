package dev.residua.runner;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code dmd} as a user types it. */
class DmdCommandTest {
    private static final Catalog CATALOG = Catalog.discover(DmdCommandTest.class.getClassLoader());

    @TempDir
    Path folder;

    private static Invocation run(Object... words) {
        return Invocation.of(CATALOG, false, words);
    }

    /** A rotation by a tenth of a turn, with a snapshot in each row. */
    private Path rotation() throws IOException {
        StringBuilder text = new StringBuilder("north,east\n");
        for (int t = 0; t < 100; t++) {
            text.append(Math.cos(0.2 * Math.PI * t))
                    .append(',')
                    .append(Math.sin(0.2 * Math.PI * t))
                    .append('\n');
        }
        return Files.writeString(folder.resolve("x.csv"), text);
    }

    private static double[] numbers(String line) {
        return Arrays.stream(line.split(",", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "exact", "randomized", "online"})
    void answersInTheFilesOwnTerms(String method) throws IOException {
        Path out = folder.resolve("out");
        Map<String, String> json = run(
                        "dmd",
                        rotation(),
                        "--snapshots",
                        "rows",
                        "--dt",
                        0.02,
                        "--forecast",
                        3,
                        "--hold-out",
                        7,
                        "--method",
                        method,
                        "--out",
                        out,
                        "--format",
                        "csv",
                        "--json")
                .json();
        assertEquals("2", json.get("/values/rank"));
        assertEquals(5, Double.parseDouble(json.get("/values/frequencies/0")), 1e-10);
        assertEquals(0, Double.parseDouble(json.get("/values/forecast_error")), 1e-10);
        assertArrayEquals(
                new double[] {Math.cos(0.2 * Math.PI), Math.sin(0.2 * Math.PI)},
                numbers(Files.readAllLines(out.resolve("eigenvalues.csv")).get(0)),
                1e-10);
        List<String> forecast = Files.readAllLines(out.resolve("forecast.csv"));
        assertEquals(4, forecast.size());
        assertEquals("\"north\",\"east\"", forecast.get(0));
        assertArrayEquals(new double[] {1, 0}, numbers(forecast.get(1)), 1e-10);
        assertTrue(Files.readAllLines(out.resolve("modes.csv")).get(2).startsWith("east,"));
    }

    @Test
    void takesOneColumnAsASeriesAndSuggestsDelays() throws IOException {
        run("dmd", rotation(), "--columns", "north").assertPrints("100 snapshots (rows)", "try --delays");
        run("dmd", rotation(), "--columns", "north", "--delays", 2).assertPrints("0.80901699+0.58778525i", "converged");
    }

    @Test
    void warnsOfAForecastThatExplodes() throws IOException {
        run("dmd", Files.writeString(folder.resolve("x.csv"), "1\n2\n4\n8\n"), "--forecast", 2000)
                .assertPrints("forecast grows");
    }

    @Test
    void refusesWhatWouldGiveAWrongAnswer() throws IOException {
        Path gap = Files.writeString(folder.resolve("gap.csv"), "a,b\n1,2\n3,\n5,6\n7,8\n");
        run("dmd", gap, "--snapshots", "rows", "--drop-missing").assertRefused("snapshot 2", "equal steps");
        run(
                        "dmd",
                        Files.writeString(
                                folder.resolve("z.mtx"),
                                "%%MatrixMarket matrix array complex general\n1 2\n1 0\n0 1\n"))
                .assertRefused("complex");
        run("dmd", rotation(), "--snapshots", "rows", "--hold-out", 99).assertRefused("at least 101 snapshots");
        run("dmd", rotation(), "--dt", 0).assertRefused("--dt");
    }
}
