package dev.residua.runner;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Expands the {@code sweep} of an experiment into every combination of its axes' choices. */
final class Sweep {
    static final int MOST_COMBINATIONS = 2_000;
    static final String LABEL = "label";
    static final String LABELS = "labels";

    /** One position on an axis, and the settings that it brings. */
    record Choice(String axis, String label, Map<String, Setting> settings) {}

    private Sweep() {}

    /** The combinations, with the last axis moving fastest. */
    static List<List<Choice>> combinations(Yaml.Mapping sweep) {
        List<List<Choice>> axes = new ArrayList<>();
        addAxes("", sweep, axes);
        double count = 1;
        Map<String, Choice> owners = new HashMap<>();
        for (List<Choice> axis : axes) {
            count *= axis.size();
            axis.forEach(choice -> choice.settings().values().forEach(setting -> {
                Choice owner = owners.putIfAbsent(setting.path(), choice);
                if (owner != null && !owner.axis().equals(choice.axis())) {
                    throw setting.place()
                            .fault(setting.path() + " is swept twice, under " + owner.axis() + " and " + choice.axis());
                }
            }));
        }
        requireFew(count, sweep.place());
        return Lists.cartesianProduct(axes);
    }

    /** Combinations that are spelt out, each with its labels, as in resolved.yaml. */
    static List<List<Choice>> listed(Yaml configurations) {
        requireFew(configurations.items().size(), configurations.place());
        List<List<Choice>> combinations = new ArrayList<>();
        for (Yaml item : configurations.items()) {
            Yaml.Mapping entry = item.mapping("a configuration");
            List<Choice> choices = new ArrayList<>();
            entry.find(LABELS)
                    .ifPresent(labels -> labels.mapping(LABELS)
                            .fields()
                            .forEach((axis, label) -> choices.add(new Choice(axis, label.text("a label"), Map.of()))));
            choices.add(new Choice("", "", Setting.flatten("", entry.only(key -> !key.equals(LABELS)), true)));
            combinations.add(choices);
        }
        return combinations;
    }

    private static void requireFew(double count, Place place) {
        if (count == 0) {
            throw place.fault("there is no configuration to run");
        }
        if (count > MOST_COMBINATIONS) {
            throw place.fault(String.format(
                    Locale.ROOT,
                    "the sweep has %.0f combinations, and the limit is %d; split it over several files",
                    count,
                    MOST_COMBINATIONS));
        }
    }

    private static void addAxes(String prefix, Yaml.Mapping mapping, List<List<Choice>> axes) {
        mapping.fields().forEach((key, value) -> {
            String axis = prefix + key;
            if (value instanceof Yaml.Mapping nested && isPath(axis)) {
                addAxes(axis + ".", nested, axes);
            } else if (value instanceof Yaml.Mapping) {
                throw value.place()
                        .fault("the sweep '" + axis
                                + "' must be a list, with a mapping of the options that move together in each item");
            } else if (value.items().isEmpty()) {
                throw value.place().fault("the sweep of " + axis + " has no values");
            } else {
                axes.add(choices(axis, value));
            }
        });
    }

    private static List<Choice> choices(String axis, Yaml values) {
        if (axis.equals("seed") || axis.equals("seeds")) {
            throw values.place()
                    .fault("seeds are not swept here; write 'seeds: [1, 2, 3]' or 'seeds: 3' at the top level");
        }
        if (ResultsTable.isResult(axis)) {
            throw values.place().fault("the sweep '" + axis + "' has the name of a column of the results; rename it");
        }
        Map<String, Choice> byLabel = new LinkedHashMap<>();
        for (Yaml item : values.items()) {
            Choice choice = choice(axis, item);
            if (byLabel.put(choice.label(), choice) != null) {
                throw item.place().fault("the sweep of " + axis + " has '" + choice.label() + "' twice");
            }
        }
        return List.copyOf(byLabel.values());
    }

    /** An axis that is no path is a joint one, whose items say which paths they set. */
    private static Choice choice(String axis, Yaml item) {
        if (!(item instanceof Yaml.Mapping mapping)) {
            Map<String, Setting> one = Setting.flatten(axis, item, true);
            return new Choice(axis, one.values().iterator().next().text(), one);
        }
        String root = isPath(axis) ? axis : "";
        Map<String, Setting> settings = Setting.flatten(root, mapping.only(key -> !key.equals(LABEL)), true);
        String label = mapping.find(LABEL)
                .map(given -> given.text(LABEL))
                .orElseGet(() -> settings.values().stream()
                        .map(setting -> describe(setting, root))
                        .collect(Collectors.joining(", ")));
        return new Choice(axis, label.isEmpty() ? "default" : label, settings);
    }

    private static String describe(Setting setting, String root) {
        String path = setting.path();
        return path.equals(root) || path.equals("method")
                ? setting.text()
                : path.substring(path.lastIndexOf('.') + 1) + "=" + setting.text();
    }

    private static boolean isPath(String axis) {
        return Setting.ROOTS.contains(axis.split("\\.", 2)[0]);
    }
}
