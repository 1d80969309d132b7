package dev.residua.kernels;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Key;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BatchesTest {
    @Test
    void exponentialsAreWithinTwoUnitsInTheLastPlace() {
        for (double range : new double[] {1e-9, 1, 700}) {
            double[] x = IntStream.range(0, 5003)
                    .mapToDouble(i -> range * (2 * Key.of(1).uniform(i) - 1))
                    .toArray();
            double[] found = x.clone();
            Batches.exp(found, x.length);
            for (int i = 0; i < x.length; i++) {
                double expected = StrictMath.exp(x[i]);
                assertEquals(expected, found[i], 2 * Math.ulp(expected));
            }
        }
    }

    @Test
    void exponentialsHoldHugeArgumentsAndKeepNaN() {
        double[] given = {1e300, Double.NEGATIVE_INFINITY, Double.NaN};
        double[] x = IntStream.range(0, 20).mapToDouble(i -> given[i % 3]).toArray();
        Batches.exp(x, 19);
        for (int i = 0; i < 18; i += 3) {
            assertEquals(1, x[i] / Math.exp(700), 1e-15);
            assertEquals(1, x[i + 1] / Math.exp(-700), 1e-15);
            assertTrue(Double.isNaN(x[i + 2]));
        }
        assertEquals(Double.NEGATIVE_INFINITY, x[19]);
    }

    @Test
    void anAffineMapStopsAtTheCount() {
        double[] x = IntStream.range(0, 21).asDoubleStream().toArray();
        Batches.affine(2, x, 0.5, x, 19);
        assertArrayEquals(
                IntStream.range(0, 21)
                        .mapToDouble(i -> i < 19 ? 2 * i + 0.5 : i)
                        .toArray(),
                x);
    }
}
