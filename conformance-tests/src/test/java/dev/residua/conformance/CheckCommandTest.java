package dev.residua.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Plugin;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the tool on jars that the test compiles. */
class CheckCommandTest {
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final String PLUGIN = """
            import dev.residua.api.*;
            import dev.residua.conformance.*;
            import java.util.List;

            public class Outside implements Plugin, Contract<String> {
                public Slot<String> slot() {
                    return new Slot<>("greeting");
                }

                public List<Factory<?>> factories() {
                    %s
                    return List.of(new Factory<>(slot(), "hello", "Greets.", List.of(), options -> "%s"));
                }

                public List<Check> checks(Recipe<String> subject) {
                    return List.of(new Check("greets", () -> Expect.require(
                            subject.create().equals("hello"), "said \\"%%s\\"", subject.create())));
                }
            }
            """;

    @TempDir
    Path folder;

    private record Outcome(int status, String out, String err) {}

    private static Outcome check(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = ToolProvider.findFirst("residua-check")
                .orElseThrow()
                .run(new PrintWriter(out), new PrintWriter(err), arguments);
        return new Outcome(status, out.toString(), err.toString());
    }

    private static void run(String tool, String... arguments) {
        assertEquals(0, ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments));
    }

    private String jar(String statement, String greeting, String registered) throws IOException {
        Path classes = folder.resolve("classes");
        Path services = Files.createDirectories(classes.resolve("META-INF/services"));
        Files.writeString(services.resolve(Plugin.class.getName()), registered);
        Files.writeString(services.resolve(Contract.class.getName()), "Outside");
        Path source = Files.writeString(folder.resolve("Outside.java"), PLUGIN.formatted(statement, greeting));
        run("javac", "-proc:none", "-cp", CLASS_PATH, "-d", classes.toString(), source.toString());
        String jar = folder.resolve("my plugin.jar").toString();
        run("jar", "cf", jar, "-C", classes.toString(), ".");
        return jar;
    }

    private static void assertRefused(String jar, String reason, String... more) {
        Outcome outcome = check(Stream.concat(Stream.of(jar), Stream.of(more)).toArray(String[]::new));
        assertEquals(2, outcome.status, outcome.out);
        assertTrue(outcome.err.contains(jar) && outcome.err.contains(reason), outcome.err);
        assertEquals(1, outcome.err.lines().count(), outcome.err);
    }

    @Test
    void passesAJarUnderItsOwnContractAndChecksNoOtherPlugin() throws IOException {
        String jar = jar("", "hello", "Outside");
        Outcome outcome = check(jar);
        assertEquals(0, outcome.status, outcome.out + outcome.err);
        assertEquals(
                List.of("greeting hello", jar + ": 3 passed, 0 failed, 1 skipped"),
                outcome.out.lines().filter(line -> !line.startsWith(" ")).toList());
    }

    @Test
    void reportsAFailureAsTextAndAsJson() throws IOException {
        String jar = jar("", "bye", "Outside");
        Outcome text = check(jar);
        assertEquals(1, text.status);
        assertTrue(text.out.contains("FAIL  greets: said \"bye\""), text.out);
        Outcome json = check("--json", jar);
        assertEquals(1, json.status);
        assertEquals(1, json.out.lines().count());
        assertTrue(json.out.startsWith("{\"status\":\"failed\""), json.out);
        assertTrue(
                json.out.contains("\"check\":\"greets\",\"status\":\"failed\",\"message\":\"said \\\"bye\\\"\""),
                json.out);
    }

    @Test
    void namesAJarThatCannotBeLoaded() throws IOException {
        assertRefused(folder.resolve("absent.jar").toString(), "no such file");
        assertRefused(Files.writeString(folder.resolve("text.jar"), "text").toString(), "not a jar");
        assertRefused(jar("", "hello", ""), "registers no plugin");
        assertRefused(jar("", "hello", "Misspelt"), "Misspelt");
        assertRefused(jar("Integer.parseInt(\"oops\");", "hello", "Outside"), "oops");
        assertRefused(
                jar("", "hello", "Outside"),
                "library.jar does not exist",
                folder.resolve("library.jar").toString());
        assertEquals(2, check().status);
    }

    @Test
    void namesTheJarOfADuplicate() throws IOException {
        String clash =
                "if (true) return List.of(new Factory<>(Sketch.SLOT, \"gaussian\", \"Mine.\", List.of(), o -> null));";
        assertRefused(jar(clash, "hello", "Outside"), "'gaussian' is declared twice");
    }

    @Test
    void refusesACaseForAPluginThatDoesNotExist() throws IOException {
        Path cases = folder.resolve("classes").resolve(Conformance.CASES);
        Files.createDirectories(cases.getParent());
        Files.writeString(cases, "greeting helo loud=true");
        assertRefused(jar("", "hello", "Outside"), "'greeting helo'");
    }

    @Test
    void aPluginThatEndsTheJvmDoesNotPass() throws IOException, InterruptedException {
        String jar = jar("System.exit(0);", "hello", "Outside");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        CLASS_PATH,
                        Launcher.class.getName(),
                        jar)
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(1, process.waitFor(), output);
        assertTrue(output.contains("before the checks were complete"), output);
    }

    static final class Launcher {
        private Launcher() {}

        public static void main(String[] arguments) {
            System.exit(new CheckCommand().run(System.out, System.err, arguments));
        }
    }
}
