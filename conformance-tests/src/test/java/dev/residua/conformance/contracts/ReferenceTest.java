package dev.residua.conformance.contracts;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Matrix;
import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The kit's own truth, against values known in closed form. */
class ReferenceTest {
    @Test
    void findsPlantedSingularValues() {
        double[] planted = {1e-12, 1e-8, 1e-4, 0.5, 1};
        Matrix right = Dense.orthonormal(Dense.gaussian(5, 5, 2));
        Matrix a = Dense.times(
                Dense.orthonormal(Dense.gaussian(80, 5, 1)), Dense.of(5, 5, (i, j) -> planted[i] * right.get(j, i)));
        assertArrayEquals(
                planted, Arrays.stream(JacobiSvd.of(a).values()).sorted().toArray(), 20 * Math.ulp(1.0));
    }

    @Test
    void solvesAWeightedRidgeProblemWithAnInterceptAsByHand() {
        // The normal equations are [4 + 2, 2; 2, 4] [x; c] = [14; 16].
        Regression problem = new Regression(
                Matrix.ofColumn(-1, 1), Matrix.ofColumn(1, 5), Optional.of(Matrix.ofColumn(1, 3)), 2, true);
        assertArrayEquals(
                new double[] {1.2, 3.4}, new Reference(problem).solution().toArray(), 1e-14);
    }

    @Test
    void picksTheAnswerOfLeastNorm() {
        Reference reference = new Reference(Regression.of(Matrix.ofRows(new double[] {3, 4}), Matrix.ofColumn(25)));
        assertArrayEquals(new double[] {3, 4}, reference.solution().toArray(), 1e-14);
        assertEquals(1, reference.rank());
    }

    /** The exact value is min(phi, the least singular value of [A, phi (I - r r' / r'r)]): Walden, Karlson and Sun. */
    @Test
    void estimatesTheBackwardErrorWithinItsBound() {
        for (int seed = 1; seed <= 20; seed++) {
            Regression problem = Regression.planted(Regression.design(12, 3, Math.pow(10, seed % 4), seed), 1, 0.3);
            Reference reference = new Reference(problem);
            Matrix x = Dense.plus(reference.solution(), Math.pow(10, -(seed % 7)), Dense.gaussian(3, 1, seed));
            Matrix r = Dense.plus(problem.b(), -1, Dense.times(problem.a(), x));
            double norm = Dense.norm(problem.a());
            double length = Dense.norm(r);
            double phi = length / Math.hypot(Dense.norm(problem.b()) / norm, Dense.norm(x));
            Matrix stacked = Dense.of(
                    15,
                    12,
                    (j, i) -> j < 3
                            ? problem.a().get(i, j)
                            : phi * ((i == j - 3 ? 1 : 0) - r.get(i, 0) * r.get(j - 3, 0) / (length * length)));
            double ratio = Math.min(phi, JacobiSvd.of(stacked).smallest()) / norm / reference.backwardError(x);
            assertTrue(ratio >= 1 - 1e-4 && ratio <= Math.sqrt(2), "exact over estimate: " + ratio);
        }
    }

    @Test
    void countsMissesAsTheBinomialTailDoes() {
        // Of 30 fair coins, 29 or more agree 31 times in 2^30 (2.9e-8), and 28 or more 466 times (4.3e-7).
        assertEquals(28, Binomial.mostMisses(30, 0.5));
    }
}
