package dev.residua.runner;

import dev.residua.api.Option;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One value of an experiment file under its dotted path, such as {@code method.sketch.nonzeros}.
 *
 * @param swept whether a sweep gave it, so that it overrides what the rest of the file says
 */
record Setting(String path, String text, Place place, boolean swept) {
    /** The keys that describe a trial. A sweep may change anything under them. */
    static final List<String> ROOTS = List.of("problem", "method", "tol", "threads", "truth");

    /** The key under which a plugin's own name stands among its options. */
    static final String NAME = "name";

    /** The values in a mapping, to any depth, by path. A list is one value, as it is on the command line. */
    static Map<String, Setting> flatten(String path, Yaml value, boolean swept) {
        Map<String, Setting> settings = new LinkedHashMap<>();
        flatten(path, value, swept, settings);
        return settings;
    }

    private static void flatten(String path, Yaml value, boolean swept, Map<String, Setting> settings) {
        if (value instanceof Yaml.Mapping mapping) {
            mapping.fields()
                    .forEach((key, inner) -> flatten(path.isEmpty() ? key : path + "." + key, inner, swept, settings));
            return;
        }
        if (value.items().stream().anyMatch(item -> !(item instanceof Yaml.Scalar))) {
            throw value.place().fault(path + " cannot be a list of lists or mappings; alternatives go under sweep");
        }
        String text = value.items().stream().map(item -> item.text(path)).collect(Collectors.joining(","));
        Setting setting = new Setting(canonical(path), text, value.place(), swept);
        Setting earlier = settings.put(setting.path, setting);
        if (earlier != null) {
            throw setting.place.fault(setting.path + " is given twice, first on line " + earlier.place.line());
        }
    }

    /** {@code method.name} is {@code method}. A problem has a kind and no name, so it is free to have such an option. */
    static String canonical(String path) {
        boolean named = path.endsWith("." + NAME) && !path.equals("problem." + NAME) && !path.equals("truth." + NAME);
        return named ? path.substring(0, path.length() - NAME.length() - 1) : path;
    }

    /** The text, once an option has accepted it. */
    String checked(Option<?> option) {
        String spelt = spelt(option);
        place.blame(() -> option.parse(path, spelt));
        return spelt;
    }

    <T> T parse(Option<T> option) {
        return option.parse(path, checked(option));
    }

    /** YAML also writes a flag as True or TRUE. */
    private String spelt(Option<?> option) {
        return option.type() == Option.Type.FLAG ? text.toLowerCase(Locale.ROOT) : text;
    }
}
