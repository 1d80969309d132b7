package dev.residua.conformance;

import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.TimeoutException;

/**
 * How a check ended.
 *
 * @param message why it failed or does not apply; empty if it passed
 * @param cause what a failed check threw
 */
public record Verdict(Status status, String message, Optional<Throwable> cause) {
    /** A check is skipped when it tests a claim that the plugin does not make. */
    public enum Status {
        PASSED,
        SKIPPED,
        FAILED
    }

    boolean hung() {
        return cause.map(Throwable::getCause)
                .filter(TimeoutException.class::isInstance)
                .isPresent();
    }

    static Verdict of(Throwable thrown) {
        String message = String.valueOf(thrown.getMessage());
        if (thrown instanceof Expect.Skipped) {
            return new Verdict(Status.SKIPPED, message, Optional.empty());
        }
        if (!(thrown instanceof AssertionError)) {
            message = "threw " + thrown
                    + Arrays.stream(thrown.getStackTrace())
                            .filter(frame -> frame.getModuleName() == null)
                            .findFirst()
                            .map(frame -> " at " + frame)
                            .orElse("");
        }
        return new Verdict(Status.FAILED, message, Optional.of(thrown));
    }
}
