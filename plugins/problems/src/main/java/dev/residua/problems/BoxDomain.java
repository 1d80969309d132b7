package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Key;
import java.util.Arrays;
import java.util.Optional;

/** The points between two corners. */
record BoxDomain(double[] low, double[] high) implements Domain {
    BoxDomain {
        Pde.requireDimension(low.length);
        if (low.length != high.length) {
            throw new InputException("the corners of a box have " + low.length + " and " + high.length + " entries");
        }
        for (int j = 0; j < low.length; j++) {
            if (!(low[j] < high[j]) || !Double.isFinite(high[j] - low[j])) {
                throw new InputException(
                        "a box needs finite bounds with the lower one first, not " + low[j] + " and " + high[j]);
            }
        }
    }

    @Override
    public int dimension() {
        return low.length;
    }

    @Override
    public PointFunction distance() {
        return capacity -> (points, count, distances) -> {
            Arrays.fill(distances, 0, count, Double.POSITIVE_INFINITY);
            for (int j = 0; j < low.length; j++) {
                narrow(points[j], low[j], high[j], count, distances);
            }
        };
    }

    private static void narrow(double[] x, double low, double high, int count, double[] distances) {
        for (int i = 0; i < count; i++) {
            distances[i] = Math.min(distances[i], Math.min(x[i] - low, high - x[i]));
        }
    }

    @Override
    public void project(double[] point) {
        int nearest = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int j = 0; j < low.length; j++) {
            double distance = Math.min(point[j] - low[j], high[j] - point[j]);
            if (distance < least) {
                least = distance;
                nearest = j;
            }
        }
        point[nearest] = point[nearest] - low[nearest] == least ? low[nearest] : high[nearest];
    }

    @Override
    public Optional<double[]> draw(Key key) {
        double[] point = new double[low.length];
        Arrays.setAll(point, j -> low[j] + (high[j] - low[j]) * key.uniform(j));
        return Optional.of(point);
    }
}
