package dev.residua.trace;

import dev.residua.api.Estimate;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Operator;
import dev.residua.api.Report;
import dev.residua.api.Slot;
import dev.residua.api.Table;
import dev.residua.problems.MatrixFunction;
import dev.residua.problems.Trace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;

/** The {@code trace} command. */
final class TraceKind extends FunctionKind<Trace, Estimate> {
    @Override
    public String name() {
        return "trace";
    }

    @Override
    public String summary() {
        return "Estimates the trace of a matrix or of a function of it, such as a log-determinant, with an interval.";
    }

    @Override
    public Slot<Method<Trace, Estimate>> methods() {
        return Trace.METHODS;
    }

    @Override
    public Map<String, String> outputs() {
        return Map.of("trace", "The estimate, and the two ends of its 95% interval.");
    }

    @Override
    Loaded<Trace, Estimate> load(Operator a, MatrixFunction function, OptionalLong products, Table input) {
        return new Loaded<>(new Trace(a, function, products), result -> {
            Estimate estimate = result.bestEffort();
            Map<String, Object> values = new LinkedHashMap<>();
            values.put("estimate", estimate.value());
            values.put("low", estimate.low());
            values.put("high", estimate.high());
            Table table = new Table(
                    Matrix.wrap(1, 3, new double[] {estimate.value(), estimate.low(), estimate.high()}),
                    List.copyOf(values.keySet()),
                    List.of());
            values.put("standard_error", estimate.standardError());
            values.put("samples", estimate.samples());
            String line = String.format(
                    Locale.ROOT,
                    "trace of %s: %.12g",
                    function.equals(MatrixFunction.IDENTITY) ? "A" : function + " of A",
                    estimate.value());
            String interval = estimate.samples() == 0
                    ? "computed without sampling"
                    : String.format(Locale.ROOT, "95%% interval: %.12g to %.12g", estimate.low(), estimate.high());
            return new Report(Map.of("trace", table), values, List.of(line, interval), input.warnings());
        });
    }
}
