package dev.residua.linearsystems;

import java.util.stream.IntStream;

/**
 * The inverse of (D + L)(I + U), by two sweeps on one thread.
 *
 * @param pivotColumns the column of A in which each row's pivot lies. L and U name columns as A does, so the sweeps
 *     need no work array.
 */
record LuFactors(Triangle lower, double[] inversePivots, Triangle upper, int[] pivotColumns) implements VectorMap {
    static LuFactors unpivoted(Triangle lower, double[] inversePivots, Triangle upper) {
        return new LuFactors(
                lower,
                inversePivots,
                upper,
                IntStream.range(0, inversePivots.length).toArray());
    }

    @Override
    public int rows() {
        return inversePivots.length;
    }

    @Override
    public void map(double[] x, double[] y) {
        for (int i = 0; i < x.length; i++) {
            y[pivotColumns[i]] = lower.subtract(i, x[i], y) * inversePivots[i];
        }
        for (int i = x.length - 1; i >= 0; i--) {
            y[pivotColumns[i]] = upper.subtractBackward(i, y[pivotColumns[i]], y);
        }
    }
}
