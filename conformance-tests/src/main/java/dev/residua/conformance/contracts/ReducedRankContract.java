package dev.residua.conformance.contracts;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Recipe;
import dev.residua.api.Run;
import dev.residua.api.Slot;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import dev.residua.conformance.Expect;
import dev.residua.conformance.Reproducibility;
import dev.residua.problems.ReducedRank;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A method of {@code rrr} escapes the case on which the two norms disagree, and reports its true errors. */
public final class ReducedRankContract implements Contract<Method<ReducedRank, ReducedRank.Factors>> {
    private static final Matrix A = Matrix.wrap(3, 2, new double[] {0, 0, 1, 0, 0, 1});
    private static final Matrix B = Matrix.wrap(3, 2, new double[] {1, 0, 1, 0, 0, 1.05});
    private static final Matrix FEATURES = Dense.gaussian(200, 30, 1);
    private static final Matrix PLANTED = Dense.times(Dense.gaussian(30, 3, 2), Dense.gaussian(3, 40, 3));
    private static final Matrix TARGETS = Dense.times(FEATURES, PLANTED);
    private static final Matrix NOISY = Dense.plus(TARGETS, 1, Dense.gaussian(200, 40, 4));

    @Override
    public Slot<Method<ReducedRank, ReducedRank.Factors>> slot() {
        return ReducedRank.METHODS;
    }

    @Override
    public List<Check> checks(Recipe<Method<ReducedRank, ReducedRank.Factors>> subject) {
        Map<String, Consumer<Method<ReducedRank, ReducedRank.Factors>>> properties = new LinkedHashMap<>();
        properties.put("minimises the operator norm", ReducedRankContract::escapesTheTrap);
        properties.put("recovers an exact fit", method -> {
            for (StoredMatrix a : List.of(FEATURES, SparseMatrix.of(FEATURES))) {
                Expect.requireClose(PLANTED, fit(method, a, TARGETS, 3).coefficients(), 1e-8, "X");
            }
        });
        properties.put("keeps to the rank, and reports its error", method -> {
            ReducedRank.Factors factors = fit(method, FEATURES, NOISY, 2);
            double error = Dense.norm(Dense.plus(NOISY, -1, Dense.times(FEATURES, factors.coefficients())));
            Expect.require(
                    factors.left().cols() <= 2,
                    "left has %d columns",
                    factors.left().cols());
            Expect.require(
                    Math.abs(factors.frobeniusError() / error - 1) < 1e-6,
                    "the Frobenius error is %s, not %s",
                    error,
                    factors.frobeniusError());
        });
        properties.put("refuses NaN", method -> {
            Matrix spoilt = NOISY.copy();
            spoilt.set(199, 39, Double.NaN);
            Expect.requireRefusal(() -> fit(method, FEATURES, spoilt, 2), "NaN in B");
        });
        properties.put(
                "gives the same bits at any thread count",
                method -> Reproducibility.requireAtAnyThreadCount(
                        () -> fit(method, FEATURES, NOISY, 2).coefficients().toArray()));
        return Checks.of(subject, properties);
    }

    private static ReducedRank.Factors fit(
            Method<ReducedRank, ReducedRank.Factors> method, StoredMatrix a, Matrix b, int rank) {
        return method.solve(ReducedRank.of(a, b, rank), Run.of(1)).answer();
    }

    /** The optimum is 1.05, and the Frobenius solution leaves the root of 2. */
    private static void escapesTheTrap(Method<ReducedRank, ReducedRank.Factors> method) {
        ReducedRank.Factors factors = fit(method, A, B, 1);
        Matrix residual = Dense.plus(B, -1, Dense.times(A, factors.coefficients()));
        Matrix gram = Dense.transposeTimes(residual, residual);
        double mean = (gram.get(0, 0) + gram.get(1, 1)) / 2;
        double error = Math.sqrt(mean + Math.hypot(gram.get(0, 0) - mean, gram.get(0, 1)));
        Expect.require(
                error <= 1.05 * (1 + ReducedRank.DEFAULT_EPSILON), "the error is %.4f, and the optimum 1.05", error);
        Expect.require(
                Math.abs(factors.operatorError() / error - 1) < 1e-3,
                "the error is %s, not %s",
                error,
                factors.operatorError());
        Expect.require(
                factors.lowerBound() <= 1.05 + 1e-12, "the lower bound %s is above the optimum", factors.lowerBound());
    }
}
