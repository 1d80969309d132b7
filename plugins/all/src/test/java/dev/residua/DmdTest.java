package dev.residua;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Settings;
import dev.residua.api.Solver;
import dev.residua.api.Stop;
import dev.residua.kernels.Elementwise;
import dev.residua.problems.Complex;
import dev.residua.problems.Decomposition;
import dev.residua.problems.DmdProblem;
import dev.residua.problems.Mode;
import dev.residua.problems.Snapshots;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every method of dynamic mode decomposition on systems whose answer is known. */
class DmdTest {
    private static final List<String> METHODS = List.of("auto", "exact", "randomized", "online");
    private static final double[] ANGLES = {0.3, 0.7, 1.9};

    /** Leaves room for the rounding of a few hundred steps of well-conditioned systems. */
    private static final double ROUNDING = 1e-10;

    @ParameterizedTest
    @CsvSource({"300, 40", "40, 300", "6, 50", "60, 61", "500, 8", "7, 9000"})
    void findsRankModesAndFutureOfACleanSystem(int length, int count) {
        double modulus = 1 - 1.0 / Math.max(100, count);
        Matrix all = Waves.of(length, count + 5, length, modulus, ANGLES);
        Matrix seen = all.columnRange(0, count);
        for (String method : METHODS) {
            for (Snapshots snapshots : List.of(Snapshots.ofColumns(seen), Snapshots.ofRows(seen.transposed()))) {
                Result<Decomposition> result = Waves.solve(DmdProblem.of(snapshots), method);
                Decomposition found = result.answer();
                assertEquals(Stop.CONVERGED, result.stop(), method);
                assertEquals(List.of(), result.warnings());
                assertEquals(6, found.modes().size(), method);
                assertEquals(0, Waves.eigenvalueError(found.modes(), modulus, ANGLES), ROUNDING, method);
                assertEquals(0, Waves.relativeError(all.columnRange(count, count + 5), found.forecast(5)), ROUNDING);
                assertEquals(0, Waves.relativeError(seen.columnRange(3, 4), expansion(found, 3)), ROUNDING, method);
                assertArrayEquals(new double[6], found.residuals(), ROUNDING);
            }
        }
    }

    /** Snapshot t from the modes, eigenvalues and amplitudes alone. */
    private static Matrix expansion(Decomposition found, int t) {
        Matrix sum = Matrix.zeros(found.model().length(), 1);
        for (int k = 0; k < found.modes().size(); k++) {
            Mode mode = found.modes().get(k);
            Complex factor = found.amplitudes().get(k);
            for (int step = 0; step < t; step++) {
                factor = factor.times(mode.eigenvalue());
            }
            for (int i = 0; i < sum.rows(); i++) {
                sum.add(
                        i,
                        0,
                        factor.times(new Complex(mode.real()[i], mode.imaginary()[i]))
                                .real());
            }
        }
        return sum;
    }

    @Test
    void describesADampedRotationInClosedForm() {
        Matrix x = Matrix.zeros(2, 30);
        for (int t = 0; t < 30; t++) {
            x.set(0, t, 4 * Math.exp(-0.05 * t) * Math.cos(0.2 * Math.PI * t));
            x.set(1, t, 3 * Math.exp(-0.05 * t) * Math.sin(0.2 * Math.PI * t));
        }
        Decomposition found = Waves.solve(DmdProblem.of(x), "auto").answer();
        Mode mode = found.modes().get(0);
        assertEquals(1, mode.frequency(0.1), ROUNDING);
        assertEquals(-0.5, mode.growthRate(0.1), ROUNDING);
        assertEquals(2 * Math.PI, mode.continuous(0.1).imaginary(), ROUNDING);
        assertArrayEquals(new double[] {0.8, 0}, mode.real(), ROUNDING);
        assertArrayEquals(new double[] {0, -0.6}, mode.imaginary(), ROUNDING);
        assertEquals(2.5, found.amplitudes().get(0).real(), ROUNDING);
        assertEquals(2.5 * Math.sqrt(Math.expm1(-2.9) / Math.expm1(-0.1) / 29), mode.rms(), ROUNDING);
    }

    @ParameterizedTest
    @CsvSource({"400, 100", "50, 400", "6, 400", "7, 400"})
    void automaticRankStopsAtTheNoise(int length, int count) {
        Matrix x = Waves.withNoise(Waves.of(length, count, 1, 1, ANGLES), 1e-3, 1);
        for (String method : METHODS) {
            assertEquals(
                    6, Waves.solve(DmdProblem.of(x), method).answer().modes().size(), method);
        }
    }

