package org.example.residua;

import dev.residua.api.Estimate;
import dev.residua.api.Method;
import dev.residua.api.Operator;
import dev.residua.api.Option;
import dev.residua.api.ProblemKind;
import dev.residua.api.Report;
import dev.residua.api.Slot;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.Operators;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The subcommand {@code inverse-trace A}, with a slot of its own for methods. */
final class InverseTrace implements ProblemKind<Operator, Estimate> {
    static final Slot<Method<Operator, Estimate>> METHODS = new Slot<>("inverse-trace");

    private static final Input A = new Input("A", true, "A positive definite matrix: a file or operator:NAME.");

    @Override
    public String name() {
        return METHODS.name();
    }

    @Override
    public String summary() {
        return "Estimates the trace of the inverse of a well-conditioned positive definite matrix.";
    }

    @Override
    public Slot<Method<Operator, Estimate>> methods() {
        return METHODS;
    }

    @Override
    public List<Input> inputs() {
        return List.of(A);
    }

    @Override
    public List<Option<?>> options() {
        return List.of();
    }

    @Override
    public Map<String, String> outputs() {
        return Map.of();
    }

    @Override
    public Loaded<Operator, Estimate> load(Request request) {
        String argument = request.argument(A).orElseThrow();
        Operator a = request.operator(argument).orElseGet(() -> {
            StoredMatrix entries = request.store().read(request.file(argument)).values();
            entries.requireFinite(argument, 0);
            return Operators.of(entries);
        });
        Blocks.requireSquare(a);
        return new Loaded<>(a, result -> report(result.bestEffort()));
    }

    private static Report report(Estimate estimate) {
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("estimate", estimate.value());
        values.put("low", estimate.low());
        values.put("high", estimate.high());
        String line = String.format(
                Locale.ROOT, "%.6g (95%% interval %.6g to %.6g)", estimate.value(), estimate.low(), estimate.high());
        return new Report(Map.of(), values, List.of(line), List.of());
    }
}
