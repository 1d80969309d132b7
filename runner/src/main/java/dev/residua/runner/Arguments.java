package dev.residua.runner;

import dev.residua.api.InputException;
import dev.residua.api.Option;
import dev.residua.api.Options;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A command line, split but not yet checked against the options' types.
 *
 * @param named what was typed for each option that was given, by its name without hyphens
 */
record Arguments(List<String> positional, Map<String, List<String>> named) {
    /** Each value of an option that may be repeated. */
    List<String> all(Option<?> option) {
        return named.getOrDefault(option.name(), List.of());
    }

    /** The text of those of some options that were given. A repeated list is one longer list. */
    Map<String, String> given(List<Option<?>> options) {
        Map<String, String> given = new LinkedHashMap<>();
        for (Option<?> option : options) {
            if (named.containsKey(option.name())) {
                given.put(option.name(), String.join(",", all(option)));
            }
        }
        return given;
    }

    /** The checked values of some options. */
    Options values(List<Option<?>> options) {
        return Options.parse(options, given(options), "--");
    }

    <T> T get(Option<T> option) {
        return values(List.of(option)).get(option);
    }

    /** A file or folder that the user named. */
    static Path path(String text) {
        if (text.isEmpty()) {
            throw new InputException("the name of a file or folder is empty");
        }
        try {
            return Path.of(text);
        } catch (InvalidPathException invalid) {
            throw new InputException("'" + text + "' cannot name a file: " + invalid.getReason(), invalid);
        }
    }
}
