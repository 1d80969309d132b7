package dev.residua.api;

import java.util.List;

/**
 * What a plot shows, with no word on how it is drawn. A problem kind describes its figures and the runner draws them.
 *
 * @param square whether both axes span the same range on a square, as the complex plane and a sparsity pattern need
 */
public record Figure(String title, Axis x, Axis y, boolean square, List<Series> series) {
    /** How values are laid along an axis. */
    public enum Scale {
        LINEAR,
        /** Values that are not positive are left out. */
        LOGARITHMIC,
        /** Linear, and growing downwards, as the rows of a matrix do. */
        DOWNWARD
    }

    /** How a series is drawn. */
    public enum Mark {
        POINTS,
        /** NaN lifts the pen. */
        LINE,
        LINE_AND_POINTS
    }

    /** A labelled axis. */
    public record Axis(String label, Scale scale) {}

    /** Points under one name in the legend. Keep to a few thousand: each is written into the report. */
    public record Series(String name, Mark mark, double[] x, double[] y) {}
}
