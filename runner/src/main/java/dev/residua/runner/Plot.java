package dev.residua.runner;

import dev.residua.api.Option;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A plot of one column of the results against a setting or another column.
 *
 * @param written its keys and values, but for those left to their defaults
 */
record Plot(Map<String, String> written, Place place) {
    static final String AUTO = "auto";
    static final Option<String> X =
            Option.text("x", "a name", "An axis of the sweep, a setting's path or a column of the results.");
    static final Option<String> Y =
            Option.text("y", "a name", "A column of the results, such as seconds or values.estimate.");
    static final Option<String> TITLE = Option.text("title", "a line of text", "The plot's heading.");
    static final Option<String> X_LABEL = Option.text("x-label", "a line of text", "The label of the x axis.");
    static final Option<String> Y_LABEL = Option.text("y-label", "a line of text", "The label of the y axis.");
    static final Option<String> X_SCALE = scale("x-scale");
    static final Option<String> Y_SCALE = scale("y-scale");
    static final Option<String> AVERAGE = Option.choice(
                    "average", List.of("median", "mean", "rms"), "How the seeds become one point.")
            .withDefault("median");
    static final List<Option<String>> OPTIONS = List.of(X, Y, TITLE, X_LABEL, Y_LABEL, X_SCALE, Y_SCALE, AVERAGE);

    private static Option<String> scale(String name) {
        return Option.choice(
                        name,
                        List.of(AUTO, "log", "linear"),
                        "By default logarithmic, unless a value is negative or a setting is zero.")
                .withDefault(AUTO);
    }

    static Plot read(Yaml item, List<Configuration> configurations) {
        Yaml.Mapping mapping = item.mapping("a plot")
                .only("key of a plot", OPTIONS.stream().map(Option::name).toList());
        Map<String, String> written = new LinkedHashMap<>();
        OPTIONS.forEach(option -> mapping.find(option).ifPresent(text -> written.put(option.name(), text)));
        Set<String> known = new LinkedHashSet<>(Row.MEASURES);
        if (configurations.stream().allMatch(each -> each.truth().isEmpty())) {
            known.remove(Row.TRUE_ERROR);
        }
        written.putIfAbsent(Y.name(), known.contains(Row.TRUE_ERROR) ? Row.TRUE_ERROR : Row.ERROR);
        mapping.find(Y.name()).ifPresent(y -> require(y, "y", known));
        configurations.forEach(each -> known.addAll(each.labels().keySet()));
        configurations.forEach(each -> known.addAll(each.resolved().keySet()));
        mapping.find(X.name()).ifPresent(x -> require(x, "x", known));
        return new Plot(written, mapping.place());
    }

    /** A kind does not declare its values, so only the results can tell whether one of those is misspelt. */
    private static void require(Yaml value, String axis, Set<String> known) {
        String name = value.text(axis);
        if (!known.contains(name)
                && !known.contains(Setting.canonical(name))
                && !name.startsWith(Row.VALUES)
                && !name.startsWith(Row.DETAILS)) {
            List<String> offered = new ArrayList<>(known);
            offered.add(Row.VALUES + "NAME");
            throw value.place().unknown("column for " + axis, name, offered);
        }
    }

    /** A plot that the file did not ask for. */
    static Plot of(Experiment experiment, String x, String y) {
        return new Plot(Map.of(X.name(), x, Y.name(), y), new Place(experiment.file(), 1, 0));
    }

    Optional<String> find(Option<String> option) {
        return Optional.ofNullable(written.get(option.name())).or(option::defaultValue);
    }

    String y() {
        return find(Y).orElseThrow();
    }

    Average average() {
        return Average.valueOf(find(AVERAGE).orElseThrow().toUpperCase(Locale.ROOT));
    }

    /** Refuses a column that no trial filled with a number. */
    void requireColumns(List<String> numeric) {
        for (String name : List.of(find(X).orElse(""), y())) {
            if ((name.startsWith(Row.VALUES) || name.startsWith(Row.DETAILS)) && !numeric.contains(name)) {
                throw place.unknown("numeric column to plot", name, numeric);
            }
        }
    }
}
