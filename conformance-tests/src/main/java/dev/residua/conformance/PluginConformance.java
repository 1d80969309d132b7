package dev.residua.conformance;

import static dev.residua.conformance.Expect.require;

import dev.residua.api.Plugin;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * The kit as JUnit tests, one for each check. Extend it in a plugin's test sources and name the plugin's class. The
 * other plugins on the class path are there to be nested, and are not checked.
 */
public abstract class PluginConformance {
    private final Class<? extends Plugin> type;

    /**
     * Checks the plugins of a class that {@link ServiceLoader} finds, so that a missing registration fails too.
     *
     * @param type {@code Plugin.class} checks all on the class path
     */
    protected PluginConformance(Class<? extends Plugin> type) {
        this.type = type;
    }

    /** One container for each suite. */
    @TestFactory
    public final Stream<DynamicNode> conformance() {
        List<Suite> suites = Conformance.discover(getClass().getClassLoader()).suitesWhere(type::isInstance);
        require(!suites.isEmpty(), "%s is not listed in META-INF/services/%s", type.getName(), Plugin.class.getName());
        return suites.stream().map(PluginConformance::tests);
    }

    /** A suite as JUnit tests. */
    public static DynamicNode tests(Suite suite) {
        return DynamicContainer.dynamicContainer(
                suite.subject(),
                suite.checks().stream().map(check -> DynamicTest.dynamicTest(check.name(), () -> run(suite, check))));
    }

    private static void run(Suite suite, Check check) {
        Verdict verdict = check.run(Check.TIME_LIMIT);
        // Build tools report dynamic tests by number, so the message carries the names.
        String message = suite.subject() + ": " + check.name() + ": " + verdict.message();
        Assumptions.assumeFalse(verdict.status() == Verdict.Status.SKIPPED, message);
        if (verdict.status() == Verdict.Status.FAILED) {
            throw new AssertionError(message, verdict.cause().orElse(null));
        }
    }
}
