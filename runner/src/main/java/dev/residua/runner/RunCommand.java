package dev.residua.runner;

import dev.residua.api.Catalog;
import dev.residua.api.Option;
import dev.residua.api.Parallel;
import dev.residua.api.ProblemKind.Input;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** {@code run EXPERIMENT}: checks an experiment file, runs the trials that are not done yet, and reports. */
record RunCommand(Catalog catalog) implements Command {
    private static final Option<String> OUT = Option.text(
            "out",
            "a folder",
            "Where the results go; NAME-results for NAME.yaml unless given. A run resumes from what it finds there.");
    private static final Option<Boolean> FRESH =
            Option.flag("fresh", "Discards the trials of an earlier run in the folder.");
    private static final Option<Boolean> CHECK =
            Option.flag("check", "Checks the file and counts its trials, and runs none.");
    private static final int MOST_LINES_SHOWN = 60;
    private static final int MOST_NOTES_SHOWN = 5;

    @Override
    public Syntax syntax() {
        return Syntax.of(
                "run",
                "Runs the trials of an experiment file, and writes results.csv, report.html and resolved.yaml.",
                List.of(new Input("EXPERIMENT", true, "A YAML file with a problem, a method, a sweep and seeds.")),
                OUT,
                FRESH,
                CHECK,
                CommonOptions.THREADS);
    }

    @Override
    public void explain(Page help) {
        help.paragraph("docs/experiments.md describes the file, and examples/experiments has some to start from.");
    }

    @Override
    public int run(Arguments arguments, Terminal terminal) {
        int threads = arguments
                .values(List.of(CommonOptions.THREADS))
                .find(CommonOptions.THREADS)
                .orElseGet(Parallel::threads);
        return Parallel.withThreads(threads, () -> runOnThreads(arguments, terminal));
    }

    private int runOnThreads(Arguments arguments, Terminal terminal) {
        Path file = Arguments.path(arguments.positional().get(0));
        Path out = Arguments.path(arguments
                .values(List.of(OUT))
                .find(OUT)
                .orElseGet(() -> String.valueOf(file.getFileName()).replaceFirst("(?i)\\.ya?ml$", "") + "-results"));
        boolean json = arguments.get(CommonOptions.JSON);
        Results results;
        List<Path> files;
        try (Progress progress = new Progress(terminal)) {
            progress.begin("checking");
            Experiment experiment = ExperimentReader.read(file, catalog);
            if (arguments.get(CHECK)) {
                progress.begin("");
                terminal.out()
                        .println(
                                json
                                        ? Json.of(counts(experiment))
                                        : file + " is valid: "
                                                + counts(experiment)
                                                        .toString()
                                                        .replaceAll("[{}]", "")
                                                        .replace('=', ' '));
                return Exit.DONE;
            }
            ResultsFolder folder = new ResultsFolder(out, experiment, catalog, arguments.get(FRESH));
            results = folder.complete(new Trials(experiment, catalog, progress), progress);
            files = folder.files();
        }
        boolean succeeded = results.rows().anyMatch(Row::succeeded);
        if (succeeded) {
            results.experiment().plots().forEach(plot -> plot.requireColumns(results.numericColumns()));
        }
        (json ? List.of(Json.of(json(results, files))) : summary(results, files)).forEach(terminal.out()::println);
        if (succeeded) {
            return Exit.DONE;
        }
        terminal.out().flush();
        terminal.complain("no trial succeeded; " + results.notes(Row.REASON).get(0));
        return Exit.NOT_CONVERGED;
    }

    private static Map<String, Object> counts(Experiment experiment) {
        Map<String, Object> counts = new LinkedHashMap<>();
        counts.put("configurations", experiment.configurations().size());
        counts.put(
                "trials",
                experiment.configurations().size() * experiment.seeds().size());
        return counts;
    }

    private static Map<String, Object> json(Results results, List<Path> files) {
        Map<String, Object> json = counts(results.experiment());
        json.put("resumed", results.resumed());
        json.put("statuses", Results.statuses(results.rows()));
        json.put("warnings", results.warnings());
        json.put("files", files.stream().map(Path::toString).toList());
        return json;
    }

    private static List<String> summary(Results results, List<Path> files) {
        List<String> lines = new ArrayList<>();
        List<List<String>> table = results.summary();
        if (table.size() <= MOST_LINES_SHOWN) {
            lines.addAll(aligned(table));
            lines.add("");
        }
        lines.add(Outcome.line(
                "trials",
                Results.describe(Results.statuses(results.rows()))
                        + (results.resumed() == 0 ? "" : "; " + results.resumed() + " from an earlier run")));
        lines.add(Outcome.line("wrote", files.stream().map(Path::toString).collect(Collectors.joining(", "))));
        results.notes(Row.REASON).stream()
                .limit(MOST_NOTES_SHOWN)
                .forEach(note -> lines.add(Outcome.line("failure", note)));
        results.warnings().stream().limit(MOST_NOTES_SHOWN).forEach(note -> lines.add(Outcome.line("warning", note)));
        return lines.stream().map(line -> line.replaceAll("\\p{Cc}", " ")).toList();
    }

    private static List<String> aligned(List<List<String>> table) {
        String format = IntStream.range(0, table.get(0).size())
                .mapToObj(column -> "%-"
                        + table.stream()
                                .mapToInt(line -> line.get(column).length())
                                .reduce(1, Math::max) + "s")
                .collect(Collectors.joining("  "));
        return table.stream()
                .map(line -> String.format(format, line.toArray()).stripTrailing())
                .toList();
    }
}