    @Test
    void residualsTellModesFromNoise() {
        Matrix x = Waves.withNoise(Waves.of(100, 400, 1, 1, ANGLES), 1e-2, 1);
        double[] residuals =
                Waves.solve(DmdProblem.of(x).withRank(10), "exact").answer().residuals();
        assertArrayEquals(new double[6], Arrays.copyOf(residuals, 6), 1e-2);
        assertArrayEquals(new double[] {1, 1, 1, 1}, Arrays.copyOfRange(residuals, 6, 10), 0.1);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.05, 1})
    void delaysRecoverOneCosinePerRowAndAreSuggested(double pace) {
        double[] angles = Arrays.stream(ANGLES).map(angle -> pace * angle).toArray();
        Matrix all = Matrix.zeros(3, 420);
        for (int i = 0; i < 3; i++) {
            for (int t = 0; t < all.cols(); t++) {
                all.set(i, t, Math.cos(angles[i] * t));
            }
        }
        DmdProblem problem = DmdProblem.of(all.columnRange(0, 400));
        for (String method : METHODS) {
            for (DmdProblem undelayed : List.of(problem, problem.withRank(3), problem.withRank(6))) {
                assertTrue(Waves.solve(undelayed, method).warnings().toString().contains("--delays 8"), method);
            }
            for (int delays : new int[] {2, 8}) {
                Decomposition found =
                        Waves.solve(problem.withDelays(delays), method).answer();
                assertEquals(0, Waves.eigenvalueError(found.modes(), 1, angles), ROUNDING, method);
                assertEquals(0, Waves.relativeError(all.columnRange(400, 420), found.forecast(20)), ROUNDING, method);
                assertEquals(0, Waves.relativeError(all.columnRange(3, 4), expansion(found, 3)), ROUNDING, method);
            }
        }
    }

    @Test
    void forecastsATrendWhoseModesCoincide() {
        Matrix line =
                Matrix.ofRows(IntStream.range(0, 40).mapToDouble(t -> 3 + 2 * t).toArray());
        for (String method : METHODS) {
            assertArrayEquals(
                    new double[] {83, 85, 87},
                    Waves.solve(DmdProblem.of(line).withDelays(2), method)
                            .answer()
                            .forecast(3)
                            .toArray(),
                    1e-8);
        }
    }

    @Test
    void aRankAboveTheDatasAddsNoModes() {
        Matrix x = Waves.of(50, 600, 2, 1, ANGLES);
        for (String method : METHODS) {
            for (int rank : new int[] {11, Integer.MAX_VALUE}) {
                Result<Decomposition> result = Waves.solve(DmdProblem.of(x).withRank(rank), method);
                assertEquals(6, result.answer().modes().size(), method);
                assertEquals(0, result.error(), ROUNDING, method);
                assertTrue(result.warnings().get(0).contains("rank 6"));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-250, 1e250})
    void unitsChangeNothing(double unit) {
        Matrix x = Waves.withNoise(Waves.of(20, 150, 3, 1, ANGLES), 1e-3, 3);
        Matrix scaled = x.copy();
        Elementwise.scale(unit, scaled);
        for (String method : METHODS) {
            Decomposition plain =
                    Waves.solve(DmdProblem.of(x).withHoldOut(9), method).answer();
            Decomposition found =
                    Waves.solve(DmdProblem.of(scaled).withHoldOut(9), method).answer();
            assertEquals(plain.error(), found.error(), ROUNDING, method);
            assertEquals(
                    plain.holdOut().orElseThrow().error(),
                    found.holdOut().orElseThrow().error(),
                    ROUNDING);
            assertEquals(plain.modes().get(0).rms(), found.modes().get(0).rms() / unit, ROUNDING, method);
            assertArrayEquals(plain.residuals(), found.residuals(), ROUNDING, method);
        }
    }

    @Test
    void measuresAHoldOutThatSpansSeveralWindows() {
        Matrix x = Waves.withNoise(Waves.of(3, 14_000, 4, 1, ANGLES), 1e-4, 4);
        Matrix forecast = Waves.solve(
                        DmdProblem.of(x.columnRange(0, 5000)).withDelays(5).withRank(6), "exact")
                .answer()
                .forecast(9000);
        for (Snapshots snapshots : List.of(Snapshots.ofColumns(x), Snapshots.ofRows(x.transposed()))) {
            Decomposition found = Waves.solve(new DmdProblem(snapshots, OptionalInt.of(6), 5, 9000), "exact")
                    .answer();
            Decomposition.HoldOut held = found.holdOut().orElseThrow();
            assertEquals(Waves.relativeError(x.columnRange(5000, 14_000), forecast), held.error(), ROUNDING);
            assertEquals(
                    Waves.relativeError(x.columnRange(13_999, 14_000), forecast.columnRange(8999, 9000)),
                    held.errors()[8999],
                    ROUNDING);
            assertArrayEquals(x.columnRange(13_995, 14_000).transposed().toArray(), found.lastState());
        }
    }

    @ParameterizedTest
    @CsvSource({"12000, 100, 1e-1, gram", "100, 12000, 1e-1, gram", "12000, 100, 1e-6, qr", "100, 12000, 1e-6, qr"})
    void largeInputAgreesWithTheTextbookOnEitherRoute(int length, int count, double weakest, String solver) {
        Matrix x = Elementwise.plus(Waves.of(length, count, 5, 1, ANGLES), weakest, Waves.of(length, count, 6, 1, 1.2));
        DmdProblem problem = DmdProblem.of(Waves.withNoise(x, weakest / 100, 5)).withRank(8);
        Result<Decomposition> result = Waves.solve(problem, "exact");
        assertEquals(solver, result.details().get("solver"));
        assertEquals(
                0,
                Waves.distanceFromTextbook(
                        problem.states(Run.of(0)), result.answer().modes()),
                ROUNDING);
        assertArrayEquals(
                Solver.of(
                                Residua.catalog(),
                                DmdProblem.METHODS,
                                Settings.defaults().withMethod("exact").withThreads(1))
                        .solve(problem)
                        .answer()
                        .residuals(),
                result.answer().residuals());
    }

    @Test
    void autoIteratesOnALargeSquareAndLosesNothing() {
        Matrix x = Waves.withNoise(Waves.of(700, 650, 7, 1, ANGLES), 1e-2, 7);
        List<Mode> exact =
                Waves.solve(DmdProblem.of(x).withRank(6), "exact").answer().modes();
        Result<Decomposition> result = Waves.solve(DmdProblem.of(x), "auto");
        assertEquals("iterative", result.details().get("solver"));
        assertEquals(6, result.answer().modes().size());
        result.answer()
                .eigenvalues()
                .forEach(value -> assertEquals(0, Waves.distance(exact, value.real(), value.imaginary()), ROUNDING));
    }

    @Test
    void handlesTheSmallestAndTheEmptiestInput() {
        for (String method : METHODS) {
            Decomposition doubling = Waves.solve(DmdProblem.of(Matrix.ofRows(new double[] {1, -2})), method)
                    .answer();
            assertArrayEquals(new double[] {4, -8}, doubling.forecast(2).toArray(), ROUNDING);
            Decomposition dying = Waves.solve(DmdProblem.of(Matrix.ofRows(new double[] {1, 0, 0})), method)
                    .answer();
            assertEquals(0, dying.eigenvalues().get(0).modulus());
            InputException zero =
                    assertThrows(InputException.class, () -> Waves.solve(DmdProblem.of(Matrix.zeros(70, 80)), method));
            assertTrue(zero.getMessage().contains("is zero"), zero.getMessage());
        }
        assertThrows(InputException.class, () -> DmdProblem.of(Matrix.zeros(5, 1)));
        assertThrows(
                InputException.class,
                () -> DmdProblem.of(Matrix.zeros(5, 9)).withDelays(4).withHoldOut(5));
    }

    @Test
    void theTubeFlowExampleFindsThePulseAndPredictsTheNextBeat() throws IOException, InterruptedException {
        String output = ExamplesTest.run("TubeFlow");
        for (String frequency : List.of("0.000 Hz", "1.200 Hz", "2.400 Hz", "3.600 Hz")) {
            assertTrue(output.contains(frequency), output);
        }
        // Ten times the noise of one measurement, in a flow of size 1.
        assertEquals(
                2,
                output.lines()
                        .filter(line -> line.contains("largest error"))
                        .filter(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))) < 1e-3)
                        .count(),
                output);
    }
}
