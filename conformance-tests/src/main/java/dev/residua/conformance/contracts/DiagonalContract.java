package dev.residua.conformance.contracts;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Recipe;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Slot;
import dev.residua.api.Transposable;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import dev.residua.conformance.Expect;
import dev.residua.kernels.Operators;
import dev.residua.problems.Diagonal;
import dev.residua.problems.MatrixFunction;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A diagonal method keeps to its budget, and each entry's interval holds that entry. */
public final class DiagonalContract implements Contract<Method<Diagonal, Diagonal.Entries>> {
    @Override
    public Slot<Method<Diagonal, Diagonal.Entries>> slot() {
        return Diagonal.METHODS;
    }

    @Override
    public List<Check> checks(Recipe<Method<Diagonal, Diagonal.Entries>> subject) {
        Map<String, Consumer<Method<Diagonal, Diagonal.Entries>>> properties =
                FunctionCases.properties((method, a, function, products) -> method.solve(
                                Diagonal.of(a, function).withProducts(products), Run.of(1))
                        .answer()
                        .values());
        properties.put("gives intervals that cover", method -> covers(method, MatrixFunction.IDENTITY, 100));
        properties.put(
                "covers or refuses each function",
                method -> FunctionCases.FUNCTIONS.forEach(
                        function -> Expect.unlessRefused(() -> covers(method, function, 20))));
        return Checks.of(subject, properties);
    }

    /** The entries of one run are dependent, so each run is judged by a single one. */
    private static int covers(Method<Diagonal, Diagonal.Entries> method, MatrixFunction function, int trials) {
        Matrix truth = FunctionCases.image(function);
        Transposable stored = Operators.of(FunctionCases.MATRIX.copy());
        Diagonal problem = Diagonal.of(
                        Operators.of(stored.rows(), stored.cols(), stored::times, stored::transposeTimes), function)
                .withProducts(FunctionCases.PRODUCTS);
        int misses = 0;
        for (int i = 0; i < trials; i++) {
            Result<Diagonal.Entries> result = method.solve(problem, Run.of(i));
            Expect.require(
                    result.stop().isSuccess() || !function.isPolynomial(),
                    "%s ended as %s",
                    function,
                    result.stop().label());
            double error = Math.abs(result.bestEffort().values()[i] - truth.get(i, i));
            misses += !result.stop().isSuccess() || error <= result.bestEffort().halfWidths()[i] + 1e-11 ? 0 : 1;
        }
        FunctionCases.requireCoverage(misses, trials, "the diagonal of " + function);
        return misses;
    }
}
