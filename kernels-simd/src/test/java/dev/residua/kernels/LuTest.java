package dev.residua.kernels;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.Run;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LuTest {
    /** Partial pivoting leaves a residual of a modest multiple of n roundings of |A| |X|. */
    @ParameterizedTest
    @CsvSource({"1, 1", "2, 3", "17, 1", "33, 5", "130, 97", "301, 1", "301, 403"})
    void solvesToRoundingLevel(int order, int sides) {
        Matrix a = RandomFills.gaussian(Key.of(order), order, order);
        if (order > 1) {
            a.set(0, 0, 0);
        }
        Matrix b = RandomFills.gaussian(Key.of(0), order, sides);
        IntFunction<Matrix> solve = threads -> Parallel.withThreads(threads, () -> {
            Matrix x = b.copy();
            Lu.factorInPlace(a.copy(), Run.of(0)).orElseThrow().solve(x);
            return x;
        });
        Matrix x = solve.apply(1);
        double residual = Elementwise.norm(Elementwise.plus(b, -1, Products.times(a, x)));
        assertEquals(0, residual, order * Math.ulp(1.0) * Elementwise.norm(a) * Elementwise.norm(x));
        assertArrayEquals(x.toArray(), solve.apply(3).toArray());
    }

    @Test
    void refusesASingularMatrix() {
        assertTrue(Lu.factorInPlace(Matrix.wrap(2, 2, new double[] {1, 2, 2, 4}), Run.of(0))
                .isEmpty());
    }

    /** The second difference of order n has i (n + 1 - i) / (n + 1) on the diagonal of its inverse, and condition n^2 / 2. */
    @ParameterizedTest
    @ValueSource(ints = {1, 95, 97, 300})
    void findsTheDiagonalOfAnInverse(int order) {
        Matrix a = Matrix.zeros(order, order);
        for (int i = 0; i < order; i++) {
            a.set(i, Math.min(order - 1, i + 1), -1);
            a.set(i, i, 2);
        }
        double[] found = Triangular.inverseDiagonal(Cholesky.factorInPlace(a).orElseThrow());
        for (int i = 1; i <= order; i++) {
            assertEquals(1, found[i - 1] * (order + 1.0) / i / (order + 1 - i), 1e-15 * order * order);
        }
    }
}
