package dev.residua.runner;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class SolveCommandTest {
    private final ScalePlugin plugin = new ScalePlugin();

    @TempDir
    Path folder;

    private Path data;

    @BeforeEach
    void writeData() throws IOException {
        data = Files.writeString(folder.resolve("a b.csv"), "1\n2\n3\n");
    }

    private Invocation run(Object... words) {
        return Invocation.of(Catalog.of(plugin), false, words);
    }

    @Test
    void jsonHoldsTheWholeResult() {
        Invocation done = run("scale", data, "--json", "--seed", "-12345678901", "--tol", "1e-3", "--repeat=3");
        Map<String, String> json = done.json();
        for (String time : List.of("read", "solve/0", "solve/1", "solve/2")) {
            assertTrue(Double.parseDouble(json.remove("/seconds/" + time)) >= 0);
        }
        assertEquals(
                "{/status=converged, /method=auto, /seed=-12345678901, /iterations=1, /passes=1, /error=0.25,"
                        + " /initial_error=0.5, /values/y/0=2.0, /values/y/1=4.0, /values/y/2=6.0,"
                        + " /warnings/0=about the input, /warnings/1=a \"quoted\" warning, /details/tolerance=0.001,"
                        + " /options/factor=constant, /options/factor.value=2}",
                json.toString());
        assertEquals(0, done.status());
        assertEquals("", done.err());
    }

    @Test
    void repeatsReadOnceAndKeepToTheThreadLimit() {
        run("scale", data, "--repeat", 2, "--threads", 7);
        assertEquals(List.of("read on 7", "solve on 7", "solve on 7"), plugin.events);
    }

    @Test
    void stagesNestToAnyDepth() {
        run(
                        "scale",
                        data,
                        "--json",
                        "--set",
                        "factor=square",
                        "--set",
                        "factor.base=square",
                        "--set=factor.base.base.value=3")
                .assertPrints("[81.0,162.0,243.0]");
    }

    @Test
    void kindAndReadingOptionsAreFlags() {
        run("scale", "--negate", data, "--shift", "-0.5", "--json").assertPrints("[-1.0,-3.0,-5.0]");
        run("scale", data, "--negate=false", "--skip", 1, "--skip", 3, "--json").assertPrints("[4.0]");
        run("scale", data, "--skip", "1,2", "--json").assertPrints("[6.0]");
    }

    @Test
    void anArgumentMayNameAnOperator() {
        run("scale", "operator:diagonal,entries=1,4,value=3", "--json").assertPrints("[6.0,24.0]");
        run("scale", "operator:diagonl").assertRefused("did you mean 'diagonal'");
        run("scale", "operator:diagonal,3").assertRefused("OPTION=VALUE", "'3'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-x1^2", "-h*2", "@file", "${user.home}", "größe", "scale", "help"})
    void argumentsArriveAsTyped(String text) {
        run("scale", data, text).assertPrints("label " + text);
    }

    @Test
    void twoHyphensEndTheOptions() {
        run("scale", data, "--", "--json").assertPrints("label --json");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            --methd auto                | did you mean '--method'
            --shft=1                    | did you mean '--shift'
            -json                       | did you mean '--json'
            --method aut                | did you mean 'auto'
            --set factr=square          | did you mean 'factor'
            --set factor                | --set takes PATH=VALUE
            --set factor.value=10       | factor.value must be a number from -9 to 9
            --shift 1,5                 | --shift must be
            --shift 1 --shift 2         | only once
            --shift                     | Missing required parameter
            --skip 0                    | --skip must be
            --tol 0                     | --tol must be a positive number
            --tol NaN                   | --tol must be a positive number
            --seed 1.5                  | --seed must be
            --threads 0                 | --threads must be
            --repeat 0                  | --repeat must be
            --format cvs                | known: npy, csv
            --out=                      | is empty
            one two                     | unexpected argument 'two'
            """)
    void badOptionsAreRefusedBeforeTheRead(String options, String message) {
        run((Object[]) ("scale file " + options).split(" ", -1)).assertRefused(message);
        assertEquals(List.of(), plugin.events);
    }

    @Test
    void aMethodThatRefusesItsOptionsDoesNotWaitForTheRead() {
        run("scale", "endless", "--method", "faulty").assertRefused("residua: option fault is required");
    }

    @Test
    void badInputIsRefused() {
        run("scale").assertRefused("needs the argument A", "residua scale A [LABEL]");
        run("scale", "absent").assertRefused("residua: cannot read absent");
    }

    @Test
    void outputsGoToANewFolder() throws IOException {
        Path out = folder.resolve("new/out");
        run("scale", data, "--out", out).assertPrints("converged, error 2.50e-01", "y.npy", "about the input");
        assertEquals("[2.0, 4.0, 6.0]", Files.readString(out.resolve("y.npy")));
        try (Stream<Path> files = Files.list(folder)) {
            assertEquals(Set.of(data, out.getParent()), files.collect(Collectors.toSet()));
        }
    }

    @Test
    void anUnusableFolderIsRefusedBeforeTheRead() {
        run("scale", data, "--out", data.resolve("below")).assertRefused("must be a folder", data);
        assertEquals(List.of(), plugin.events);
    }

    @Test
    void anOutputNeverReplacesAnInput() throws IOException {
        Path input = Files.copy(data, folder.resolve("y.csv"));
        Path alias = Files.createSymbolicLink(folder.resolve("alias"), input);
        for (Path name : List.of(input, alias)) {
            for (Path out : List.of(folder, folder.resolve("new/.."))) {
                run("scale", name, "--out", out, "--format", "csv").assertRefused("would replace the input " + name);
            }
        }
        assertEquals("1\n2\n3\n", Files.readString(input));
        assertTrue(plugin.events.stream().noneMatch(event -> event.startsWith("solve")));
    }

    @Test
    void aFailedSolveStillWritesItsBestAnswer() throws IOException {
        Invocation failed = run("scale", data, "--method", "faulty", "--set", "fault=nan", "--json", "--out", folder);
        assertEquals(3, failed.status());
        Map<String, String> json = failed.json();
        assertEquals(
                List.of("not_finite", "null", "null"),
                Stream.of("/status", "/error", "/initial_error").map(json::get).toList());
        assertEquals("[1.0, 2.0, 3.0]", Files.readString(folder.resolve("y.npy")));
    }

    @Test
    void anApproximateAnswerIsASuccess() {
        run("scale", data, "--method", "faulty", "--set", "fault=approximate").assertPrints("status approximate");
    }

    @Test
    void faultsTakeOneLine() {
        run("scale", data, "--method", "faulty", "--set", "fault=memory").assertRefused("out of memory", "-Xmx");
        Invocation bug = run("scale", data, "--method", "faulty", "--set", "fault=bug");
        assertEquals(1, bug.status());
        assertEquals(1, bug.err().lines().count());
        assertTrue(bug.err().contains("internal fault: java.lang.IllegalStateException: two lines"), bug.err());
    }

    @Test
    void progressShowsOnATerminalAndIsErased() {
        String err = Invocation.of(Catalog.of(plugin), true, "scale", data).err();
        assertTrue(err.contains("solving: iteration 1, error 2.50e-01") && err.endsWith("\r\u001b[K"), err);
    }

    @Test
    void theLocaleChangesNothing() {
        Locale before = Locale.getDefault();
        try {
            Locale.setDefault(Locale.GERMANY);
            Invocation done = run("scale", data, "--shift", "0.5");
            done.assertPrints("error 2.50e-01");
            assertFalse(done.out().matches("(?s).*\\d,\\d.*"), done.out());
        } finally {
            Locale.setDefault(before);
        }
    }
}
