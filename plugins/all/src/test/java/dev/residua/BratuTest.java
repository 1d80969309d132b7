package dev.residua;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.InputException;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.linearsystems.DefectCorrection;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Defect correction on -u'' = lambda exp(u) with u(0) = u(1) = 0, whose solution has a closed form. */
class BratuTest {
    private static final int POINTS = 99;
    private static final double SPACING = 1.0 / (POINTS + 1);

    /** The approximate inverse is that of the linear part alone, by its Green's function. */
    private static DefectCorrection.Problem bratu(double lambda) {
        return new DefectCorrection.Problem(
                u -> IntStream.range(0, POINTS)
                        .mapToDouble(i -> (2 * u[i] - (i > 0 ? u[i - 1] : 0) - (i + 1 < POINTS ? u[i + 1] : 0))
                                        / (SPACING * SPACING)
                                - lambda * Math.exp(u[i]))
                        .toArray(),
                new double[POINTS],
                (u, defect) -> IntStream.range(0, POINTS)
                        .mapToDouble(i -> IntStream.range(0, POINTS)
                                .mapToDouble(j -> (Math.min(i, j) + 1)
                                        * (POINTS - Math.max(i, j))
                                        * Math.pow(SPACING, 3)
                                        * defect[j])
                                .sum())
                        .toArray(),
                new double[POINTS]);
    }

    /** u(1/2) = 2 log cosh(theta / 4), where theta = sqrt(2 lambda) cosh(theta / 4). */
    private static double peak(double lambda) {
        double theta = 0;
        for (int step = 0; step < 500; step++) {
            theta = Math.sqrt(2 * lambda) * Math.cosh(theta / 4);
        }
        return 2 * Math.log(Math.cosh(theta / 4));
    }

    @Test
    void bothFormsReachTheExactSolutionAndAndersonIsQuicker() {
        Result<double[]> damped = DefectCorrection.damped(0.8).solve(bratu(3), Run.of(0));
        Result<double[]> mixed = DefectCorrection.anderson(5).solve(bratu(3), Run.of(0));
        // The difference scheme is of second order.
        assertEquals(peak(3), damped.answer()[POINTS / 2], 2 * SPACING * SPACING);
        assertEquals(peak(3), mixed.answer()[POINTS / 2], 2 * SPACING * SPACING);
        assertTrue(3 * mixed.iterations() < damped.iterations());
    }

    @Test
    void pastTheFoldThereIsNoSolutionAndNoneIsClaimed() {
        for (DefectCorrection method : List.of(DefectCorrection.damped(1), DefectCorrection.anderson(5))) {
            Result<double[]> result = method.solve(bratu(4), Run.of(0));
            assertFalse(result.stop().isSuccess());
            assertTrue(Arrays.stream(result.bestEffort()).allMatch(Double::isFinite));
        }
    }

    @Test
    void refusesMismatchedLengths() {
        var problem =
                new DefectCorrection.Problem(u -> u, new double[] {1}, (u, defect) -> new double[2], new double[1]);
        assertThrows(InputException.class, () -> DefectCorrection.damped(1).solve(problem, Run.of(0)));
        assertThrows(InputException.class, () -> DefectCorrection.damped(0));
    }

    @Test
    void theExampleCompilesAndPrintsThePeak() throws IOException, InterruptedException {

        String output = ExamplesTest.run("Bratu");
        assertEquals(peak(3), Double.parseDouble(output.substring(output.lastIndexOf('=') + 1)), 2 * SPACING * SPACING);
    }
}
