package dev.residua.conformance.contracts;

import dev.residua.api.Matrix;
import dev.residua.api.NotConvergedException;
import dev.residua.api.Operator;
import dev.residua.api.StoredMatrix;
import dev.residua.conformance.Expect;
import dev.residua.conformance.Reproducibility;
import dev.residua.kernels.Operators;
import dev.residua.problems.MatrixFunction;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A positive definite matrix with known eigenpairs, and the checks that the trace and diagonal contracts share. */
final class FunctionCases {
    static final int ORDER = 160;

    /** Fewer than the rows, so that unit vectors are no way out. */
    static final int PRODUCTS = 150;

    static final List<MatrixFunction> FUNCTIONS =
            List.of(MatrixFunction.power(3), MatrixFunction.LOG, MatrixFunction.INVERSE, MatrixFunction.EXP);

    private static final Matrix VECTORS = Dense.orthonormal(Dense.gaussian(ORDER, ORDER, 7));
    static final Matrix MATRIX = image(MatrixFunction.IDENTITY);

    private FunctionCases() {}

    /** Solves for f(A) within a budget, and returns the numbers of the answer. */
    @FunctionalInterface
    interface Solve<M> {
        double[] apply(M method, Operator a, MatrixFunction function, long products);
    }

    /** The true f(A). */
    static Matrix image(MatrixFunction function) {
        Matrix scaled = Dense.of(ORDER, ORDER, (i, j) -> function.at(1.5 + 3.0 / (1 + i)) * VECTORS.get(j, i));
        return Dense.times(VECTORS, scaled);
    }

    static <M> Map<String, Consumer<M>> properties(Solve<M> solve) {
        Map<String, Consumer<M>> properties = new LinkedHashMap<>();
        properties.put("keeps to its budget", method -> {
            for (MatrixFunction function :
                    List.of(MatrixFunction.IDENTITY, MatrixFunction.power(3), MatrixFunction.LOG)) {
                AtomicLong seen = new AtomicLong();
                UnaryOperator<Matrix> counted = x -> {
                    seen.addAndGet(x.cols());
                    return Dense.times(MATRIX, x);
                };
                Expect.unlessRefused(
                        () -> solve.apply(method, Operators.of(ORDER, ORDER, counted, counted), function, PRODUCTS));
                Expect.require(
                        seen.get() <= PRODUCTS, "%s took %d products of %d allowed", function, seen.get(), PRODUCTS);
            }
        });
        properties.put("leaves its input untouched", method -> {
            for (Layout layout : Layout.values()) {
                StoredMatrix given = layout.store(MATRIX);
                solve.apply(method, Operators.of(given), MatrixFunction.IDENTITY, PRODUCTS);
                Expect.unlessRefused(() -> solve.apply(method, Operators.of(given), MatrixFunction.LOG, PRODUCTS));
                Expect.requireClose(MATRIX, given, 0, "A, in " + layout + ", afterwards");
            }
        });
        properties.put("fails on NaN and on the logarithm of an indefinite matrix", method -> {
            Matrix spoilt = MATRIX.copy();
            spoilt.set(5, 5, Double.NaN);
            requireFailure(() -> solve.apply(method, Dense.opaque(spoilt), MatrixFunction.IDENTITY, PRODUCTS), "NaN");
            Matrix indefinite = Dense.plus(MATRIX, -1.55, Matrix.identity(ORDER));
            requireFailure(
                    () -> solve.apply(method, Operators.of(indefinite), MatrixFunction.LOG, 2000),
                    "an indefinite matrix");
        });
        properties.put(
                "gives the same bits at any thread count",
                method -> Reproducibility.requireAtAnyThreadCount(
                        () -> solve.apply(method, Operators.of(MATRIX), MatrixFunction.power(2), PRODUCTS)));
        return properties;
    }

    private static void requireFailure(Supplier<double[]> attempt, String what) {
        boolean succeeded;
        try {
            succeeded = Expect.unlessRefused(attempt).isPresent();
        } catch (NotConvergedException failure) {
            succeeded = false;
        }
        Expect.require(!succeeded, "%s ended in success", what);
    }

    static void requireCoverage(int misses, int trials, String what) {
        Expect.require(
                misses <= Binomial.mostMisses(trials, 0.1), "%d of %d intervals at 95%% miss %s", misses, trials, what);
    }
}
