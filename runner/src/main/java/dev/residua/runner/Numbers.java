package dev.residua.runner;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import tools.jackson.core.io.NumberOutput;

/** Numbers in the cells of results. */
final class Numbers {
    private static final Pattern NUMBER = Pattern.compile("[-+]?((\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?|Infinity|NaN)");

    private Numbers() {}

    static OptionalDouble parse(String text) {
        return NUMBER.matcher(text).matches() ? OptionalDouble.of(Double.parseDouble(text)) : OptionalDouble.empty();
    }

    /** Every digit, and the same ones on every JDK. */
    static String exact(double value) {
        return NumberOutput.toString(value, true);
    }

    /** For a person: whole numbers in full and others to a few digits. Nothing for NaN. */
    static String brief(double value, int digits) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "" : Double.toString(value);
        }
        if (value == (int) value) {
            return Integer.toString((int) value);
        }
        return Math.abs(value) >= 1e-3 && Math.abs(value) < 1e6
                ? BigDecimal.valueOf(value).round(new MathContext(digits)).toPlainString()
                : String.format(Locale.ROOT, "%." + (digits - 1) + "e", value);
    }
}
