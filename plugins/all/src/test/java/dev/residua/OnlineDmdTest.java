package dev.residua;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.dmd.OnlineDmd;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Lapack;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.problems.DmdProblem;
import dev.residua.problems.Mode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The feedback update on two rotations hidden under 196 decaying modes, and on streams that misbehave. */
class OnlineDmdTest {
    private static final int LENGTH = 200;
    private static final int STEPS = 1000;

    /** The snapshots, and the true mode space and angles at the end. */
    private record Trajectory(Matrix snapshots, Matrix space, double[] angles) {}

    /** With drift, the angles grow by a fifth and the mode space turns by a thousandth of a radian a step. */
    private static Trajectory trajectory(long seed, double noise, boolean drift) {
        Key key = Key.of(seed);
        Matrix basis = RandomFills.gaussian(key, LENGTH, LENGTH);
        Orthonormal.make(basis, key);
        double[] start = RandomFills.gaussian(key.child("start"), 1, LENGTH).toArray();
        Matrix coordinates = Matrix.zeros(LENGTH, STEPS + 1);
        double[] angles = {0.3, 0.7};
        double[] phases = {Math.PI / 4, Math.PI / 4};
        for (int t = 0; t <= STEPS; t++) {
            for (int i = 4; i < LENGTH; i++) {
                coordinates.set(i, t, start[i] * Math.pow(0.9 - 0.8 * (i - 4) / 195, t));
            }
            for (int i = 0; i < 4; i++) {
                double value = Math.sqrt(2) * (i % 2 == 0 ? Math.cos(phases[i / 2]) : Math.sin(phases[i / 2]));
                coordinates.add(i, t, value * (drift ? Math.cos(1e-3 * t) : 1));
                coordinates.add(i + 4, t, value * (drift ? Math.sin(1e-3 * t) : 0));
            }
            for (int k = 0; k < 2; k++) {
                phases[k] = (phases[k] + angles[k] * (drift ? 1 + 0.2 * t / STEPS : 1)) % (2 * Math.PI);
            }
        }
        Matrix space = basis.columnRange(0, 4).copy();
        if (drift) {
            Elementwise.combine(Math.sin(1e-3 * STEPS), basis.columnRange(4, 8), Math.cos(1e-3 * STEPS), space);
            Arrays.setAll(angles, k -> 1.2 * angles[k]);
        }
        return new Trajectory(Waves.withNoise(Products.times(basis, coordinates), noise, seed), space, angles);
    }

    private static OnlineDmd fed(OnlineDmd online, Matrix snapshots) {
        Arrays.stream(snapshots.transposed().toRows()).forEach(online::update);
        return online;
    }

    private static double sine(Matrix space, Matrix basis) {
        Matrix outside = basis.copy();
        Products.add(-1, space, Products.transposeTimes(space, basis), outside);
        return Lapack.svd(outside).values().get(0, 0);
    }

    /** Noise and drift leave the errors of batch DMD under the same weights: the limits are twice those. */
    @ParameterizedTest
    @CsvSource({"0, false, 1e-13, 1e-13", "1e-3, false, 1.6e-4, 4e-3", "0, true, 6e-3, 4e-2"})
    void endsLevelWithEquallyWeightedBatchDmd(double noise, boolean drift, double valueLimit, double sineLimit) {
        double worstValue = 0;
        double worstSine = 0;
        for (int seed = 0; seed < 5; seed++) {
            Trajectory truth = trajectory(seed, noise, drift);
            OnlineDmd online = fed(OnlineDmd.ofRank(4), truth.snapshots().columnRange(0, STEPS));
            Matrix last = truth.snapshots().columnRange(STEPS, STEPS + 1);
            double error = Waves.relativeError(last, online.forecast(1));
            assertEquals(error, online.update(last.toArray()), 1e-13);
            assertEquals(0, error, sineLimit + 10 * noise);
            worstValue = Math.max(worstValue, Waves.eigenvalueError(online.modes(), 1, truth.angles()));
            worstSine = Math.max(worstSine, sine(truth.space(), online.model().basis()));
        }
        System.out.printf(Locale.ROOT, "noise %.0e, drift %s: %.1e / %.1e%n", noise, drift, worstValue, worstSine);
        assertEquals(0, worstValue, valueLimit);
        assertEquals(0, worstSine, sineLimit);
    }

    @Test
    void followsDriftThatBatchDmdCannot() {
        DmdProblem problem =
                DmdProblem.of(trajectory(0, 0, true).snapshots()).withRank(4).withHoldOut(5);
        double online =
                Waves.solve(problem, "online").answer().holdOut().orElseThrow().error();
        double batch =
                Waves.solve(problem, "exact").answer().holdOut().orElseThrow().error();
        assertTrue(online < batch / 10, online + " against " + batch);
    }

    @Test
    void spuriousModesComeLastAndAreWeak() {
        List<Mode> modes =
                fed(OnlineDmd.ofRank(8), trajectory(1, 1e-3, false).snapshots()).modes();
        assertArrayEquals(
                new double[] {1, 1, 1, 1, 0, 0, 0, 0},
                modes.stream().mapToDouble(Mode::rms).toArray(),
                1e-2);
    }

    @Test
    void learnsFinelySampledRotationsAfterARestAndAConstantStart() {
        OnlineDmd online = fed(OnlineDmd.ofRank(4), Matrix.zeros(30, 100));
        assertThrows(InputException.class, online::modes);
        fed(online, Waves.of(30, 50, 1, 1, 0));
        fed(online, Waves.of(30, 3000, 2, 1, 0.02, 0.05));
        assertEquals(0, Waves.eigenvalueError(online.modes(), 1, 0.02, 0.05), 1e-10);
    }

    @Test
    void recoversFromASignalThatDecaysToNothing() {
        OnlineDmd online = fed(OnlineDmd.ofRank(2), Waves.of(10, 40_000, 1, 0.9, 0.5));
        Matrix next = Waves.of(10, 1001, 2, 1, 0.8);
        fed(online, next.columnRange(0, 1000));
        assertEquals(0, Waves.relativeError(next.columnRange(1000, 1001), online.forecast(1)), 1e-10);
    }

    @Test
    void staysOrthonormalOverALongNoisyStream() {
        Matrix basis = fed(OnlineDmd.ofRank(6), Waves.withNoise(Waves.of(12, 20_000, 1, 1, 0.3, 0.7), 0.1, 1))
                .model()
                .basis();
        assertEquals(0, Waves.relativeError(Matrix.identity(6), Products.transposeTimes(basis, basis)), 1e-13);
    }

    @Test
    void aRefusedSnapshotChangesNothing() {
        OnlineDmd online = fed(OnlineDmd.ofRank(2), Waves.of(2, 30, 1, 1, 0.5));
        double[] before = online.forecast(2).toArray();
        assertThrows(InputException.class, () -> online.update(new double[3]));
        InputException refusal = assertThrows(InputException.class, () -> online.update(new double[] {0, Double.NaN}));
        assertTrue(refusal.getMessage().contains("row 31, column 2"), refusal.getMessage());
        assertArrayEquals(before, online.forecast(2).toArray());
    }
}
