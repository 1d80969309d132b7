package dev.residua.conformance;

import dev.residua.api.InputException;
import dev.residua.api.StoredMatrix;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/** The assertions of checks. They need no test framework, and NaN fails each comparison. */
public final class Expect {
    private Expect() {}

    /** Ends a check that does not apply. */
    static final class Skipped extends RuntimeException {
        private static final long serialVersionUID = 1;

        Skipped(String reason) {
            super(reason);
        }
    }

    /** Fails the check unless the condition holds, with a message that {@link String#format} makes. */
    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of every plugin's build.
    public static void require(boolean condition, String format, Object... arguments) {
        if (!condition) {
            throw new AssertionError(String.format(Locale.ROOT, format, arguments));
        }
    }

    /** The exception to throw from a check that does not apply to this plugin. */
    public static RuntimeException skip(String reason) {
        return new Skipped(reason);
    }

    /** Requires equal shapes, and entries that differ by at most {@code tolerance} times the largest expected one. */
    public static void requireClose(StoredMatrix expected, StoredMatrix actual, double tolerance, String what) {
        require(
                expected.rows() == actual.rows() && expected.cols() == actual.cols(),
                "%s: the shape is %s, not %s",
                what,
                actual.shape(),
                expected.shape());
        double[] wanted = expected.toDense().toArray();
        double[] found = actual.toDense().toArray();
        double allowed = tolerance * Arrays.stream(wanted).map(Math::abs).max().orElse(0);
        for (int k = 0; k < wanted.length; k++) {
            if (!(Math.abs(wanted[k] - found[k]) <= allowed)) {
                throw new AssertionError(what + ": entry (" + k / expected.cols() + ", " + k % expected.cols() + ") is "
                        + found[k] + ", not " + wanted[k]);
            }
        }
    }

    /** Requires the very same numbers. */
    public static void requireSameBits(double[] expected, double[] actual, String what) {
        require(expected.length == actual.length, "%s: %d numbers, not %d", what, actual.length, expected.length);
        int k = Arrays.mismatch(expected, actual);
        if (k >= 0) {
            throw new AssertionError(what + ": number " + k + " is " + actual[k] + ", not " + expected[k]);
        }
    }

    /** The value, or empty if the plugin refused with an {@link InputException} that says why. */
    public static <T> Optional<T> unlessRefused(Supplier<T> attempt) {
        try {
            return Optional.of(attempt.get());
        } catch (InputException refusal) {
            String message = refusal.getMessage();
            require(message != null && !message.isBlank(), "refused without saying why");
            return Optional.empty();
        }
    }

    /** Requires an {@link InputException}, and returns its message. */
    public static String requireRefusal(Runnable attempt, String what) {
        try {
            attempt.run();
        } catch (InputException refusal) {
            return String.valueOf(refusal.getMessage());
        }
        throw new AssertionError(what + " was accepted; it must be refused with an InputException");
    }
}
