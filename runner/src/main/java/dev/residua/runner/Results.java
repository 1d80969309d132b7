package dev.residua.runner;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows of a finished experiment, by configuration.
 *
 * @param resumed how many trials an earlier run had finished
 */
record Results(Experiment experiment, List<Group> groups, int resumed) {
    /** The trials of one configuration, in the order of the seeds. */
    record Group(Configuration configuration, List<Row> rows) {
        /** The numbers in a column, ascending, from the trials that have one. */
        double[] numbers(String column) {
            return rows.stream()
                    .mapToDouble(row -> row.number(column))
                    .filter(value -> !Double.isNaN(value))
                    .sorted()
                    .toArray();
        }
    }

    /** Groups rows that are in the order of the sweep. */
    static Results of(Experiment experiment, Collection<Row> rows, int resumed) {
        List<List<Row>> parts =
                Lists.partition(List.copyOf(rows), experiment.seeds().size());
        return new Results(
                experiment,
                IntStream.range(0, parts.size())
                        .mapToObj(i -> new Group(experiment.configurations().get(i), parts.get(i)))
                        .toList(),
                resumed);
    }

    Stream<Row> rows() {
        return groups.stream().flatMap(group -> group.rows().stream());
    }

    /** How many of some rows have each status. */
    static Map<String, Long> statuses(Stream<Row> rows) {
        return rows.collect(Collectors.groupingBy(row -> row.get(Row.STATUS), TreeMap::new, Collectors.counting()));
    }

    static String describe(Map<String, Long> statuses) {
        return statuses.entrySet().stream()
                .map(status -> status.getValue() + " " + status.getKey())
                .collect(Collectors.joining(", "));
    }

    /** The columns that hold a number in some trial. */
    List<String> numericColumns() {
        return rows().flatMap(row -> row.cells().keySet().stream().filter(column -> !Double.isNaN(row.number(column))))
                .distinct()
                .toList();
    }

    /** The best measure of error that there is. */
    String error() {
        return experiment.configurations().stream()
                        .anyMatch(each -> each.truth().isPresent())
                ? Row.TRUE_ERROR
                : Row.ERROR;
    }

    /** The header, and then a line for each configuration with its medians over the seeds. */
    List<List<String>> summary() {
        Set<String> measures = new LinkedHashSet<>(List.of(error(), Row.ERROR));
        experiment.plots().forEach(plot -> measures.add(plot.y()));
        measures.addAll(List.of(Row.ITERATIONS, Row.PASSES, Row.SECONDS));
        List<String> axes = experiment.axes().isEmpty() ? List.of("method") : experiment.axes();
        List<List<String>> lines = new ArrayList<>();
        lines.add(Stream.of(axes, List.of("trials"), measures)
                .flatMap(Collection::stream)
                .toList());
        for (Group group : groups) {
            List<String> line = new ArrayList<>();
            axes.forEach(axis -> line.add(group.configuration().find(axis).orElse("")));
            line.add(describe(statuses(group.rows().stream())));
            measures.forEach(measure -> line.add(
                    Numbers.brief(Average.MEDIAN.of(group.numbers(measure)), measure.startsWith(Row.VALUES) ? 6 : 3)));
            lines.add(line);
        }
        return lines;
    }

    List<String> warnings() {
        return Stream.concat(experiment.warnings().stream(), notes(Row.WARNINGS).stream())
                .toList();
    }

    /** Each distinct text of a column, with the trials that have it. */
    List<String> notes(String column) {
        Map<String, List<String>> trials = new LinkedHashMap<>();
        groups.forEach(group -> group.rows().stream()
                .filter(row -> !row.get(column).isEmpty())
                .forEach(row -> trials.computeIfAbsent(row.get(column), absent -> new ArrayList<>())
                        .add(group.configuration().describe())));
        return trials.entrySet().stream()
                .map(note -> note.getValue().get(0)
                        + (note.getValue().size() == 1
                                ? ""
                                : " (and " + (note.getValue().size() - 1) + " more trials)") + ": " + note.getKey())
                .toList();
    }
}
