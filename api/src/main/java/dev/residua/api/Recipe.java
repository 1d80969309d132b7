package dev.residua.api;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * A checked choice of a plugin, its options and the plugins nested in it. Nothing has been made yet.
 *
 * @param path where the plugin stands among the options; empty for the outermost
 * @param values the values of the options that do not name plugins
 * @param stages the nested plugins, by option name
 * @param resolved every value by path, as text, with defaults and nested plugins' options
 */
public record Recipe<T>(
        String path,
        Factory<T> factory,
        Map<String, Object> values,
        Map<String, Recipe<?>> stages,
        Map<String, String> resolved) {

    /** Makes the plugin and all that it nests. */
    public T create() {
        return create(Recipe::create);
    }

    /** Makes the plugin from nested ones that something else, such as an injector, supplies. */
    public T create(Function<Recipe<?>, Object> supplier) {
        Map<String, Object> all = new HashMap<>(values);
        stages.forEach((name, stage) -> all.put(name, supplier.apply(stage)));
        return factory.creator().apply(new Options(all));
    }
}
