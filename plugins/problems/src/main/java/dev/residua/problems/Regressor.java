package dev.residua.problems;

import dev.residua.api.Approximator;
import dev.residua.api.Slot;
import java.util.Arrays;

/** Fits a model of f^q whose integral over the unit cube is known. A poor model costs variance, never bias. */
public interface Regressor extends Approximator<Regressor.Sample, Regressor.Model> {
    Slot<Regressor> SLOT = new Slot<>("regressor");

    /** The most points that a fit can use, which bounds the memory of a solve. It may be given fewer. */
    int mostPoints(int dimension);

    /**
     * Finite values of f at independent uniform points.
     *
     * @param points coordinate j of point i is {@code points[j][i]}
     * @param power q: the model is one of f^q, which is finite at these points
     */
    record Sample(double[][] points, double[] values, double power) {
        public int size() {
            return values.length;
        }

        public int dimension() {
            return points.length;
        }

        /** The points from {@code from} up to, but not including, {@code to}. */
        public Sample range(int from, int to) {
            if (from == 0 && to == size()) {
                return this;
            }
            double[][] part = new double[dimension()][];
            Arrays.setAll(part, j -> Arrays.copyOfRange(points[j], from, to));
            return new Sample(part, Arrays.copyOfRange(values, from, to), power);
        }

        /** The same points with the values of f^q and a power of 1, for a fit of f^q itself. */
        public Sample raised() {
            return power == 1
                    ? this
                    : new Sample(
                            points,
                            Arrays.stream(values).map(f -> Math.pow(f, power)).toArray(),
                            1);
        }
    }

    /**
     * A frozen model.
     *
     * @param function bounded, and near f^q
     * @param integral of the function over the unit cube, exact up to rounding
     * @param description a few words for the result's details
     */
    record Model(PointFunction function, double integral, String description) {
        /** Zero everywhere, which leaves plain Monte Carlo. */
        public static final Model NONE =
                new Model(capacity -> (points, count, values) -> Arrays.fill(values, 0, count, 0), 0, "none");
    }
}
