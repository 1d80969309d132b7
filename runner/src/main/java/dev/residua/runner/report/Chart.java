package dev.residua.runner.report;

import dev.residua.api.Figure;
import dev.residua.api.Figure.Axis;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A {@link Figure} with what comparisons need as well: the spread of each point, and names along the x axis.
 *
 * @param categories what x = 0, 1, ... stand for; empty if x is a number
 */
public record Chart(String title, Axis x, Axis y, boolean square, List<String> categories, List<Curve> curves) {
    /** How many curves the colours can tell apart. */
    public static final int MOST_CURVES = 8;

    /** A value and the range of the values that it stands for. */
    public record Point(double x, double y, double low, double high) {
        public Point(double x, double y) {
            this(x, y, y, y);
        }
    }

    /** Points under one name in the legend. */
    public record Curve(String name, Figure.Mark mark, List<Point> points) {}

    /** The chart that shows a figure. */
    public static Chart of(Figure figure) {
        List<Curve> curves = figure.series().stream()
                .map(series -> new Curve(
                        series.name(),
                        series.mark(),
                        IntStream.range(0, series.x().length)
                                .mapToObj(i -> new Point(series.x()[i], series.y()[i]))
                                .toList()))
                .toList();
        return new Chart(figure.title(), figure.x(), figure.y(), figure.square(), List.of(), curves);
    }

    /** Whether a point has a place on these axes. */
    public boolean shows(Point point) {
        return fits(point.x(), x) && fits(point.y(), y);
    }

    static boolean fits(double value, Axis axis) {
        return Double.isFinite(value) && (value > 0 || axis.scale() != Figure.Scale.LOGARITHMIC);
    }

    /** Every point that has a place. */
    public Stream<Point> shown() {
        return curves.stream().flatMap(curve -> curve.points().stream()).filter(this::shows);
    }

    /** The same axes with other curves. */
    public Chart with(String newTitle, List<Curve> others) {
        return new Chart(newTitle, x, y, square, categories, others);
    }
}
