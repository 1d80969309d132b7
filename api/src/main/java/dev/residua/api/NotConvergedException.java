package dev.residua.api;

import java.util.Locale;

/** Thrown by {@link Result#answer()} when the solve did not reach its tolerance. */
public final class NotConvergedException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    NotConvergedException(Stop stop, double error) {
        super(String.format(
                Locale.ROOT,
                "the solve ended with status %s at error %.3g; bestEffort() returns the best answer found",
                stop.label(),
                error));
    }
}
