package dev.residua.runner.report;

import static dev.residua.runner.report.Tree.map;

import dev.residua.api.Figure.Axis;
import dev.residua.api.Figure.Mark;
import dev.residua.api.Figure.Scale;
import dev.residua.runner.report.Chart.Curve;
import dev.residua.runner.report.Chart.Point;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jetbrains.letsPlot.commons.encoding.UnsupportedRGBEncoder;
import org.jetbrains.letsPlot.commons.geometry.DoubleVector;
import org.jetbrains.letsPlot.core.util.PlotSvgExportCommon;

/** Draws a chart with Lets-Plot, which lays out text from its own tables and so needs no font and no display. */
final class SvgPlot {
    /** Those of Okabe and Ito, which stay distinct under colour blindness, with a darker yellow. */
    private static final List<String> COLOURS =
            List.of("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999933");

    private static final int WIDTH = 620;
    private static final int HEIGHT = 370;
    private static final int LEGEND_ROW = 23;
    private static final int CATEGORY_ROW = 20;
    /** The library wraps a name in the legend after this many characters, and about twice as many fit the width. */
    private static final int LEGEND_LINE = 30;

    private static final int FEW_STEPS = 6;
    private static final int LONGEST_NAME = 80;
    private static final int LONGEST_CATEGORY = 48;
    /** Above this many, points are drawn small so that they stay apart. */
    private static final int CROWD = 300;

    private final Chart chart;
    private final List<Curve> curves;

    private SvgPlot(Chart chart) {
        this.chart = chart;
        this.curves = chart.curves().stream()
                .filter(curve -> curve.points().stream().anyMatch(chart::shows))
                .toList();
    }

    /** The SVG element of a chart that shows at least one point. */
    static String of(Chart chart) {
        return new SvgPlot(chart).draw();
    }

    private String draw() {
        List<String> names = legendNames();
        int longest = names.stream().mapToInt(String::length).max().orElse(0);
        int columns = Math.min(names.size(), Math.max(2, 2 * LEGEND_LINE / (longest + 4)));
        boolean legend = longest > 0;
        int rows = (names.size() + columns - 1) / columns;
        int legendHeight = legend ? rows * LEGEND_ROW * (2 + longest / LEGEND_LINE) / 2 : 0;

        Map<String, Object> colours = map("aesthetic", "color", "name", "", "labels", names);
        colours.put(
                "breaks", IntStream.range(0, names.size()).mapToObj(SvgPlot::id).toList());
        colours.put("limits", colours.get("breaks"));
        colours.put("values", COLOURS);
        colours.put("guide", map("name", "legend", "ncol", (double) columns, "byrow", true));
        Map<String, Object> plot = map("kind", "plot", "layers", layers());
        plot.put("ggtitle", map("text", shortened(chart.title(), LONGEST_NAME)));
        plot.put("scales", List.of(horizontal(), scale("y", chart.y(), ys().toArray()), colours));
        Map<String, Object> theme = map("name", "light", "legend_title", "blank", "panel_grid_minor", "blank");
        theme.put("legend_position", legend ? "bottom" : "none");
        plot.put("theme", theme);
        int height = HEIGHT;
        if (chart.square()) {
            plot.put("coord", map("name", "fixed", "ratio", 1.0));
            height = WIDTH;
        } else if (!chart.categories().isEmpty()) {
            // Names read best across the page.
            plot.put("coord", map("name", "cartesian", "flip", true));
            height = Math.max(HEIGHT, CATEGORY_ROW * (chart.categories().size() + 6));
        }
        DoubleVector size = new DoubleVector(WIDTH, height + legendHeight);
        return PlotSvgExportCommon.INSTANCE.buildSvgImageFromRawSpecs(plot, size, new UnsupportedRGBEncoder(), false);
    }

    /** The library would merge two entries of one name. */
    private List<String> legendNames() {
        List<String> names = new ArrayList<>();
        for (Curve curve : curves) {
            String name = shortened(curve.name(), LONGEST_NAME);
            names.add(names.contains(name) ? name + " (" + (names.size() + 1) + ")" : name);
        }
        return names;
    }

    private List<Map<String, Object>> layers() {
        List<Map<String, Object>> layers = new ArrayList<>();
        for (int index = 0; index < curves.size(); index++) {
            Curve curve = curves.get(index);
            Map<String, List<Object>> data = columns(curve, index);
            if (curve.points().stream().anyMatch(point -> point.low() < point.high())) {
                Map<String, Object> spread = layer("linerange", data, "size", 1.6, "alpha", 0.35, "show_legend", false);
                spread.put("mapping", map("x", "x", "ymin", "low", "ymax", "high", "color", "curve"));
                layers.add(spread);
            }
            boolean lone = data.getOrDefault("x", List.of()).size() == 1;
            if (curve.mark() != Mark.POINTS && !lone) {
                layers.add(layer("path", data, "size", 0.8));
            }
            if (curve.mark() != Mark.LINE || lone) {
                layers.add(layer("point", data, "size", curve.points().size() > CROWD ? 1.0 : 3.0));
            }
        }
        return layers;
    }

