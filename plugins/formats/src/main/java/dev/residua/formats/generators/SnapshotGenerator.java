package dev.residua.formats.generators;

import dev.residua.kernels.Elementwise;
import dev.residua.api.Factory;
import dev.residua.api.Generator;
import dev.residua.api.InputException;
import dev.residua.api.Key;
import java.util.List;
import java.util.Map;
import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Option;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.api.Table;

/**
 * Snapshots of a linear system: damped rotations in orthogonal random planes, each from a random phase and an amplitude
 * of 1, and one plain decay if the rank is odd. The eigenvalues depend on the options alone.
 *
 * @param drift the share by which each frequency has grown at the last step
 */
record SnapshotGenerator(int states, int snapshots, int rank, double damping, double noise, double drift) implements Generator {
    private static final Option<Integer> STATES = Shapes.size("states", 100, "The length of a snapshot.");
    private static final Option<Integer> SNAPSHOTS = Shapes.size("snapshots", 200, "The number of snapshots.");
    private static final Option<Integer> RANK = Shapes.size("rank", 6, "The number of eigenvalues.");
    private static final Option<Double> DAMPING = Option.real(
                    "damping", 0, 1, "The share of its amplitude that the most damped mode loses in a step.")
            .withDefault(0.01);
    private static final Option<Double> NOISE = Option.real(
                    "noise", 0, 1e100, "The deviation of the measurement noise, over the root mean square of the entries.")
            .withDefault(0);
    private static final Option<Double> DRIFT = Option.real(
                    "drift", -1, 1, "The share by which the frequencies grow, steadily, from the first step to the last.")
            .withDefault(0);
    static final Factory<Generator> FACTORY = new Factory<>(
            SLOT,
            "snapshots",
            "Snapshots x of a linear system, a column each, with the clean ones and the last step's eigenvalues.",
            List.of(STATES, SNAPSHOTS, RANK, DAMPING, NOISE, DRIFT),
            options -> new SnapshotGenerator(options.get(STATES), options.get(SNAPSHOTS), options.get(RANK), options.get(DAMPING), options.get(NOISE), options.get(DRIFT)));

    SnapshotGenerator {
        if (rank > states) {
            throw new InputException("rank must be at most the " + states + " states, not " + rank);
        }
    }

    @Override
    public List<String> tables() {
        return List.of("x", "clean", "eigenvalues");
    }

    @Override
    public Map<String, Table> generate(Key key) {
        Memory.require(8 * (2.0 * states * snapshots + ((double) states + snapshots + 5.0 * rank) * rank), "generating " + snapshots + " snapshots of " + states + " states");
        Matrix coordinates = Matrix.zeros(rank, snapshots);
        Matrix eigenvalues = Matrix.zeros(rank, 2);
        int modes = (rank + 1) / 2;
        for (int mode = 0; mode < modes; mode++) {
            int width = Math.min(2, rank - 2 * mode);
            // At most a quarter turn, so that a doubled frequency is still not aliased.
            double angle = width == 1 ? 0 : Math.PI / 2 * (mode + 1) / (modes + 1);
            double phase = width == 1 ? 0 : 2 * Math.PI * key.child("phases").uniform(mode);
            double modulus = 1 - damping * (mode + 1) / modes;
            evolve(modulus, angle, phase, coordinates.rowRange(2 * mode, 2 * mode + width));
            double last = angle(angle, Math.max(0, snapshots - 2));
            for (int k = 0; k < width; k++) {
                eigenvalues.set(2 * mode + k, 0, modulus * StrictMath.cos(last));
                eigenvalues.set(2 * mode + k, 1, (1 - 2 * k) * modulus * StrictMath.sin(last));
            }
        }
        Matrix clean = Products.times(Shapes.orthonormal(states, rank, key.child("modes")), coordinates);
        Matrix x = RandomFills.gaussian(key.child("noise"), states, snapshots);
        Elementwise.combine(1, clean, noise * Elementwise.norm(clean) / Math.sqrt((double) states * snapshots), x);
        return Map.of("x", Table.of(x), "clean", Table.of(clean), "eigenvalues", new Table(eigenvalues, List.of("real", "imaginary"), List.of()));
    }

    /** The turn from one snapshot to the next. */
    private double angle(double first, int step) {
        return first * (1 + drift * step / Math.max(1, snapshots - 2));
    }

    private void evolve(double modulus, double angle, double firstPhase, Matrix plane) {
        double amplitude = 1;
        double phase = firstPhase;
        for (int step = 0; step < snapshots; step++) {
            plane.set(0, step, amplitude * StrictMath.cos(phase));
            if (plane.rows() > 1) {
                plane.set(1, step, amplitude * StrictMath.sin(phase));
            }
            amplitude *= modulus;
            phase = (phase + angle(angle, step)) % (2 * Math.PI);
        }
    }
}
