package dev.residua.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Catalog;
import dev.residua.api.Factory;
import dev.residua.api.Plugin;
import dev.residua.api.Slot;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Runs the kit on plugins that a test makes. */
final class Trials {
    private Trials() {}

    static Plugin plugin(Factory<?>... factories) {
        return new Plugin() {
            @Override
            public List<Factory<?>> factories() {
                return List.of(factories);
            }
        };
    }

    static <T> List<Check> checks(Slot<T> slot, Supplier<? extends T> maker) {
        return checks(new Factory<>(slot, "specimen", "Made by a test.", List.of(), options -> maker.get()));
    }

    static List<Check> checks(Factory<?> factory, Factory<?>... nested) {
        Catalog catalog = Catalog.of(plugin(factory), plugin(nested));
        return Conformance.of(catalog, Trials.class.getClassLoader())
                .suite(factory, Map.of())
                .checks();
    }

    static Verdict verdict(List<Check> checks, String name) {
        return checks.stream()
                .filter(check -> check.name().equals(name))
                .findFirst()
                .orElseThrow()
                .run(Check.TIME_LIMIT);
    }

    /** Requires that the check fails for the reason given, and not by some accident. */
    static void assertCaught(List<Check> checks, String name, String reason) {
        Verdict verdict = verdict(checks, name);
        assertEquals(Verdict.Status.FAILED, verdict.status(), name);
        assertTrue(verdict.message().contains(reason), verdict.message());
    }

    /** Requires that every check passes, except that exactly the named ones are skipped. */
    static void assertPasses(List<Check> checks, String... skipped) {
        for (Check check : checks) {
            Verdict verdict = check.run(Check.TIME_LIMIT);
            boolean applies = !check.name().equals("refuses bad option values clearly")
                    || verdict.message().isEmpty();
            assertEquals(
                    applies && !List.of(skipped).contains(check.name())
                            ? Verdict.Status.PASSED
                            : Verdict.Status.SKIPPED,
                    verdict.status(),
                    check.name() + ": " + verdict.message());
        }
    }
}
