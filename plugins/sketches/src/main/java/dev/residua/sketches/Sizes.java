package dev.residua.sketches;

import dev.residua.api.InputException;
import java.util.OptionalInt;

/** Checks and claims about the number of rows of a sketch. */
final class Sizes {
    private Sizes() {}

    static void requirePositive(int size) {
        if (size < 1) {
            throw new InputException("a sketch needs at least 1 row, not " + size);
        }
    }

    /**
     * Extreme singular values of a Gaussian sketch lie within (sqrt(cols) + t) / sqrt(size) of 1. The margin t = 2.5
     * leaves room for the sketches that only behave as a Gaussian does.
     */
    static double gaussian(int cols) {
        return 4 * Math.pow(Math.sqrt(cols) + 2.5, 2);
    }

    /**
     * The matrix Chernoff bound (Tropp, 2012) for rows drawn independently in proportion to their leverage. It grows in
     * proportion if some row is drawn less often than that.
     */
    static double sampling(int cols) {
        return 2.5 * cols * Math.log(120.0 * cols + 1);
    }

    /** Rounds up, and claims nothing beyond the largest size. */
    static OptionalInt claim(double size) {
        return size <= Integer.MAX_VALUE ? OptionalInt.of((int) Math.max(1, Math.ceil(size))) : OptionalInt.empty();
    }
}
