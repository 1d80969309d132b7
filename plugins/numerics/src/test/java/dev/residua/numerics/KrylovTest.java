package dev.residua.numerics;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Matrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** On a diagonal matrix with the entries 1 to 12 over three rows of zeros, where every answer has a closed form. */
class KrylovTest {
    private static final int ORDER = 12;

    private static Transposable tall() {
        Matrix a = Matrix.zeros(ORDER + 3, ORDER);
        IntStream.range(0, ORDER).forEach(i -> a.set(i, i, i + 1));
        return Operators.of(a);
    }

    private static Matrix ones(int rows, int cols) {
        Matrix ones = Matrix.zeros(rows, cols);
        ones.fill(1);
        return ones;
    }

    @Test
    void bothVariantsSolveDampedProblemsAndTrackTheirNorms() {
        for (GolubKahan.Variant variant : GolubKahan.Variant.values()) {
            double[] damping = {0, 2};
            GolubKahan iteration = new GolubKahan(tall(), ones(ORDER + 3, 2), variant, damping);
            assertFalse(iteration.run(3, (j, column) -> false));
            Matrix gradient = tall().residualProduct(iteration.solution(), ones(ORDER + 3, 2));
            assertEquals(
                    Elementwise.columnNorms(gradient)[0], iteration.column(0).gradientNorm(), 1e-13);

            assertTrue(iteration.run(100, (j, column) -> column.gradientNorm() < 1e-15));
            for (int j = 0; j < 2; j++) {
                double shift = damping[j] * damping[j];
                double[] x = IntStream.rangeClosed(1, ORDER)
                        .mapToDouble(d -> d / (d * d + shift))
                        .toArray();
                assertArrayEquals(x, iteration.solution().column(j), 1e-14);
            }
            assertEquals(Math.sqrt(3), iteration.column(0).residualNorm(), 1e-14);
            assertEquals(Math.sqrt(ORDER), iteration.column(0).fittedNorm(), 1e-13);
            assertEquals(1, iteration.column(0).smallestSingularValue(), 1e-3);
            assertEquals(ORDER, iteration.column(0).largestSingularValue(), 1e-3 * ORDER);
        }
    }

    @Test
    void conjugateGradientsSolveOrSayThatTheyDidNot() {
        double[] entries = IntStream.rangeClosed(1, ORDER).asDoubleStream().toArray();
        ConjugateGradients solved = ConjugateGradients.solve(
                Operators.diagonal(entries)::times, ones(ORDER, 2), new double[] {1e-14, 10}, 50);
        assertTrue(solved.reached());
        assertArrayEquals(
                Arrays.stream(entries).map(d -> 1 / d).toArray(),
                solved.solution().column(0),
                1e-14);
        assertArrayEquals(new double[ORDER], solved.solution().column(1));

        Transposable indefinite = Operators.diagonal(new double[] {1, -1});
        assertFalse(ConjugateGradients.solve(indefinite::times, ones(2, 1), new double[] {1e-8}, 50)
                .reached());
    }
}
