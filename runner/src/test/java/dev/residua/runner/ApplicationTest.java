package dev.residua.runner;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Catalog;
import dev.residua.api.ProblemKind;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ApplicationTest {
    private static Invocation run(Object... words) {
        return Invocation.of(Catalog.of(new ScalePlugin()), false, words);
    }

    @Test
    void theOverviewListsEveryCommand() {
        run("--help").assertPrints("scale Scales some numbers.", "plugins Lists", "check Tests", "info Shows");
        assertEquals(new Invocation(2, "", run("help").out()), run());
    }

    @Test
    void aCommandsHelpComesFromItsDeclarations() {
        Invocation help = run("scale", "--help");
        help.assertPrints(
                "residua scale A [LABEL]",
                "100% of which",
                "--shift X Added first. Takes a number from -10 to 10; default 0.",
                "--skip LIST Lines to skip.",
                "--seed N",
                "faulty Fails on request.",
                "y The scaled numbers.");
        assertEquals(help, run("help", "scale"));
        assertEquals(help, run("scale", "-h"));
    }

    @Test
    void aWrongCommandGetsAHint() {
        run("scal").assertRefused("did you mean 'scale'");
        run("--json", "scale").assertRefused("the command comes before '--json'");
        run("--plugins").assertRefused("--plugins");
        run("check").assertRefused("needs the argument JAR");
    }

    @Test
    void pluginsAreListedWithTheirOptions() {
        run("plugins").assertPrints("Slot factor: constant A number. Options: value=2", "--shift=0");
        run("plugins", "constant").assertPrints("value The constant. Takes a number from -9 to 9; default 2.");
        run("plugins", "constnt").assertRefused("did you mean 'constant'");
    }

    @Test
    void aKindIsListedWithItsMethods() {
        Map<String, String> json = run("plugins", "scale", "--json").json();
        assertEquals("false", json.get("/kinds/0/inputs/1/required"));
        assertEquals("The scaled numbers.", json.get("/kinds/0/outputs/y"));
        assertEquals("factor", json.get("/plugins/0/options/0/slot"));
        assertEquals("faulty", json.get("/plugins/1/name"));
        assertNull(json.get("/plugins/2/name"));
    }

    @Test
    void markdownKeepsTextOutOfTheTableSyntax() {
        run("plugins", "--markdown")
                .assertPrints("| `--negate` | true or false | false | Changes the sign of \\|A\\|. |");
        run("plugins", "--markdown", "--json").assertRefused("not both");
    }

    @Test
    void infoDescribesThisJvm() {
        Map<String, String> json = run("info", "--json").json();
        assertEquals(String.valueOf(Runtime.getRuntime().maxMemory()), json.get("/heap_bytes"));
        assertTrue(json.get("/plugins/" + ScalePlugin.class.getName()).endsWith("test-classes"));
        run("info").assertPrints(Runtime.version().toString(), "vector module true");
    }

    @Test
    void everyBundledKindHasHelp() {
        Catalog bundled = Catalog.discover(getClass().getClassLoader());
        Invocation.of(bundled, false, "plugins", "--json").assertPrints("\"kinds\"");
        for (ProblemKind<?, ?> kind : bundled.kinds()) {
            Invocation.of(bundled, false, kind.name(), "--help").assertPrints("Usage: residua " + kind.name());
        }
    }
}