    private static Map<String, Object> layer(String geometry, Map<String, List<Object>> data, Object... more) {
        Map<String, Object> layer = map(more);
        // Left to itself, the library would draw a sample of a large layer.
        layer.putAll(map("geom", geometry, "data", new LinkedHashMap<>(data), "sampling", "none"));
        layer.put("mapping", map("x", "x", "y", "y", "color", "curve", "group", "stroke"));
        return layer;
    }

    private Map<String, List<Object>> columns(Curve curve, int index) {
        // Curves over names stand side by side, so that their spreads do not hide one another.
        double shift = chart.categories().isEmpty() ? 0 : 0.4 * (index - (curves.size() - 1) / 2.0) / curves.size();
        Map<String, List<Object>> columns = new LinkedHashMap<>();
        double stroke = 0;
        for (Point point : curve.points()) {
            if (!chart.shows(point)) {
                stroke++;
                continue;
            }
            map(
                            "x",
                            point.x() + shift,
                            "y",
                            point.y(),
                            "low",
                            bound(point, point.low()),
                            "high",
                            bound(point, point.high()),
                            "curve",
                            id(index),
                            "stroke",
                            stroke)
                    .forEach((name, value) -> columns.computeIfAbsent(name, absent -> new ArrayList<>())
                            .add(value));
        }
        return columns;
    }

    private double bound(Point point, double bound) {
        return Chart.fits(bound, chart.y()) ? bound : point.y();
    }

    private static String id(int curve) {
        return "curve " + curve;
    }

    private DoubleStream ys() {
        return chart.shown()
                .flatMapToDouble(point -> DoubleStream.of(bound(point, point.low()), bound(point, point.high())));
    }

    private Map<String, Object> horizontal() {
        List<String> names = chart.categories();
        if (names.isEmpty()) {
            return scale("x", chart.x(), chart.shown().mapToDouble(Point::x).toArray());
        }
        return map(
                "aesthetic", "x",
                "trans", "reverse",
                "name", shortened(chart.x().label(), LONGEST_NAME),
                "limits", List.of(-0.5, names.size() - 0.5),
                "breaks",
                        IntStream.range(0, names.size())
                                .asDoubleStream()
                                .boxed()
                                .toList(),
                "labels",
                        names.stream()
                                .map(name -> shortened(name, LONGEST_CATEGORY))
                                .toList());
    }

    private Map<String, Object> scale(String aesthetic, Axis axis, double[] values) {
        DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
        Map<String, Object> scale = map("aesthetic", aesthetic, "name", shortened(axis.label(), LONGEST_NAME));
        if (axis.scale() == Scale.DOWNWARD) {
            scale.put("trans", "reverse");
        }
        if (axis.scale() == Scale.LOGARITHMIC) {

            double margin =
                    Math.max(1.05, Math.pow(10, 0.04 * (Math.log10(range.getMax()) - Math.log10(range.getMin()))));
            range.accept(range.getMin() / margin);
            range.accept(range.getMax() * margin);
            List<BigDecimal> ticks = Ticks.logarithmic(range);
            scale.putAll(map(
                    "trans", "log10", "limits", List.of(range.getMin(), range.getMax()), "expand", List.of(0.0, 0.0)));
            if (!ticks.isEmpty()) {
                scale.put("breaks", ticks.stream().map(BigDecimal::doubleValue).toList());
                scale.put("labels", Ticks.labels(ticks));
            }
        } else if (chart.square()) {
            DoubleSummaryStatistics both = DoubleStream.concat(
                            ys(), chart.shown().mapToDouble(Point::x))
                    .summaryStatistics();
            scale.put("limits", List.of(both.getMin(), both.getMax()));
        } else if (range.getMax() - range.getMin() < FEW_STEPS
                && Arrays.stream(values).allMatch(value -> value == (int) value)) {
            // There is no iteration 1.5.
            scale.put(
                    "breaks",
                    IntStream.rangeClosed((int) range.getMin(), (int) range.getMax())
                            .asDoubleStream()
                            .boxed()
                            .toList());
            scale.put("format", "d");
        }
        return scale;
    }

    /** One line that fits the plot. The library would take a backslash and a bracket for the start of a formula. */
    private static String shortened(String text, int longest) {
        String line = text.replaceAll("\\p{Cc}", " ").replace("\\(", "\\\u200b(");
        return line.codePointCount(0, line.length()) <= longest
                ? line
                : line.substring(0, line.offsetByCodePoints(0, longest - 1)) + "\u2026";
    }
}
