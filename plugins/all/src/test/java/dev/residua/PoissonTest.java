package dev.residua;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Settings;
import dev.residua.kernels.Vectors;
import dev.residua.problems.Domain;
import dev.residua.problems.PdeProblem;
import dev.residua.problems.PointValues;
import dev.residua.problems.Poisson;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Walk on spheres against u = sin(2 S / sqrt(d)) + |x|^2 / d. */
class PoissonTest {
    private static double wave(double[] x) {
        return Math.sin(2 * Equations.sum(x, 0) / Math.sqrt(x.length));
    }

    private static double solution(double[] x) {
        return wave(x) + Vectors.dot(x, x) / x.length;
    }

    private static PointValues solve(Domain domain, Settings settings) {
        Matrix point = Matrix.zeros(1, domain.dimension());
        point.fill(0.4);
        Poisson equation = Poisson.of(domain, x -> 4 * wave(x) - 2, PoissonTest::solution);
        PointValues answer = Residua.pde(PdeProblem.of(equation, point).withSamples(20_000), settings)
                .answer();
        assertEquals(solution(point.toArray()), answer.values()[0], 4 * answer.standardErrors()[0]);
        assertFalse(answer.unbiased());
        return answer;
    }

    @ParameterizedTest
    @CsvSource({"2, 20, 100", "3, 40, 100", "10, 100, 5"})
    void aSurrogateCutsTheVariance(int dimension, int features, double gain) {
        Domain cube = Domain.box(dimension, 0, 1);
        PointValues plain = solve(cube, Settings.defaults().withMethod("simulation"));
        PointValues corrected = solve(
                cube, Settings.defaults().with("surrogate", "random-features").with("surrogate.features", features));
        assertTrue(Math.pow(plain.standardErrors()[0] / corrected.standardErrors()[0], 2) >= gain);
    }

    @Test
    void takesBallsIntervalsAndDistanceFunctions() {
        Domain ring = Domain.of(2, x -> Math.min(Math.hypot(x[0], x[1]) - 0.25, 1 - Math.hypot(x[0], x[1])));
        for (Domain domain : List.of(Domain.ball(5, 1), Domain.box(1, -1, 2), ring)) {
            solve(domain, Settings.defaults().withMethod("simulation"));
            solve(domain, Settings.defaults().with("surrogate.steps", 5));
        }
    }

    @Test
    void refusesAPointOutside() {
        Poisson equation = Poisson.of(Domain.ball(2, 1), x -> 0, x -> 1);
        String message = assertThrows(
                        InputException.class, () -> Residua.pde(equation, Matrix.wrap(2, 2, new double[] {0, 0, 1, 1})))
                .getMessage();
        assertTrue(message.contains("point 2 lies outside"), message);
    }
}
