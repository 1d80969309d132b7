package dev.residua.runner;

import com.google.common.math.PairedStatsAccumulator;
import dev.residua.api.Figure.Axis;
import dev.residua.api.Figure.Mark;
import dev.residua.api.Figure.Scale;
import dev.residua.api.Option;
import dev.residua.runner.Results.Group;
import dev.residua.runner.report.Chart;
import dev.residua.runner.report.Chart.Curve;
import dev.residua.runner.report.Chart.Point;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** Turns a {@link Plot} into a chart: a point for each configuration, and a curve through those that differ only in x. */
final class Comparison {
    private final Plot plot;
    private final List<Group> groups;
    private final List<String> axes;
    private final String x;
    private final boolean measured;
    private final List<String> categories;

    Comparison(Plot plot, Results results) {
        this.plot = plot;
        groups = results.groups();
        axes = results.experiment().axes();
        x = plot.find(Plot.X).orElseGet(() -> usualAxes(results.experiment()).get(0));
        measured = ResultsTable.isResult(x);
        categories = measured || isNumeric(x, results.experiment())
                ? List.of()
                : groups.stream().map(this::category).distinct().toList();
    }

    /** What to plot against when the file does not say: each numeric axis, or else the last. */
    static List<String> usualAxes(Experiment experiment) {
        List<String> axes = experiment.axes();
        List<String> numeric =
                axes.stream().filter(axis -> isNumeric(axis, experiment)).toList();
        return !numeric.isEmpty() ? numeric : List.of(axes.isEmpty() ? "method" : axes.get(axes.size() - 1));
    }

    private static boolean isNumeric(String name, Experiment experiment) {
        return experiment.configurations().stream()
                .flatMap(each -> each.find(name).stream())
                .allMatch(text -> Numbers.parse(text).isPresent());
    }

    Chart chart() {
        List<String> others = new ArrayList<>(axes);
        along().forEach(others::remove);
        Map<String, List<Group>> families = new LinkedHashMap<>();
        groups.forEach(
                group -> families.computeIfAbsent(group.configuration().describe(others), absent -> new ArrayList<>())
                        .add(group));
        List<Point> all = groups.stream().map(this::point).toList();
        Chart frame = new Chart(
                plot.find(Plot.TITLE).orElse(plot.y() + " against " + x),
                new Axis(
                        plot.find(Plot.X_LABEL).orElse(x),
                        categories.isEmpty() ? scale(Plot.X_SCALE, all, Point::x, measured) : Scale.LINEAR),
                new Axis(plot.find(Plot.Y_LABEL).orElse(plot.y()), scale(Plot.Y_SCALE, all, Point::y, true)),
                false,
                categories,
                List.of());
        return frame.with(
                frame.title(),
                families.entrySet().stream()
                        .map(family -> curve(family.getKey(), family.getValue(), frame, all))
                        .toList());
    }

    /** The axes that a curve runs along. The others tell one curve from the next. */
    private List<String> along() {
        if (axes.contains(x)) {
            return List.of(x);
        }
        if (measured) {
            return axes.stream()
                    .filter(axis -> groups.stream()
                            .flatMap(group -> group.configuration().find(axis).stream())
                            .allMatch(text -> Numbers.parse(text).isPresent()))
                    .limit(1)
                    .toList();
        }
        return axes.stream().filter(this::decidesX).limit(1).toList();
    }

    /** Whether x moves with an axis, as one of the options of a joint sweep does. */
    private boolean decidesX(String axis) {
        Map<String, Set<String>> values = new HashMap<>();
        for (Group group : groups) {
            String label = group.configuration().labels().get(axis);
            if (label != null) {
                group.configuration()
                        .find(x)
                        .ifPresent(text -> values.computeIfAbsent(label, absent -> new HashSet<>())
                                .add(text));
            }
        }
        return values.values().stream().allMatch(texts -> texts.size() == 1)
                && new HashSet<>(values.values()).size() > 1;
    }

    private String category(Group group) {
        return group.configuration().find(x).orElse("(does not apply)");
    }

    private Point point(Group group) {
        double at = measured
                ? plot.average().of(group.numbers(x))
                : categories.isEmpty()
                        ? Numbers.parse(group.configuration().find(x).orElse(""))
                                .orElse(Double.NaN)
                        : categories.indexOf(category(group));
        return spread(at, group.numbers(plot.y()), plot.average());
    }

    /** The average of ascending values, with their range. */
    static Point spread(double x, double[] values, Average average) {
        return values.length == 0
                ? new Point(x, Double.NaN)
                : new Point(x, average.of(values), values[0], values[values.length - 1]);
    }

    /** An error may be exactly zero now and then; a setting of zero is a point that the user wants to see. */
    private Scale scale(Option<String> option, List<Point> points, ToDoubleFunction<Point> value, boolean zeroMayGo) {
        String asked = plot.find(option).orElseThrow();
        double[] values =
                points.stream().mapToDouble(value).filter(Double::isFinite).toArray();
        boolean positive = Arrays.stream(values).anyMatch(each -> each > 0)
                && Arrays.stream(values).allMatch(each -> each > 0 || (zeroMayGo && each == 0));
        return asked.equals("log") || (asked.equals(Plot.AUTO) && positive) ? Scale.LOGARITHMIC : Scale.LINEAR;
    }

    private Curve curve(String name, List<Group> family, Chart frame, List<Point> all) {
        List<Point> points = family.stream()
                .map(this::point)
                .sorted(Comparator.comparingDouble(Point::x))
                .toList();
        if (!categories.isEmpty()) {
            return new Curve(name, Mark.POINTS, points);
        }
        if (!measured && points.size() == 1 && Double.isNaN(points.get(0).x())) {
            // A method without the swept option is a level to compare the others with.
            DoubleSummaryStatistics range =
                    all.stream().mapToDouble(Point::x).filter(Double::isFinite).summaryStatistics();
            double level = points.get(0).y();
            return new Curve(
                    name, Mark.LINE, List.of(new Point(range.getMin(), level), new Point(range.getMax(), level)));
        }
        boolean powerLaw =
                !measured && frame.x().scale() == Scale.LOGARITHMIC && frame.y().scale() == Scale.LOGARITHMIC;
        double slope = powerLaw ? slope(points.stream().filter(frame::shows).toList()) : Double.NaN;
        String fitted = String.format(Locale.ROOT, "slope %.2f", slope);
        return new Curve(
                Double.isNaN(slope) ? name : name.isEmpty() ? fitted : name + " (" + fitted + ")",
                Mark.LINE_AND_POINTS,
                points);
    }

    /** The least-squares slope of log y against log x; NaN unless x varies. */
    static double slope(List<Point> points) {
        if (points.stream().mapToDouble(Point::x).distinct().count() < 2) {
            return Double.NaN;
        }
        PairedStatsAccumulator fit = new PairedStatsAccumulator();
        points.forEach(point -> fit.add(Math.log(point.x()), Math.log(point.y())));
        return fit.leastSquaresFit().slope();
    }
}
