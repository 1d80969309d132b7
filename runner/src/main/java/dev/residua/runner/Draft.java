package dev.residua.runner;

import dev.residua.api.Catalog;
import dev.residua.api.InputException;
import dev.residua.api.Option;
import dev.residua.api.Recipe;
import dev.residua.api.Slot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * The settings of one combination, while declarations claim them one by one. What is left unclaimed does not apply to
 * this combination, as a sketch's size does not to a direct method.
 */
final class Draft {
    private final Map<String, Setting> given;
    private final Catalog catalog;
    private final Set<Setting> claimed = new HashSet<>();
    private final Set<String> known = new LinkedHashSet<>();
    private final Map<String, String> resolved = new LinkedHashMap<>();
    private final List<InputException> lacking = new ArrayList<>();

    Draft(Map<String, Setting> given, Catalog catalog) {
        this.given = given;
        this.catalog = catalog;
    }

    Catalog catalog() {
        return catalog;
    }

    /** Whether there is a setting at a path or under it. */
    boolean isGiven(String path) {
        return given.keySet().stream().anyMatch(other -> other.equals(path) || other.startsWith(path + "."));
    }

    /** A setting, without claiming it. */
    Optional<Setting> peek(String path) {
        known.add(path);
        return Optional.ofNullable(given.get(path));
    }

    Optional<Setting> claim(String path) {
        Optional<Setting> setting = peek(path);
        setting.ifPresent(found -> {
            claimed.add(found);
            resolved.put(path, found.text());
        });
        return setting;
    }

    /** Claims an option under a prefix, and gives its checked text or else its default. */
    Optional<String> claim(String prefix, Option<?> option) {
        String path = prefix + option.name();
        Optional<String> text =
                claim(path).map(setting -> setting.checked(option)).or(option::defaultValue);
        text.ifPresent(value -> resolve(path, value));
        return text;
    }

    /**
     * Claims the options, to any depth, of a plugin. They are added one at a time so that a refusal has a line.
     *
     * @param prefix what stands before the options' paths
     * @param files turns the text of an option that takes a file into its place on the disk
     */
    <T> Recipe<T> claim(Slot<T> slot, Setting name, String prefix, UnaryOperator<String> files) {
        return claim(options -> catalog.resolve(slot, name.text(), options), name, prefix, files);
    }

    /** The same for a plugin that something other than the catalog resolves from its options. */
    <T> Recipe<T> claim(
            Function<Map<String, String>, Recipe<T>> resolution,
            Setting name,
            String prefix,
            UnaryOperator<String> files) {
        Map<String, String> options = new LinkedHashMap<>();
        Supplier<Recipe<T>> resolver = () -> resolution.apply(options);
        Recipe<T> recipe = name.place().blame(resolver);
        resolve(name.path(), name.text());
        Map<String, String> asWritten = new HashMap<>();
        for (Optional<Map.Entry<String, Option<?>>> next = unclaimed(recipe, prefix);
                next.isPresent();
                next = unclaimed(recipe, prefix)) {
            String path = next.get().getKey();
            Option<?> option = next.get().getValue();
            Setting setting = claim(prefix + path).orElseThrow();
            String text = option.nested().isPresent() ? setting.text() : setting.checked(option);
            asWritten.put(path, text);
            options.put(path, option.type() == Option.Type.TEXT ? files.apply(text) : text);
            recipe = setting.place().blame(resolver);
        }
        recipe.resolved().forEach((path, text) -> resolve(prefix + path, asWritten.getOrDefault(path, text)));
        Recipe<T> complete = recipe;
        // Options may be wrong only together, which the plugin's own constructor knows.
        name.place().blame(complete::create);
        return complete;
    }

    /** The outermost option of a recipe that the file sets and that is not yet claimed, by its path in the recipe. */
    private Optional<Map.Entry<String, Option<?>>> unclaimed(Recipe<?> recipe, String prefix) {
        Map<String, Option<?>> declared = new LinkedHashMap<>();
        declare(recipe, declared);
        Optional<Map.Entry<String, Option<?>>> next = declared.entrySet().stream()
                .filter(option -> given.containsKey(prefix + option.getKey())
                        && !claimed.contains(given.get(prefix + option.getKey())))
                .findFirst();
        if (next.isEmpty()) {
            declared.keySet().forEach(path -> known.add(prefix + path));
        }
        return next;
    }

    private static void declare(Recipe<?> recipe, Map<String, Option<?>> declared) {
        recipe.factory()
                .options()
                .forEach(option -> declared.put(
                        recipe.path().isEmpty() ? option.name() : recipe.path() + "." + option.name(), option));
        recipe.stages().values().forEach(stage -> declare(stage, declared));
    }

    /** Records the value that a path ends up with. */
    void resolve(String path, String text) {
        resolved.put(path, text);
    }

    /** Every value by path, defaults included. */
    Map<String, String> resolved() {
        return Collections.unmodifiableMap(resolved);
    }

    /** Notes that something is missing, which may yet turn out to be only misspelt. */
    void lacks(InputException refusal) {
        lacking.add(refusal);
    }

    List<InputException> lacking() {
        return lacking;
    }

    Set<Setting> claimed() {
        return claimed;
    }

    /** The paths that would have been claimed. */
    Set<String> known() {
        return known;
    }
}
