package dev.residua.conformance.contracts;

import static dev.residua.conformance.Expect.require;
import static dev.residua.conformance.Expect.requireClose;
import static dev.residua.conformance.Expect.requireRefusal;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Recipe;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Slot;
import dev.residua.api.StoredMatrix;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import dev.residua.conformance.Reproducibility;
import dev.residua.problems.Leverage;
import dev.residua.problems.Leverage.Scores;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A leverage method finds the rank, and scores as near the truth as its error says, however the rows are stored. */
public final class LeverageContract implements Contract<Method<Leverage, Scores>> {
    private static final double ROUNDING = 1e-10;
    private static final int RANK = 40;
    private static final Matrix NORMAL = Dense.gaussian(1500, RANK, 1);
    private static final Matrix INDEPENDENT = Dense.of(1500, RANK, (i, j) -> NORMAL.get(i, j) * (1 + i % 5));

    /** The same range, with three columns repeated in other units. */
    private static final Matrix MATRIX =
            Dense.of(1500, RANK + 3, (i, j) -> INDEPENDENT.get(i, j % RANK) * (j < RANK ? 1 : 1e9));

    @Override
    public Slot<Method<Leverage, Scores>> slot() {
        return Leverage.METHODS;
    }

    @Override
    public List<Check> checks(Recipe<Method<Leverage, Scores>> subject) {
        Map<String, Consumer<Method<Leverage, Scores>>> properties = new LinkedHashMap<>();
        properties.put("is as accurate as it reports", LeverageContract::isAccurate);
        properties.put("takes any storage and leaves it untouched", LeverageContract::takesAnyStorage);
        properties.put(
                "gives the same bits at any thread count",
                method -> Reproducibility.requireAtAnyThreadCount(
                        () -> solve(method, MATRIX.copy()).answer().toArray()));
        properties.put(
                "refuses NaN", method -> requireRefusal(() -> solve(method, Matrix.ofColumn(1, Double.NaN)), "NaN"));
        return Checks.of(subject, properties);
    }

    private static Result<Scores> solve(Method<Leverage, Scores> method, StoredMatrix a) {
        return method.solve(Leverage.of(a), Run.of(1));
    }

    private static void isAccurate(Method<Leverage, Scores> method) {
        Result<Scores> result = solve(method, MATRIX.copy());
        require(
                result.answer().rank() == RANK,
                "the rank is %d, not %d",
                result.answer().rank(),
                RANK);
        double[][] rows = Dense.orthonormal(INDEPENDENT).toRows();
        double[] scores = result.answer().toArray();
        double squares = 0;
        for (int i = 0; i < rows.length; i++) {
            squares += Math.pow(scores[i] / Dense.dot(rows[i], rows[i]) - 1, 2);
        }
        double error = Math.sqrt(squares / rows.length);
        // The mean square has hundreds of degrees of freedom, so chance does not add a half to its root.
        require(error <= 1.5 * result.error() + ROUNDING, "the error is %.2g, not %.2g", error, result.error());
    }

    private static void takesAnyStorage(Method<Leverage, Scores> method) {
        Matrix expected = solve(method, MATRIX.copy()).answer().values();
        for (Layout layout : Layout.values()) {
            StoredMatrix given = layout.store(MATRIX);
            requireClose(expected, solve(method, given).answer().values(), ROUNDING, "the scores in " + layout);
            requireClose(MATRIX, given, 0, "A, in " + layout + ", afterwards");
        }
    }
}
