package dev.residua.runner;

import dev.residua.api.Catalog;
import dev.residua.api.MatrixStore;
import dev.residua.api.Option;
import dev.residua.api.Options;
import dev.residua.api.ProblemKind;
import dev.residua.api.ProblemKind.Input;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The {@code problem} of one configuration, checked against its kind's declarations.
 *
 * @param reading the reading options that differ from their defaults
 * @param generated the tables that stand for files, by the name that the kind is given in their place
 * @param written what the file says of each input and option, by the text that the kind is given
 */
record Problem(
        ProblemKind<?, ?> kind,
        Place place,
        Map<Input, String> inputs,
        Map<String, String> options,
        Map<String, String> reading,
        Map<String, Generated> generated,
        Map<String, Place> written) {
    static final String PREFIX = "problem.";
    static final String KIND = "kind";

    static Problem claim(Draft draft, Place fallback) {
        List<ProblemKind<?, ?>> kinds = draft.catalog().kinds();
        List<String> names = kinds.stream().map(ProblemKind::name).toList();
        Setting name = draft.claim(PREFIX + KIND)
                .orElseThrow(() -> fallback.fault("the problem needs a kind, one of " + String.join(", ", names)));
        if (!names.contains(name.text())) {
            throw name.place().unknown("problem kind", name.text(), names);
        }
        Problem problem = new Problem(
                kinds.get(names.indexOf(name.text())),
                name.place(),
                new LinkedHashMap<>(),
                new LinkedHashMap<>(),
                new LinkedHashMap<>(),
                new LinkedHashMap<>(),
                new LinkedHashMap<>());
        problem.fill(draft);
        return problem;
    }

    /** An input's key is its name in lower case, unless an option has that. */
    static String key(ProblemKind<?, ?> kind, Input input) {
        String lower = input.name().toLowerCase(Locale.ROOT);
        return kind.options().stream().anyMatch(option -> option.name().equals(lower)) ? input.name() : lower;
    }

    private void fill(Draft draft) {
        for (Input input : kind.inputs()) {
            String key = key(kind, input);
            source(draft, key, draft.isGiven(PREFIX + input.name()) ? input.name() : key)
                    .ifPresent(text -> inputs.put(input, text));
            if (input.required() && !inputs.containsKey(input)) {
                draft.lacks(place.fault(kind.name() + " needs " + PREFIX + key + ": " + input.help()));
            }
        }
        for (Option<?> option : kind.options()) {
            if (option.type() == Option.Type.TEXT) {
                source(draft, option.name(), option.name()).ifPresent(text -> options.put(option.name(), text));
            }
            if (!generated.containsKey(fileName(option.name()))) {
                draft.claim(PREFIX, option).ifPresent(text -> options.put(option.name(), text));
            }
        }
        for (Option<?> option : CommandRequest.readingOptions(kind, draft.catalog())) {
            draft.claim(PREFIX, option)
                    .filter(text -> !option.defaultValue().equals(Optional.of(text)))
                    .ifPresent(text -> reading.put(option.name(), text));
        }
    }

    /** The text, or the name of a generated table, that stands under a key as the file spells it. */
    private Optional<String> source(Draft draft, String key, String spelling) {
        String path = PREFIX + spelling;
        Optional<Setting> text = draft.peek(path);
        Optional<Setting> generator = draft.peek(path + "." + Generated.GENERATOR);
        Optional<Setting> table = draft.peek(path + "." + Generated.TABLE);
        Optional<Setting> stand = generator.or(() -> table);
        if (text.isPresent()
                && (text.get().swept() || stand.isEmpty() || !stand.get().swept())) {
            written.put(text.get().text(), text.get().place());
            return draft.claim(path).map(Setting::text);
        }
        if (generator.isPresent()) {
            generated.put(fileName(key), Generated.claim(draft, key, path + "."));
        } else if (table.isPresent()) {
            generated.put(fileName(key), sibling(draft.claim(table.get().path()).orElseThrow()));
        }
        return stand.map(found -> fileName(key));
    }

    /** With an extension, since a kind may tell a file from a column's name by that. */
    private static String fileName(String key) {
        return "(generated " + key + ").npy";
    }

    /** A table of the first generator. */
    Generated sibling(Setting table) {
        return generated.values().stream()
                .findFirst()
                .orElseThrow(() ->
                        table.place().fault(table.path() + " names a table, but no earlier input has a generator"))
                .sibling(table);
    }

    /** What the kind loads the problem from. */
    CommandRequest request(Path folder, MatrixStore store, Catalog catalog) {
        Function<String, Path> locator =
                name -> generated.containsKey(name) ? Path.of(name) : folder.resolve(Arguments.path(name));
        return new CommandRequest(inputs, Options.parse(kind.options(), options, PREFIX), locator, store, catalog);
    }

    /** Equal for trials that read the same data: every draw, and every text that may name a file. */
    List<Object> data(long seed) {
        return List.of(
                written.keySet(),
                reading,
                generated.values().stream().map(table -> table.draw(seed)).toList());
    }

    /** Equal for trials that solve the same problem. */
    List<Object> identity(long seed) {
        return List.of(
                kind.name(),
                inputs,
                options,
                data(seed),
                generated.values().stream().map(Generated::table).toList());
    }
}
