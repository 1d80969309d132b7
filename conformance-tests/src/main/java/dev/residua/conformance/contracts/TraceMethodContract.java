package dev.residua.conformance.contracts;

import dev.residua.api.Estimate;
import dev.residua.api.Method;
import dev.residua.api.Operator;
import dev.residua.api.Recipe;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Slot;
import dev.residua.api.Transposable;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import dev.residua.conformance.Expect;
import dev.residua.kernels.Operators;
import dev.residua.problems.MatrixFunction;
import dev.residua.problems.Trace;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A trace method keeps to its budget, and its intervals hold the trace, quadrature error included. */
public final class TraceMethodContract implements Contract<Method<Trace, Estimate>> {
    @Override
    public Slot<Method<Trace, Estimate>> slot() {
        return Trace.METHODS;
    }

    @Override
    public List<Check> checks(Recipe<Method<Trace, Estimate>> subject) {
        Map<String, Consumer<Method<Trace, Estimate>>> properties =
                FunctionCases.properties((method, a, function, products) -> {
                    Estimate estimate = method.solve(Trace.of(a, function).withProducts(products), Run.of(1))
                            .answer();
                    return new double[] {estimate.value(), estimate.low(), estimate.high()};
                });
        properties.put("gives intervals that cover", method -> covers(method, MatrixFunction.IDENTITY, 40, 150));
        properties.put(
                "covers or refuses each function",
                method -> FunctionCases.FUNCTIONS.forEach(
                        function -> Expect.unlessRefused(() -> covers(method, function, FunctionCases.PRODUCTS, 20))));
        return Checks.of(subject, properties);
    }

    private static int covers(Method<Trace, Estimate> method, MatrixFunction function, int products, int trials) {
        double truth = Dense.trace(FunctionCases.image(function));
        Transposable stored = Operators.of(FunctionCases.MATRIX.copy());
        Operator hidden = Operators.of(stored.rows(), stored.cols(), stored::times, stored::transposeTimes);
        int misses = 0;
        for (int seed = 0; seed < trials; seed++) {
            Result<Estimate> result = method.solve(Trace.of(hidden, function).withProducts(products), Run.of(seed));
            Estimate estimate = result.bestEffort();
            if (result.stop().isSuccess()) {
                Expect.require(
                        result.error() >= 0.99 * estimate.relativeHalfWidth(),
                        "the error is below the interval's half-width");
                double rounding = 1e-11 * Math.abs(truth);
                misses += estimate.low() - rounding <= truth && truth <= estimate.high() + rounding ? 0 : 1;
            } else {
                Expect.require(
                        !function.isPolynomial(),
                        "%s ended as %s",
                        function,
                        result.stop().label());
            }
        }
        FunctionCases.requireCoverage(misses, trials, "the trace of " + function);
        return misses;
    }
}
