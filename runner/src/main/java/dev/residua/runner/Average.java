package dev.residua.runner;

import java.util.Arrays;
import java.util.Locale;

/** How the trials of one configuration become one point. */
enum Average {
    MEDIAN,
    MEAN,
    /** The root of the mean square, which for errors takes in both bias and variance. */
    RMS;

    /** The average of ascending values; NaN if there are none. */
    double of(double[] sorted) {
        int count = sorted.length;
        if (count == 0) {
            return Double.NaN;
        }
        return switch (this) {
            case MEDIAN -> sorted[(count - 1) / 2] / 2 + sorted[count / 2] / 2;
            case MEAN -> Arrays.stream(sorted).sum() / count;
            case RMS -> Arrays.stream(sorted).reduce(0, Math::hypot) / Math.sqrt(count);
        };
    }

    String words() {
        return this == RMS ? "root mean square" : name().toLowerCase(Locale.ROOT);
    }
}
