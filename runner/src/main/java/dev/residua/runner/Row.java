package dev.residua.runner;

import dev.residua.api.Result;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/**
 * What one trial gave.
 *
 * @param cells text by column, as results.csv has it
 */
record Row(Map<String, String> cells, List<History.Round> history) {
    static final String STATUS = "status";
    static final String ERROR = "error";
    static final String TRUE_ERROR = "true_error";
    static final String INITIAL_ERROR = "initial_error";
    static final String ITERATIONS = "iterations";
    static final String PASSES = "passes";
    static final String SECONDS = "seconds";
    static final String WARNINGS = "warnings";
    static final String REASON = "reason";
    static final String VALUES = "values.";
    static final String DETAILS = "details.";
    static final String FAILED = "failed";
    static final List<String> MEASURES = List.of(ERROR, TRUE_ERROR, INITIAL_ERROR, ITERATIONS, PASSES, SECONDS);

    static Row failed(Throwable failure) {
        return new Row(Map.of(STATUS, FAILED, REASON, Exit.reason(failure)), List.of());
    }

    static Row of(Outcome outcome, OptionalDouble trueError, List<History.Round> history) {
        Result<?> result = outcome.result();
        Map<String, String> cells = new LinkedHashMap<>();
        cells.put(STATUS, result.stop().label());
        cells.put(ERROR, text(result.error()));
        trueError.ifPresent(error -> cells.put(TRUE_ERROR, text(error)));
        cells.put(INITIAL_ERROR, text(result.initialError()));
        cells.put(ITERATIONS, text(result.iterations()));
        cells.put(PASSES, text(result.passes()));
        cells.put(SECONDS, text(outcome.solveSeconds().get(0)));
        outcome.report().values().forEach((name, value) -> cells.put(VALUES + name, text(value)));
        result.details().forEach((name, value) -> cells.put(DETAILS + name, value));
        cells.put(WARNINGS, String.join("; ", outcome.warnings()));
        cells.put(REASON, result.stop().isSuccess() ? "" : "not converged (" + outcome.status() + ")");
        return new Row(cells, history);
    }

    private static String text(Object value) {
        if (value instanceof Collection<?> items) {
            return items.stream().map(Row::text).collect(Collectors.joining(" "));
        }
        return value instanceof Double real ? Numbers.exact(real) : value.toString();
    }

    /** A cell; empty if the trial has none in that column. */
    String get(String column) {
        return cells.getOrDefault(column, "");
    }

    /** A cell as a number; NaN if it is not one. */
    double number(String column) {
        return Numbers.parse(get(column)).orElse(Double.NaN);
    }

    boolean succeeded() {
        return get(REASON).isEmpty();
    }
}
