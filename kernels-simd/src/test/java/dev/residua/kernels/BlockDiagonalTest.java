package dev.residua.kernels;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockDiagonalTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void multipliesBlocksOfEverySizeInAnyOrder(int vectors) {
        int[] starts = IntStream.rangeClosed(0, 42).map(k -> k * (k + 1) / 2).toArray();
        starts[42] = starts[41] + BlockDiagonal.LARGEST;
        int n = starts[42];
        int[] members = IntStream.range(0, n).map(k -> n - 1 - k).toArray();
        Matrix dense = Matrix.zeros(n, n);
        Operator blocks = new BlockDiagonal(members, starts, (block, entries, at) -> {
            int first = starts[block];
            int size = starts[block + 1] - first;
            for (int k = 0; k < size * size; k++) {
                entries[at + k] = Key.of(block).below(k, 19) - 9.0;
                dense.set(members[first + k % size], members[first + k / size], entries[at + k]);
            }
        });
        Matrix x = Matrix.zeros(n, vectors);
        RandomFills.signs(Key.of(1), 0, x);
        assertArrayEquals(Products.times(dense, x).toArray(), blocks.times(x).toArray(), 0.0);
    }

    /** The condition numbers are below 1e5, so the residuals are below 1e-9. */
    @Test
    void invertsWithPivoting() {
        for (int n = 2; n <= 40; n++) {
            Matrix a = RandomFills.gaussian(Key.of(n), n, n);
            for (int i = 0; i < n; i++) {
                a.set(i, i, 0);
            }
            double[] entries = a.toArray();
            assertTrue(SmallInverse.invert(entries, 0, n));
            assertArrayEquals(
                    Matrix.identity(n).toArray(),
                    Products.times(a, Matrix.wrap(n, n, entries)).toArray(),
                    1e-9);
        }
    }

    @Test
    void tellsSingularFromBadlyScaled() {
        assertFalse(SmallInverse.invert(new double[] {0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9}, 0, 3));
        assertFalse(SmallInverse.invert(new double[] {0}, 0, 1));
        double[] graded = {2e200, -1e100, 0, -1e100, 2, -1e-100, 0, -1e-100, 2e-200};
        double[] inverse = {0.75e-200, 0.5e-100, 0.25, 0.5e-100, 1, 0.5e100, 0.25, 0.5e100, 0.75e200};
        assertTrue(SmallInverse.invert(graded, 0, 3));
        for (int k = 0; k < 9; k++) {
            assertEquals(1, graded[k] / inverse[k], 1e-14);
        }
    }
}
