package dev.residua.api;

import java.util.Locale;

/** Why a solve ended. */
public enum Stop {
    /** A recomputed residual meets the tolerance. */
    CONVERGED,
    /** The method does not correct, or ended at its sample budget. The error says how good the answer is. */
    APPROXIMATE,
    /** The error was still falling when the allowed iterations ran out. */
    ITERATION_LIMIT,
    /** The error stopped falling above the tolerance. */
    STAGNATED,
    /** The error grew. */
    DIVERGED,
    /** The method's own assumptions failed, such as a pivot that was not positive. */
    BREAKDOWN,
    /** NaN or infinity appeared. */
    NOT_FINITE;

    /** Whether the method did what it promises. */
    public boolean isSuccess() {
        return this == CONVERGED || this == APPROXIMATE;
    }

    /** The name in reports, such as "iteration_limit". */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
