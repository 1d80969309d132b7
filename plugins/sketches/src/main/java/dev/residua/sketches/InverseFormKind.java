package dev.residua.sketches;

import dev.residua.api.Estimate;
import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Option;
import dev.residua.api.ProblemKind;
import dev.residua.api.Report;
import dev.residua.api.RowSource;
import dev.residua.api.Slot;
import dev.residua.problems.InverseForm;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The {@code inverse-form} command. */
final class InverseFormKind implements ProblemKind<InverseForm, Estimate> {
    private static final Input A = new Input("A", true, "A tall matrix with independent columns.");
    private static final Input X =
            new Input("X", false, "A vector x, for x'(A'A)^-1 x. Without it the trace of (A'A)^-1 is estimated.");
    private static final Option<String> TRACE_WITH =
            Option.text("trace-with", "a file", "A square matrix C, for tr C(A'A)^-1.");

    @Override
    public String name() {
        return "inverse-form";
    }

    @Override
    public String summary() {
        return "Finds x'(A'A)^-1 x or tr C(A'A)^-1, exactly or from sketches corrected for inversion bias.";
    }

    @Override
    public Slot<Method<InverseForm, Estimate>> methods() {
        return InverseForm.METHODS;
    }

    @Override
    public List<Input> inputs() {
        return List.of(A, X);
    }

    @Override
    public List<Option<?>> options() {
        return List.of(TRACE_WITH);
    }

    @Override
    public Map<String, String> outputs() {
        return Map.of();
    }

    @Override
    public Loaded<InverseForm, Estimate> load(Request request) {
        Optional<String> x = request.argument(X);
        Optional<String> c = request.options().find(TRACE_WITH);
        if (x.isPresent() && c.isPresent()) {
            throw new InputException("give either X or --trace-with, not both");
        }
        RowSource a = RowSource.of(request.store()
                .read(request.file(request.argument(A).orElseThrow()))
                .values());
        if (x.isPresent()) {
            Matrix vector = readDense(request, x.get());
            if (Math.min(vector.rows(), vector.cols()) != 1) {
                throw new InputException(x.get() + " is " + vector.shape()
                        + ", but X must be one row or one column; for a matrix C use --trace-with");
            }
            return loaded(InverseForm.quadratic(a, vector.toArray()), "x'(A'A)^-1 x");
        }
        return c.isPresent()
                ? loaded(InverseForm.trace(a, readDense(request, c.get())), "tr C(A'A)^-1")
                : loaded(InverseForm.trace(a), "tr (A'A)^-1");
    }

    private static Matrix readDense(Request request, String file) {
        return request.store().read(request.file(file)).values().toDense();
    }

    private static Loaded<InverseForm, Estimate> loaded(InverseForm problem, String quantity) {
        return new Loaded<>(problem, result -> report(result.bestEffort(), quantity));
    }

    private static Report report(Estimate estimate, String quantity) {
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("estimate", estimate.value());
        values.put("low", estimate.low());
        values.put("high", estimate.high());
        values.put("samples", estimate.samples());
        String line = String.format(Locale.ROOT, "%s = %.6g", quantity, estimate.value());
        if (estimate.samples() > 0) {
            line += String.format(
                    Locale.ROOT,
                    " (95%% interval %.6g to %.6g, from %d sketches)",
                    estimate.low(),
                    estimate.high(),
                    estimate.samples());
        }
        return new Report(Map.of(), values, List.of(line), List.of());
    }
}
