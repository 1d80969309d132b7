package dev.residua.problems;

import dev.residua.api.Approximator;
import dev.residua.api.Slot;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/**
 * A smooth guess at the solution of a {@link Pde}, with exact derivatives. It may be poor: its defect decides what it is
 * worth. It must have a continuous gradient and a bounded Laplacian, which ReLU networks and piecewise-linear elements
 * have not. Implementations are thread-safe.
 */
public interface Surrogate {
    /** Plugins that train one. They see the equation and the points, and never a solution. */
    Slot<Approximator<PdeProblem, Surrogate>> SLOT = new Slot<>("surrogate");

    /** As in {@link Pde#coordinates()}. */
    int coordinates();

    /** Work space for one thread, for batches of up to {@code capacity} points. */
    Evaluator evaluator(int capacity);

    /** Evaluates batches on one thread. */
    @FunctionalInterface
    interface Evaluator {
        /**
         * Overwrites the first {@code count} values, and the derivatives that are needed. It may overwrite the others.
         *
         * @param points coordinate j of point i is {@code points[j][i]}; not to be changed
         */
        void evaluate(double[][] points, int count, Need need, Jet jet);
    }

    /** What is needed beside the value. */
    enum Need {
        VALUE,
        GRADIENT,
        LAPLACIAN,
        ALL;

        public boolean gradient() {
            return this == GRADIENT || this == ALL;
        }

        public boolean laplacian() {
            return this == LAPLACIAN || this == ALL;
        }
    }

    /**
     * Values and derivatives at a batch of points.
     *
     * @param gradient a row for each coordinate, time included
     * @param laplacian over space alone
     */
    record Jet(double[] value, double[][] gradient, double[] laplacian) {
        public static Jet of(int coordinates, int capacity) {
            return new Jet(new double[capacity], new double[coordinates][capacity], new double[capacity]);
        }
    }

    /**
     * A surrogate made of functions of one point, which must not keep or change it.
     *
     * @param gradient gives the derivative by each coordinate, time included
     * @param laplacian over space alone
     */
    static Surrogate of(
            int coordinates,
            ToDoubleFunction<double[]> value,
            UnaryOperator<double[]> gradient,
            ToDoubleFunction<double[]> laplacian) {
        return new PointwiseSurrogate(coordinates, value, gradient, laplacian);
    }
}
