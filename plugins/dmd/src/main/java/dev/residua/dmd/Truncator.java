package dev.residua.dmd;

import dev.residua.api.Matrix;
import dev.residua.api.Run;
import java.util.OptionalInt;

/** A way to find the {@link Truncation} of some states. */
@FunctionalInterface
interface Truncator {
    /**
     * Truncates states that are given as columns.
     *
     * @param rank the most values; empty to keep those above the noise
     */
    Truncation truncate(Matrix states, OptionalInt rank, int delays, Run run);
}
