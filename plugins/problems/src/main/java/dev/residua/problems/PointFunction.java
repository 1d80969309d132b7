package dev.residua.problems;

import dev.residua.api.Matrix;
import dev.residua.kernels.Batches;
import java.util.function.ToDoubleFunction;

/** A real function of several variables, evaluated over batches of points. Implementations are thread-safe. */
@FunctionalInterface
public interface PointFunction {
    /** Work space for one thread, for batches of up to {@code capacity} points. */
    Evaluator evaluator(int capacity);

    /** Evaluates batches on one thread. */
    @FunctionalInterface
    interface Evaluator {
        /**
         * Overwrites the first {@code count} values, each from its own point alone.
         *
         * @param points coordinate j of point i is {@code points[j][i]}; not to be changed
         */
        void evaluate(double[][] points, int count, double[] values);
    }

    /** The value at each row of a matrix. */
    default double[] at(Matrix points) {
        int capacity = Math.min(points.rows(), 256);
        Evaluator evaluator = evaluator(capacity);
        double[][] batch = new double[points.cols()][capacity];
        double[] part = new double[capacity];
        double[] values = new double[points.rows()];
        for (int first = 0; first < values.length; first += capacity) {
            int count = Math.min(capacity, values.length - first);
            points.rowRange(first, first + count).transposeTo(Batches.matrix(batch, count));
            evaluator.evaluate(batch, count, part);
            System.arraycopy(part, 0, values, first, count);
        }
        return values;
    }

    /** A function of one point. It is called from several threads, and must not keep the array that it is given. */
    static PointFunction of(ToDoubleFunction<double[]> function) {
        return capacity -> (points, count, values) -> {
            double[] point = new double[points.length];
            for (int i = 0; i < count; i++) {
                Batches.get(points, i, point);
                values[i] = function.applyAsDouble(point);
            }
        };
    }
}
