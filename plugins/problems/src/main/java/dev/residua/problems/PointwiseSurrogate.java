package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.kernels.Batches;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/** Serves batches from functions of one point. */
record PointwiseSurrogate(
        int coordinates,
        ToDoubleFunction<double[]> value,
        UnaryOperator<double[]> gradient,
        ToDoubleFunction<double[]> laplacian)
        implements Surrogate {
    @Override
    public Evaluator evaluator(int capacity) {
        double[] point = new double[coordinates];
        return (points, count, need, jet) -> {
            for (int i = 0; i < count; i++) {
                Batches.get(points, i, point);
                jet.value()[i] = value.applyAsDouble(point);
                if (need.gradient()) {
                    double[] slopes = gradient.apply(point);
                    if (slopes.length != coordinates) {
                        throw new InputException("the surrogate's gradient has " + slopes.length
                                + " entries, but a point has " + coordinates + ", time included");
                    }
                    Batches.set(jet.gradient(), i, slopes);
                }
                if (need.laplacian()) {
                    jet.laplacian()[i] = laplacian.applyAsDouble(point);
                }
            }
        };
    }
}
