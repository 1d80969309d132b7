package dev.residua.problems;

import java.util.function.ToDoubleFunction;

/** A real function on the unit cube, evaluated over batches of points. Implementations are thread-safe. */
@FunctionalInterface
public interface Integrand {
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

    /** A function of one point. It is called from several threads, and must not keep the array that it is given. */
    static Integrand of(ToDoubleFunction<double[]> function) {
        return capacity -> (points, count, values) -> {
            double[] point = new double[points.length];
            for (int i = 0; i < count; i++) {
                for (int j = 0; j < point.length; j++) {
                    point[j] = points[j][i];
                }
                values[i] = function.applyAsDouble(point);
            }
        };
    }
}
