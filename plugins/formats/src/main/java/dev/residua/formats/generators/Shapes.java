package dev.residua.formats.generators;

import dev.residua.api.InputException;
import dev.residua.api.Key;
import java.util.Locale;
import dev.residua.api.Matrix;
import dev.residua.api.Option;
import dev.residua.kernels.Orthonormal;
import dev.residua.api.Parallel;
import dev.residua.kernels.RandomFills;

/** What the generators share: sizes, their limits, and random positions and directions. */
final class Shapes {
    /** Leaves room below the longest array for a row start or a time column. */
    private static final int MOST = 2_000_000_000;

    static final Option<Integer> ROWS = size("rows", 1000, "The number of rows.");
    static final Option<Integer> COLS = size("cols", 50, "The number of columns.");
    static final Option<Double> SHIFT = Option.real("shift", -1e100, 1e100, "Added to the diagonal.").withDefault(0);

    private Shapes() {}

    static Option<Integer> size(String name, int usual, String help) {
        return Option.integer(name, 1, MOST, help).withDefault(usual);
    }

    /** The number of entries of a sparse matrix, which is refused if no array could hold them. */
    static int entries(double count, String cause) {
        if (count > MOST) {
            throw new InputException(String.format(
                    Locale.ROOT, "%s would make %.3g stored entries, past the limit of %d", cause, count, MOST));
        }
        return (int) count;
    }

    /** A random index from one of several even bands of a range, so that those of successive bands ascend. */
    static int inBand(int range, int bands, int band, Key key) {
        int from = Parallel.boundary(range, bands, band);
        return from + (int) key.below(band, Parallel.boundary(range, bands, band + 1) - from);
    }

    /** Orthonormal columns that span a uniformly random subspace. */
    static Matrix orthonormal(int rows, int cols, Key key) {
        Matrix vectors = RandomFills.gaussian(key.child("entries"), rows, cols);
        Orthonormal.make(vectors, key.child("replacements"));
        return vectors;
    }
}
