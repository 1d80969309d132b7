package dev.residua.conformance.contracts;

import dev.residua.api.Recipe;
import dev.residua.conformance.Check;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Turns properties of a plugin into checks that each get a fresh instance. */
final class Checks {
    private Checks() {}

    static <T> List<Check> of(Recipe<T> subject, Map<String, Consumer<T>> properties) {
        List<Check> checks = new ArrayList<>();
        properties.forEach((name, property) -> checks.add(new Check(name, () -> property.accept(subject.create()))));
        return checks;
    }
}
