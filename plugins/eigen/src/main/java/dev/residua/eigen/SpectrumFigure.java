package dev.residua.eigen;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import dev.residua.api.Figure;
import java.util.stream.IntStream;
import java.util.List;

/** Draws eigenvalues or singular values against their place. */
final class SpectrumFigure {
    /** Values that span less than this factor are easier to read on a linear axis. */
    private static final double WIDE = 100;

    private SpectrumFigure() {}

    /**
     * The figure of some values in the order found.
     *
     * @param name what one of them is called
     * @param residualNorms bound their errors, so that a value below its own is not known to be positive
     */
    static Figure of(String name, double[] values, double[] residualNorms) {
        DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
        // A logarithmic axis would drop zeros, or spread their rounding errors over most of its length.
        boolean positive = IntStream.range(0, values.length).allMatch(i -> values[i] > residualNorms[i]);
        boolean logarithmic = positive && range.getMax() > WIDE * range.getMin();
        double[] places = IntStream.rangeClosed(1, values.length).asDoubleStream().toArray();
        return new Figure(
                "Spectrum",
                new Figure.Axis("index", Figure.Scale.LINEAR),
                new Figure.Axis(name, logarithmic ? Figure.Scale.LOGARITHMIC : Figure.Scale.LINEAR),
                false,
                List.of(new Figure.Series(name + "s", Figure.Mark.LINE_AND_POINTS, places, values)));
    }
}
