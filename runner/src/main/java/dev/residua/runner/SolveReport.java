package dev.residua.runner;

import dev.residua.api.Figure.Axis;
import dev.residua.api.Figure.Scale;
import dev.residua.api.Result;
import dev.residua.runner.report.Chart;
import dev.residua.runner.report.HtmlPage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The page that {@code --report} writes for one solve: its summary, its convergence and the kind's own figures. */
record SolveReport(String title, Path file) {
    static final String NAME = "report.html";

    /** The page that the arguments ask for, if any, in a folder that is checked to be writable. */
    static Optional<SolveReport> of(String kind, Arguments arguments) {
        if (arguments.all(CommonOptions.REPORT).isEmpty()) {
            return Optional.empty();
        }
        String given = arguments.all(CommonOptions.REPORT).get(0);
        Path folder = arguments.all(CommonOptions.OUT).stream()
                .map(Arguments::path)
                .findFirst()
                .orElse(Path.of(""));
        Path file = given.isEmpty() ? folder.resolve(NAME) : Arguments.path(given);
        OutputFolder.requireWritable(
                "the folder of --report", file.toAbsolutePath().resolveSibling(""));
        return Optional.of(new SolveReport(kind + " " + String.join(" ", arguments.positional()), file));
    }

    void write(Outcome outcome) {
        Result<?> result = outcome.result();
        HtmlPage page = new HtmlPage(title);
        page.preformatted(String.join("\n", outcome.summary()));
        if (!result.history().isEmpty()) {
            List<Chart.Point> points = new ArrayList<>(List.of(new Chart.Point(0, result.initialError())));
            for (int round : History.sample(result.iterations())) {
                points.add(new Chart.Point(round + 1, result.history().get(round)));
            }
            page.figure(
                    new Chart(
                            "Convergence",
                            new Axis("iteration", Scale.LINEAR),
                            new Axis("error", Scale.LOGARITHMIC),
                            false,
                            List.of(),
                            List.of(new Chart.Curve("", History.mark(points), points))),
                    "Iteration 0 is the approximate solve, before any correction.");
        }
        outcome.report().figures().get().forEach(figure -> page.figure(Chart.of(figure), ""));
        if (!result.options().isEmpty()) {
            page.heading("Options of the method");
            page.table(
                    List.of("option", "value"),
                    result.options().entrySet().stream()
                            .map(option -> List.of(option.getKey(), option.getValue()))
                            .toList());
        }
        TextFiles.replace(file, page.text());
    }
}
