package dev.residua;

import dev.residua.api.Estimate;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Result;
import dev.residua.api.Settings;
import dev.residua.api.Solver;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.problems.Diagonal;
import dev.residua.problems.MatrixFunction;
import dev.residua.problems.Trace;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** A symmetric matrix with known eigenvalues and random eigenvectors, and the true functions of it. */
record Planted(double[] values, Matrix vectors, Matrix matrix) {
    static Planted of(int order, IntToDoubleFunction eigenvalue) {
        double[] values = IntStream.range(0, order).mapToDouble(eigenvalue).toArray();
        Matrix vectors = RandomFills.gaussian(Key.of(order), order, order);
        Orthonormal.make(vectors, Key.of(1));
        Matrix scaled = vectors.copy();
        Elementwise.scaleColumns(values, scaled);
        return new Planted(values, vectors, Products.timesTranspose(scaled, vectors));
    }

    static Planted named(String spectrum, int order) {
        return of(
                order,
                switch (spectrum) {
                    case "flat" -> i -> 3 - 2.0 * i / order;
                    case "polynomial" -> i -> 1.0 / (i + 1) / (i + 1);
                    case "harmonic" -> i -> 1.0 / (i + 1);
                    case "exponential" -> i -> Math.pow(0.7, i);
                    case "steep" -> i -> Math.pow(0.4, i);
                    case "step" -> i -> i < 20 ? 1 : 1e-3;
                    default -> throw new IllegalArgumentException(spectrum);
                });
    }

    /** The same products, with the entries hidden. */
    static Operator opaque(StoredMatrix a) {
        Transposable stored = Operators.of(a);
        return Operators.of(a.rows(), a.cols(), stored::times, stored::transposeTimes);
    }

    /** Solves by a named method; "sampling" is auto without its exact routes. */
    static Result<Estimate> solve(Trace problem, String method, Settings settings) {
        return Solver.of(Residua.catalog(), Trace.METHODS, choose(method, settings))
                .solve(problem);
    }

    static Result<Diagonal.Entries> solve(Diagonal problem, String method, Settings settings) {
        return Solver.of(Residua.catalog(), Diagonal.METHODS, choose(method, settings))
                .solve(problem);
    }

    private static Settings choose(String method, Settings settings) {
        return method.equals("sampling") ? settings.with("exact", "never") : settings.withMethod(method);
    }

    static boolean covers(Estimate estimate, double truth) {
        return estimate.low() <= truth && truth <= estimate.high();
    }

    double trace(MatrixFunction function) {
        return Arrays.stream(values).map(function::at).sum();
    }

    double[] diagonal(MatrixFunction function) {
        double[] mapped = Arrays.stream(values).map(function::at).toArray();
        return IntStream.range(0, values.length)
                .mapToDouble(i -> IntStream.range(0, values.length)
                        .mapToDouble(k -> mapped[k] * vectors.get(i, k) * vectors.get(i, k))
                        .sum())
                .toArray();
    }
}
