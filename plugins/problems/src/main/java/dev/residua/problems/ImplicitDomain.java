package dev.residua.problems;

import dev.residua.kernels.Vectors;
import java.util.function.ToDoubleFunction;

/** A region given by nothing but its distance function. */
record ImplicitDomain(int dimension, ToDoubleFunction<double[]> function) implements Domain {
    ImplicitDomain {
        Pde.requireDimension(dimension);
    }

    @Override
    public PointFunction distance() {
        return PointFunction.of(function);
    }

    /** One Newton step towards distance 0. The differences stay inside, where the function is surely defined. */
    @Override
    public void project(double[] point) {
        double distance = function.applyAsDouble(point);
        if (!(distance > 0)) {
            return;
        }
        double[] slope = new double[dimension];
        for (int j = 0; j < dimension; j++) {
            double kept = point[j];
            point[j] = kept + distance / 2;
            slope[j] = (function.applyAsDouble(point) - distance) / (distance / 2);
            point[j] = kept;
        }
        double steepness = Vectors.dot(slope, slope);
        if (steepness > 0) {
            Vectors.combine(-distance / steepness, slope, 1, point);
        }
    }
}
