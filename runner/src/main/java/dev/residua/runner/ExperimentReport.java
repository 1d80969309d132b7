package dev.residua.runner;

import com.google.common.collect.Lists;
import dev.residua.api.Figure.Axis;
import dev.residua.api.Figure.Mark;
import dev.residua.api.Figure.Scale;
import dev.residua.runner.Results.Group;
import dev.residua.runner.report.Chart;
import dev.residua.runner.report.Chart.Curve;
import dev.residua.runner.report.Chart.Point;
import dev.residua.runner.report.HtmlPage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** report.html: the plots that an experiment asks for, those that every experiment gets, and its summary. */
final class ExperimentReport {
    /** A chart with more curves than can be told apart is drawn in up to this many parts. */
    private static final int MOST_PARTS = 6;

    private static final int MOST_CATEGORIES = 40;
    private static final int MOST_NOTES = 50;
    private static final Axis ERROR = new Axis(Row.ERROR, Scale.LOGARITHMIC);

    private final Results results;
    private final Experiment experiment;
    private final HtmlPage page;

    ExperimentReport(Results results) {
        this.results = results;
        experiment = results.experiment();
        page = new HtmlPage(experiment.title());
    }

    String html() {
        if (!experiment.description().isBlank()) {
            page.paragraph(experiment.description());
        }
        page.paragraph("Trials: " + Results.describe(Results.statuses(results.rows())) + ". "
                + "The error is the one that each method reports"
                + (results.error().equals(Row.TRUE_ERROR)
                        ? ", and true_error the relative distance from the truth."
                        : "."));
        comparisons();
        convergence();
        page.heading("Summary");
        page.paragraph("Medians over the seeds. " + ResultsTable.NAME + " has every trial.");
        List<List<String>> summary = results.summary();
        page.table(summary.get(0), summary.subList(1, summary.size()));
        page.list("Trials that failed or did not converge", few(results.notes(Row.REASON)));
        page.list("Warnings", few(results.warnings()));
        page.heading("Shared settings");
        page.paragraph("Residua " + InfoCommand.version() + " on Java " + Runtime.version() + ". " + ResolvedFile.NAME
                + " replays the experiment.");
        page.table(
                List.of("setting", "value"),
                experiment.shared().entrySet().stream()
                        .map(setting -> List.of(setting.getKey(), setting.getValue()))
                        .toList());
        return page.text();
    }

    private static List<String> few(List<String> notes) {
        return notes.size() <= MOST_NOTES
                ? notes
                : Stream.concat(
                                notes.stream().limit(MOST_NOTES),
                                Stream.of("and " + (notes.size() - MOST_NOTES) + " more"))
                        .toList();
    }

    private void comparisons() {
        List<Plot> plots = new ArrayList<>(experiment.plots());
        if (plots.isEmpty()) {
            Comparison.usualAxes(experiment).forEach(axis -> plots.add(Plot.of(experiment, axis, results.error())));
        }
        if (plots.stream().noneMatch(plot -> plot.find(Plot.X).equals(Optional.of(Row.SECONDS)))) {
            plots.add(Plot.of(
                    experiment,
                    Row.SECONDS,
                    plots.get(0).y().startsWith(Row.VALUES) ? plots.get(0).y() : results.error()));
        }
        page.heading("Comparison");
        plots.forEach(plot -> draw(new Comparison(plot, results).chart(), spreadCaption(plot.average())));
    }

    private String spreadCaption(Average average) {
        int seeds = experiment.seeds().size();
        return seeds == 1
                ? "One seed."
                : "Each point is the " + average.words() + " over " + seeds + " seeds, and its bar their range.";
    }

    private void convergence() {
        List<Group> iterated = results.groups().stream()
                .filter(group -> !group.rows().get(0).history().isEmpty())
                .toList();
        List<Group> corrected = results.groups().stream()
                .filter(group ->
                        group.rows().stream().anyMatch(row -> row.number(Row.INITIAL_ERROR) > row.number(Row.ERROR)))
                .toList();
        if (iterated.isEmpty() && corrected.isEmpty()) {
            return;
        }
        page.heading("Correction");
        if (!iterated.isEmpty()) {
            String caption = "Seed " + experiment.seeds().get(0) + ".";
            draw(
                    history("Error against iterations", "iteration", iterated, History.Round::iteration, true),
                    caption + " Iteration 0 is the approximate solve.");
            draw(
                    history(
                            "Error against time",
                            "seconds since the solve began",
                            iterated,
                            History.Round::seconds,
                            false),
                    caption);
        }
        if (!corrected.isEmpty()) {
            draw(beforeAndAfter(corrected), spreadCaption(Average.MEDIAN));
        }
    }

    private static Chart history(
            String title, String label, List<Group> groups, ToDoubleFunction<History.Round> x, boolean fromStart) {
        List<Curve> curves = new ArrayList<>();
        for (Group group : groups) {
            Row row = group.rows().get(0);
            List<Point> points =
                    new ArrayList<>(fromStart ? List.of(new Point(0, row.number(Row.INITIAL_ERROR))) : List.of());
            row.history().forEach(round -> points.add(new Point(x.applyAsDouble(round), round.error())));
            curves.add(new Curve(group.configuration().describe(), History.mark(points), points));
        }
        return new Chart(title, new Axis(label, Scale.LINEAR), ERROR, false, List.of(), curves);
    }

    private static Chart beforeAndAfter(List<Group> groups) {
        BiFunction<String, String, Curve> curve = (name, column) -> new Curve(
                name,
                Mark.POINTS,
                IntStream.range(0, groups.size())
                        .mapToObj(i -> Comparison.spread(i, groups.get(i).numbers(column), Average.MEDIAN))
                        .toList());
        return new Chart(
                "Before and after correction",
                new Axis("configuration", Scale.LINEAR),
                ERROR,
                false,
                groups.stream().map(group -> group.configuration().describe()).toList(),
                List.of(curve.apply("before", Row.INITIAL_ERROR), curve.apply("after", Row.ERROR)));
    }

    private void draw(Chart chart, String caption) {
        if (chart.categories().size() > MOST_CATEGORIES) {
            page.paragraph(chart.title() + ": " + chart.categories().size()
                    + " configurations are too many to draw; see " + ResultsTable.NAME + ".");
            return;
        }
        int count = Math.max(1, (chart.curves().size() + Chart.MOST_CURVES - 1) / Chart.MOST_CURVES);
        List<List<Curve>> parts =
                Lists.partition(chart.curves(), Math.max(1, (chart.curves().size() + count - 1) / count));
        for (int i = 0; i < Math.min(parts.size(), MOST_PARTS); i++) {
            String part = parts.size() == 1 ? "" : " (" + (i + 1) + " of " + parts.size() + ")";
            boolean cut = i + 1 == MOST_PARTS && parts.size() > MOST_PARTS;
            page.figure(
                    chart.with(chart.title() + part, parts.get(i)),
                    caption + (cut ? " The other parts are not drawn." : ""));
        }
    }
}
