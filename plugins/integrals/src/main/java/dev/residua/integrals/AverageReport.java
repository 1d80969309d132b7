package dev.residua.integrals;

import dev.residua.api.Estimate;
import dev.residua.problems.Average;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The values and lines that {@code integrate} and {@code mean} share. */
final class AverageReport {
    private AverageReport() {}

    static Map<String, Object> values(Average average) {
        Estimate estimate = average.estimate();
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("estimate", estimate.value());
        values.put("low", estimate.low());
        values.put("high", estimate.high());
        values.put("standard_error", estimate.standardError());
        values.put("gain", average.gain());
        values.put("samples", estimate.samples());
        return values;
    }

    /** The value and its interval, to the digits that the interval's width gives a meaning. */
    static String describe(Estimate estimate) {
        double width = estimate.high() - estimate.low();
        if (!Double.isFinite(width)) {
            return String.format(Locale.ROOT, "%.6g, with no valid interval", estimate.value());
        }
        double digits = width == 0 ? 16 : 3 + Math.log10(Math.abs(estimate.value()) / width);
        MathContext precision = new MathContext((int) Math.max(4, Math.min(16, Math.ceil(digits))));
        return new BigDecimal(estimate.value()).round(precision) + ", 95% interval "
                + new BigDecimal(estimate.low()).round(precision) + " to "
                + new BigDecimal(estimate.high()).round(precision);
    }
}
