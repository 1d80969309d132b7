package dev.residua.runner;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code integrate} and {@code mean} as a user types them. */
class IntegralCommandsTest {
    private static final Catalog CATALOG = Catalog.discover(IntegralCommandsTest.class.getClassLoader());

    @TempDir
    Path folder;

    private static Invocation run(Object... words) {
        return Invocation.of(CATALOG, false, words);
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void integratesAFormulaThatBeginsWithASign() {
        Map<String, String> json = run("integrate", "-x1^2", "--dimension", 1, "--power", 3, "--json")
                .json();
        assertEquals("converged", json.get("/status"));
        assertTrue(Double.parseDouble(json.get("/values/low")) <= -1.0 / 7);
        assertTrue(Double.parseDouble(json.get("/values/high")) >= -1.0 / 7);
        assertTrue(Double.parseDouble(json.get("/values/gain")) > 1e6);
        run("integrate", "sum_x", "--dimension", 4, "--samples", "1e4").assertPrints("95% interval", "10000 samples");
    }

    @Test
    void givesNullForAnIntervalThatIsNotValid() {
        Invocation heavy = run("integrate", "x1^-0.25", "--dimension", 1, "--power", 3, "--samples", 100_000, "--json");
        assertEquals(0, heavy.status());
        assertEquals("null", heavy.json().get("/values/low"));
        assertEquals("false", heavy.json().get("/values/interval_valid"));
    }

    @Test
    void namesWhatIsWrongWithAnIntegral() {
        run("integrate", "x1 +\n x3", "--dimension", 2).assertRefused("position 7", "x3");
        run("integrate", "x1").assertRefused("--dimension");
        run("integrate", "x1", "--dimension", 1, "--samples", 100.5).assertRefused("--samples");
        assertEquals(3, run("integrate", "log(x1-0.5)", "--dimension", 1).status());
    }

    @Test
    void readsTheColumnsOfAMeanByPlaceOrByName() throws IOException {
        Path two = file("two.csv", "y,guess\n1,2\n2,4\n3,6\n4,8\n5,10\n");
        Path wide = file("wide.csv", "guess,note,y\n2,a,1\n4,,2\n6,c,3\n8,d,4\n10,e,5\n");
        Path one = file("one.csv", "4\n6\n8\n10\n12\n");
        Path named = file("named.csv", "note,guess\na,4\n,6\nc,8\nd,10\ne,12\n");
        for (Invocation mean : List.of(
                run("mean", two, one, "--json"),
                run("mean", two, named, "--truth", "y", "--columns", "guess", "--json"),
                run("mean", wide, named, "--truth", "y", "--columns", "guess", "--json"),
                run("mean", wide, one, "--truth", 3, "--columns", 1, "--json"))) {
            assertEquals(3.5, Double.parseDouble(mean.json().get("/values/estimate")), 1e-14);
        }
        run("mean", file("three.csv", "y,a,b\n1,2,3\n"), one).assertRefused("--columns");
        run("mean", two, file("other.csv", "a,b\n1,2\n")).assertRefused("other.csv");
    }
}
