package dev.residua.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Catalog;
import dev.residua.api.Factory;
import dev.residua.api.InputException;
import dev.residua.api.Method;
import dev.residua.api.Option;
import dev.residua.api.Options;
import dev.residua.api.Plugin;
import dev.residua.api.ProblemKind;
import dev.residua.api.Sketch;
import dev.residua.api.Slot;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConformanceTest {
    private static final Option<Integer> COUNT = Option.integer("count", 0, 9, "How many.");

    private static Factory<Sketch> sketch(List<Option<?>> options, Consumer<Options> reader) {
        return new Factory<>(Sketch.SLOT, "signs", "Signs.", options, values -> {
            reader.accept(values);
            return new SignSketch(SignSketch.Flaw.NONE);
        });
    }

    @Test
    void aSlotWithoutAContractFails() {
        Trials.assertCaught(Trials.checks(new Slot<String>("greeting"), () -> "hello"), "has a contract", "'greeting'");
    }

    @Test
    void aCheckThatHangsFailsAndShowsWhere() {
        Verdict verdict = new Check("waits", () -> new CountDownLatch(1).await()).run(Duration.ofMillis(20));
        assertEquals(Verdict.Status.FAILED, verdict.status());
        assertTrue(verdict.hung());
        assertEquals("did not finish within 0.02 s", verdict.message());
    }

    @Test
    void aCheckThatThrowsFails() {
        Check check = new Check("recurses", () -> {
            throw new StackOverflowError();
        });
        Trials.assertCaught(
                List.of(check),
                "recurses",
                "StackOverflowError at " + getClass().getName());
    }

    @Test
    void anAcceptedValueMustNotCrashTheFactory() {
        Option<Integer> count = COUNT.withDefault(1);
        Factory<Sketch> factory = sketch(List.of(count), values -> assertEquals(0, 0 / values.get(count)));
        Trials.assertCaught(Trials.checks(factory), "refuses bad option values clearly", "count=0 threw");
    }

    @Test
    void aParserMustRefuseNonsense() {
        Option<Integer> lax = new Option<>(
                "count", Option.Type.INTEGER, "an integer", Optional.empty(), "Help.", text -> 0, Optional.empty());
        Trials.assertCaught(
                Trials.checks(sketch(List.of(lax), values -> {})), "refuses bad option values clearly", "was accepted");
    }

    @Test
    void anOptionNeedsHelp() {
        Trials.assertCaught(
                Trials.checks(sketch(List.of(Option.flag("fast", " ")), values -> {})), "documents itself", "fast");
    }

    @Test
    void aMissingNestedPluginIsNamed() {
        Option<Sketch> inner = Option.plugin("inner", Sketch.SLOT, "absent", "The inner sketch.");
        Trials.assertCaught(Trials.checks(sketch(List.of(inner), values -> {})), "can be made", "'absent'");
    }

    private static List<Suite> suites(Factory<?> factory, Path folder, String cases) throws IOException {
        Path file = folder.resolve(Conformance.CASES);
        Files.createDirectories(file.getParent());
        Files.writeString(file, cases);
        Plugin plugin = Trials.plugin(factory);
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            return Conformance.of(Catalog.of(plugin), loader).suites(plugin);
        }
    }

    @Test
    void casesSupplyRequiredOptions(@TempDir Path folder) throws IOException {
        Factory<Sketch> needy = sketch(List.of(COUNT), values -> values.get(COUNT));
        Trials.assertCaught(suites(needy, folder, "").get(0).checks(), "can be made", Conformance.CASES);
        List<Suite> suites = suites(needy, folder, "# A comment\r\nsketch signs count=2\r\n\r\n");
        assertEquals(
                List.of("sketch signs count=2"),
                suites.stream().map(Suite::subject).toList());
        assertEquals(
                Verdict.Status.PASSED,
                Trials.verdict(suites.get(0).checks(), "can be made").status());
    }

    @Test
    void casesDoNotReplaceDefaultsThatWork(@TempDir Path folder) throws IOException {
        Factory<Sketch> easy = sketch(List.of(COUNT), values -> {});
        assertEquals(
                List.of("sketch signs", "sketch signs count=2"),
                suites(easy, folder, "sketch signs count=2").stream()
                        .map(Suite::subject)
                        .toList());
        String message = assertThrows(InputException.class, () -> suites(easy, folder, "sketch signs 2"))
                .getMessage();
        assertTrue(message.contains("'sketch signs 2'"), message);
    }

    private record Kind(String name, List<Input> inputs, List<Option<?>> options, Map<String, String> outputs)
            implements ProblemKind<String, String> {
        @Override
        public String summary() {
            return "Made by a test.";
        }

        @Override
        public Slot<Method<String, String>> methods() {
            return new Slot<>("echo");
        }

        @Override
        public Loaded<String, String> load(Request request) {
            throw new IllegalStateException(
                    "lost " + request.argument(inputs.get(0)).orElseThrow());
        }
    }

    @Test
    void catchesEachBadDeclarationOfAKind() {
        Kind kind = new Kind(
                "check",
                List.of(new ProblemKind.Input("A", false, "A matrix."), new ProblemKind.Input("B", true, "Another.")),
                List.of(Option.flag("seed", "Clashes.")),
                Map.of("../x", "Escapes the folder."));
        List<Check> checks = new KindChecks(kind, Catalog.of()).checks();
        Trials.assertCaught(checks, "declares a subcommand", "a command of the runner");
        Trials.assertCaught(checks, "declares its inputs", "B follows an optional one");
        Trials.assertCaught(checks, "declares its options", "--seed");
        Trials.assertCaught(checks, "declares its outputs", "../x");
        Trials.assertCaught(checks, "has a default method", "'auto'");
        Trials.assertCaught(checks, "refuses unreadable input clearly", "threw");
    }
}
