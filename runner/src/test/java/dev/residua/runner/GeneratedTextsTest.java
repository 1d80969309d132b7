package dev.residua.runner;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.residua.api.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What is generated from the plugins' declarations. */
class GeneratedTextsTest {
    private static final Catalog CATALOG = Catalog.discover(GeneratedTextsTest.class.getClassLoader());

    @Test
    void theOptionTablesAreCurrent() throws IOException {
        Path generated = Files.writeString(
                Path.of("target/options.md"),
                "# Options\n\nGenerated from the plugins' declarations, as by `./residua plugins --markdown`.\n\n"
                        + Invocation.of(CATALOG, false, "plugins", "--markdown").out());
        assertEquals(
                Files.readAllLines(generated).stream().sorted().toList(),
                Files.readAllLines(Path.of("../docs/options.md")).stream()
                        .sorted()
                        .toList(),
                "copy runner/target/options.md to docs");
    }

    @Test
    void theCompletionScriptKnowsCommandsOptionsAndMethods() {
        Invocation.of(CATALOG, false, "completion").assertPrints("lstsq", "--ridge", "blendenpik", "directed-edges");
    }
}
