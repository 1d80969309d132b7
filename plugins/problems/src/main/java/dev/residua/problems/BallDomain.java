package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.kernels.Batches;
import dev.residua.kernels.RandomFills;
import dev.residua.kernels.Vectors;
import java.util.Arrays;
import java.util.Optional;

/** The points within a distance of the origin. */
record BallDomain(int dimension, double radius) implements Domain {
    BallDomain {
        Pde.requireDimension(dimension);
        if (!(radius > 0) || Double.isInfinite(radius)) {
            throw new InputException("the radius of a ball must be positive and finite, not " + radius);
        }
    }

    @Override
    public PointFunction distance() {
        return capacity -> (points, count, distances) -> {
            Batches.sumSquares(points, 0, dimension, count, distances);
            for (int i = 0; i < count; i++) {
                distances[i] = radius - Math.sqrt(distances[i]);
            }
        };
    }

    @Override
    public void project(double[] point) {
        stretch(point, radius);
    }

    @Override
    public Optional<double[]> draw(Key key) {
        double[] point = RandomFills.gaussian(key.child(0), 1, dimension).toArray();
        stretch(point, radius * StrictMath.pow(key.uniform(1), 1.0 / dimension));
        return Optional.of(point);
    }

    private static void stretch(double[] point, double length) {
        double factor = length / Vectors.norm(point);
        Arrays.setAll(point, j -> factor * point[j]);
    }
}
