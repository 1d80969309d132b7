package dev.residua.conformance.contracts;

import dev.residua.api.Matrix;
import dev.residua.api.Result;
import dev.residua.api.Stop;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Transposable;
import dev.residua.conformance.Expect;
import dev.residua.conformance.Reproducibility;
import dev.residua.kernels.Operators;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A matrix with known singular values, and the checks that {@code eig} and {@code svd} have in common. */
final class PlantedSpectrum {
    static final int RANK = 5;
    static final double ROUNDING = 1e-11;
    private static final int ORDER = 120;

    /** The tolerance that a run has unless the caller sets one. */
    private static final double TOLERANCE = 1e-8;

    private PlantedSpectrum() {}

    /** The first is 1, and the second comes three times. */
    static double value(int i) {
        return Math.pow(0.6, i <= 3 ? Math.min(i, 1) : i - 2);
    }

    /** Symmetric and semidefinite if square. */
    static Matrix matrix(int extraRows) {
        Matrix right = Dense.orthonormal(Dense.gaussian(ORDER, ORDER, 1));
        Matrix left = extraRows == 0 ? right : Dense.orthonormal(Dense.gaussian(ORDER + extraRows, ORDER, 2));
        return Dense.times(left, Dense.of(ORDER, ORDER, (i, j) -> value(i) * right.get(j, i)));
    }

    static void requireOrthonormal(Matrix vectors, String what) {
        Expect.requireClose(Matrix.identity(RANK), Dense.transposeTimes(vectors, vectors), ROUNDING, what);
    }

    /** The length of each column of A X - Y diag(values). */
    static double[] residuals(Matrix a, Matrix x, Matrix y, double[] values) {
        Matrix images = Dense.times(a, x);
        Matrix differences = Dense.of(y.rows(), y.cols(), (i, j) -> images.get(i, j) - values[j] * y.get(i, j));
        return IntStream.range(0, y.cols())
                .mapToDouble(j -> Dense.norm(differences.columnRange(j, j + 1)))
                .toArray();
    }

    /** Requires that the reported residuals are the true ones, and that a converged answer has the leading values. */
    static void audit(Result<?> result, double[] values, double[] reported, double[] residuals) {
        Expect.require(
                result.stop() == Stop.CONVERGED || result.stop() == Stop.APPROXIMATE, "ended as %s", result.stop());
        for (int i = 0; i < RANK; i++) {
            Expect.require(
                    Math.abs(reported[i] - residuals[i]) <= ROUNDING,
                    "residual %d is %.2g, not %.2g",
                    i + 1,
                    residuals[i],
                    reported[i]);
            Expect.require(
                    residuals[i] <= result.error() + ROUNDING,
                    "residual %d is %.2g, above the error %.2g",
                    i + 1,
                    residuals[i],
                    result.error());
            Expect.require(i == 0 || values[i] <= values[i - 1], "value %d is out of order", i + 1);
            if (result.stop() == Stop.CONVERGED) {
                Expect.require(
                        residuals[i] <= TOLERANCE + ROUNDING,
                        "claims convergence with a residual of %.2g",
                        residuals[i]);
                Expect.require(
                        Math.abs(values[i] - value(i)) <= TOLERANCE,
                        "value %d is %.9g, not %.9g",
                        i + 1,
                        values[i],
                        value(i));
            }
        }
    }

    /** Checks on every storage, with a solver that audits its answer for the entries given and returns its numbers. */
    static <M> Map<String, Consumer<M>> properties(Matrix a, Audited<M> solver) {
        Map<String, Consumer<M>> properties = new LinkedHashMap<>();
        properties.put("is as accurate as it reports", method -> solver.solve(method, Operators.of(a.copy()), a));
        properties.put("takes any storage and leaves it untouched", method -> {
            for (Layout layout : Layout.values()) {
                StoredMatrix given = layout.store(a);
                solver.solve(method, Operators.of(given), a);
                Expect.requireClose(a, given, 0, "A, in " + layout + ", afterwards");
            }
            Expect.unlessRefused(() -> solver.solve(method, Dense.opaque(a), a));
        });
        properties.put(
                "gives the same bits at any thread count",
                method ->
                        Reproducibility.requireAtAnyThreadCount(() -> solver.solve(method, Operators.of(a.copy()), a)));
        properties.put("refuses NaN", method -> {
            Matrix spoilt = a.copy();
            spoilt.set(3, 3, Double.NaN);
            Expect.requireRefusal(() -> solver.solve(method, Operators.of(spoilt), a), "NaN");
        });
        return properties;
    }

    @FunctionalInterface
    interface Audited<M> {
        double[] solve(M method, Transposable given, Matrix entries);
    }
}
