package dev.residua.conformance.contracts;

import static dev.residua.conformance.Expect.require;
import static dev.residua.conformance.Expect.requireClose;
import static dev.residua.conformance.Expect.requireRefusal;
import static dev.residua.conformance.Expect.skip;

import dev.residua.api.Estimate;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Recipe;
import dev.residua.api.Result;
import dev.residua.api.RowSource;
import dev.residua.api.Run;
import dev.residua.api.Slot;
import dev.residua.api.StoredMatrix;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import dev.residua.conformance.Reproducibility;
import dev.residua.problems.InverseForm;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** An inverse-form method's interval covers the truth, unless the method warns that it may not. */
public final class InverseFormContract implements Contract<Method<InverseForm, Estimate>> {
    private static final double ROUNDING = 1e-10;
    private static final Matrix BASIS = Dense.orthonormal(Dense.gaussian(100, 4, 1));

    /** The inverse of its Gram matrix is diag(1, 2, 3, 4). */
    private static final Matrix MATRIX = Dense.of(100, 4, (i, j) -> BASIS.get(i, j) / Math.sqrt(j + 1.0));

    private static final double TRACE = 10;

    /** The interval is exact for normal draws only, so it is held to 90% in place of its nominal 95%. */
    private static final double MISS_RATE = 0.1;

    @Override
    public Slot<Method<InverseForm, Estimate>> slot() {
        return InverseForm.METHODS;
    }

    @Override
    public List<Check> checks(Recipe<Method<InverseForm, Estimate>> subject) {
        Map<String, Consumer<Method<InverseForm, Estimate>>> properties = new LinkedHashMap<>();
        properties.put("gives intervals that cover", InverseFormContract::covers);
        properties.put("takes any storage and leaves it untouched", InverseFormContract::takesAnyStorage);
        properties.put(
                "gives the same bits at any thread count",
                method -> Reproducibility.requireAtAnyThreadCount(
                        () -> value(method, MATRIX.copy()).toArray()));
        properties.put(
                "refuses dependent columns",
                method -> requireRefusal(() -> value(method, Dense.of(100, 2, (i, j) -> i)), "a singular A'A"));
        return Checks.of(subject, properties);
    }

    private static Result<Estimate> solve(Method<InverseForm, Estimate> method, StoredMatrix a, long seed) {
        return method.solve(InverseForm.trace(RowSource.of(a)), Run.of(seed));
    }

    private static Matrix value(Method<InverseForm, Estimate> method, StoredMatrix a) {
        return Matrix.ofColumn(solve(method, a, 1).answer().value());
    }

    private static void covers(Method<InverseForm, Estimate> method) {
        int trials = 200;
        int misses = 0;
        for (int trial = 0; trial < trials; trial++) {
            Result<Estimate> result = solve(method, MATRIX.copy(), trial);
            if (!result.warnings().isEmpty()) {
                throw skip("it warns: " + result.warnings().get(0));
            }
            misses += result.answer().low() - ROUNDING <= TRACE
                            && TRACE <= result.answer().high() + ROUNDING
                    ? 0
                    : 1;
        }
        require(misses <= Binomial.mostMisses(trials, MISS_RATE), "%d of %d intervals at 95%% miss", misses, trials);
    }

    private static void takesAnyStorage(Method<InverseForm, Estimate> method) {
        Matrix expected = value(method, MATRIX.copy());
        for (Layout layout : Layout.values()) {
            StoredMatrix given = layout.store(MATRIX);
            requireClose(expected, value(method, given), ROUNDING, "the estimate in " + layout);
            requireClose(MATRIX, given, 0, "A, in " + layout + ", afterwards");
        }
    }
}
