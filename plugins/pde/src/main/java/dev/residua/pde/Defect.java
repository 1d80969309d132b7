package dev.residua.pde;

import dev.residua.api.Matrix;
import dev.residua.kernels.Batches;
import dev.residua.problems.Parabolic;
import dev.residua.problems.Pde;
import dev.residua.problems.PointFunction;
import dev.residua.problems.Poisson;
import dev.residua.problems.Surrogate;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a multiple of a surrogate leaves unsatisfied of an equation. The difference e between the solution and that
 * multiple solves an equation of the same kind, whose data these are. Without a surrogate they are the equation's own.
 */
record Defect(Pde equation, Optional<Surrogate> surrogate, double weight) {
    static Defect of(Pde equation, Surrogate surrogate) {
        return new Defect(equation, Optional.of(surrogate), 1);
    }

    Defect withWeight(double value) {
        return new Defect(equation, surrogate, value);
    }

    /** The weighted surrogate at each row of a matrix. */
    double[] guess(Matrix points) {
        PointFunction function = capacity -> {
            Evaluator evaluator = new Evaluator(capacity);
            return (batch, count, values) -> System.arraycopy(
                    evaluator.jet(batch, count, Surrogate.Need.VALUE).value(), 0, values, 0, count);
        };
        return function.at(points);
    }

    Evaluator evaluator(int capacity) {
        return new Evaluator(capacity);
    }

    /** Work space for one thread. Points are batches with a row for each coordinate, the time first. */
    final class Evaluator {
        /** The surrogate's z at the points last seen. */
        final double[][] z;

        private final Surrogate.Jet jet;
        private final Surrogate.@Nullable Evaluator model;
        private final PointFunction.Evaluator data;
        private final PointFunction.Evaluator forcing;
        private final double[][] inputs;
        private final double[] scratch;

        private Evaluator(int capacity) {
            int dimension = equation.dimension();
            jet = Surrogate.Jet.of(equation.coordinates(), capacity);
            model = weight == 0
                    ? null
                    : surrogate.map(s -> s.evaluator(capacity)).orElse(null);
            if (equation instanceof Parabolic parabolic) {
                data = parabolic.terminal().evaluator(capacity);
                forcing = parabolic.nonlinearity().function().evaluator(capacity);
            } else {
                data = ((Poisson) equation).boundary().evaluator(capacity);
                forcing = ((Poisson) equation).source().evaluator(capacity);
            }
            z = space(jet.gradient());
            inputs = new double[2 * dimension + 2][];
            scratch = new double[capacity];
        }

        private double[][] space(double[][] points) {
            return equation.hasTime() ? Arrays.copyOfRange(points, 1, points.length) : points;
        }

        /** The weighted surrogate, with its gradient in space times sigma where there is one. Valid until the next call. */
        Surrogate.Jet jet(double[][] points, int count, Surrogate.Need need) {
            if (model == null) {
                return jet;
            }
            model.evaluate(points, count, need, jet);
            scale(weight, jet.value(), count);
            if (need.laplacian()) {
                scale(weight, jet.laplacian(), count);
            }
            if (need.gradient() && equation instanceof Parabolic parabolic) {
                for (int j = 0; j < points.length; j++) {
                    scale(j == 0 ? weight : weight * parabolic.sigma(), jet.gradient()[j], count);
                }
            }
            return jet;
        }

        private static void scale(double factor, double[] values, int count) {
            if (factor != 1) {
                Batches.affine(factor, values, 0, values, count);
            }
        }

        /** The value of e at points of the boundary or the horizon. */
        void boundary(double[][] points, int count, double[] out) {
            data.evaluate(space(points), count, out);
            Batches.add(-1, jet(points, count, Surrogate.Need.VALUE).value(), out, count);
        }

        /** The left side of the equation, in the form whose right side is 0, at the surrogate. It is the source of e. */
        Surrogate.Jet residual(double[][] points, int count, double[] out) {
            if (!(equation instanceof Parabolic parabolic)) {
                forcing.evaluate(points, count, out);
                Batches.add(1, jet(points, count, Surrogate.Need.LAPLACIAN).laplacian(), out, count);
                return jet;
            }
            nonlinearity(points, count, jet(points, count, Surrogate.Need.ALL).value(), z, out);
            if (model != null) {
                Batches.add(1, jet.gradient()[0], out, count);
                Batches.add(parabolic.sigma() * parabolic.sigma() / 2, jet.laplacian(), out, count);
                for (int j = 0; j < z.length; j++) {
                    if (parabolic.drift()[j] != 0) {
                        Batches.add(parabolic.drift()[j] / parabolic.sigma(), z[j], out, count);
                    }
                }
            }
            return jet;
        }

        /** F, for a parabolic equation. */
        void nonlinearity(double[][] points, int count, double[] u, double[][] gradient, double[] out) {
            int dimension = gradient.length;
            System.arraycopy(points, 1, inputs, 0, dimension);
            System.arraycopy(gradient, 0, inputs, dimension, dimension);
            inputs[2 * dimension] = points[0];
            inputs[2 * dimension + 1] = u;
            forcing.evaluate(inputs, count, out);
        }

        /**
         * F at the surrogate plus one estimate of e, less F at the surrogate plus another. Each estimate is a batch of
         * values and then, if F uses them, the rows of z. Both are spoilt.
         */
        void change(double[][] points, int count, double[][] newer, double[][] older, double[] out) {
            jet(points, count, newer.length > 1 ? Surrogate.Need.GRADIENT : Surrogate.Need.VALUE);
            shifted(points, count, newer, out);
            shifted(points, count, older, scratch);
            Batches.add(-1, scratch, out, count);
        }

        private void shifted(double[][] points, int count, double[][] estimate, double[] out) {
            for (int j = 0; model != null && j < estimate.length; j++) {
                Batches.add(1, j == 0 ? jet.value() : z[j - 1], estimate[j], count);
            }
            nonlinearity(points, count, estimate[0], estimate.length > 1 ? space(estimate) : z, out);
        }
    }
}
