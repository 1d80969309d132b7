package dev.residua.sketches;

import dev.residua.api.Factory;
import dev.residua.api.Option;
import dev.residua.api.Plugin;
import dev.residua.api.Sketch;
import dev.residua.api.Slot;
import java.util.List;

/** Declares the bundled sketches. */
public final class SketchesPlugin implements Plugin {
    private static final Option<Integer> NONZEROS =
            Option.integer("nonzeros", 1, 1024, "Entries in each column of S.").withDefault(8);
    private static final Option<Integer> ROW_NONZEROS = Option.integer(
            "nonzeros",
            1,
            Integer.MAX_VALUE,
            "Entries expected in each row of S; by default the columns, at least 16.");
    private static final Option<Double> SHRINK = Option.real(
                    "shrink", 0, 1, "The share of the probability that is spread evenly over the rows.")
            .withDefault(0.1);

    @Override
    public List<Factory<?>> factories() {
        return List.of(
                plain(
                        Sketch.SLOT,
                        "gaussian",
                        "Independent normal entries: the reference, at the cost of a dense product.",
                        DenseSketch.GAUSSIAN),
                plain(
                        Sketch.SLOT,
                        "rademacher",
                        "Independent signs: as good as gaussian and cheaper to generate.",
                        DenseSketch.RADEMACHER),
                plain(
                        Sketch.SLOT,
                        "orthogonal",
                        "Random orthogonal rows: the least distortion, at the highest cost.",
                        new OrthogonalSketch()),
                plain(
                        Sketch.SLOT,
                        "srht",
                        "Random signs, a fast Hadamard transform and a sample of its rows.",
                        TransformSketch.HADAMARD),
                plain(
                        Sketch.SLOT,
                        "dct",
                        "Random signs, a fast cosine transform and a sample of its rows.",
                        TransformSketch.COSINE),
                plain(
                        Sketch.SLOT,
                        "count-sketch",
                        "One sign in each column: very fast, but unsafe if a few rows dominate.",
                        new SparseSignSketch(1)),
                new Factory<>(
                        Sketch.SLOT,
                        "sparse-sign",
                        "A few signs in each column: nearly as good as gaussian at a small part of the cost.",
                        List.of(NONZEROS),
                        options -> new SparseSignSketch(options.get(NONZEROS))),
                plain(
                        Sketch.SLOT,
                        "uniform",
                        "A uniform sample of the rows: reads nothing else, and misses rare rows that matter.",
                        new UniformSketch()),
                new Factory<>(
                        Sketch.SLOT,
                        "leverage",
                        "A sample of the rows by their approximate leverage scores.",
                        List.of(SHRINK),
                        options -> new LeverageSketch(options.get(SHRINK))),
                new Factory<>(
                        Sketch.SLOT,
                        "less",
                        "Sparse signs placed by leverage: close to gaussian, with little inversion bias.",
                        List.of(ROW_NONZEROS, SHRINK),
                        options -> new LessSketch(options.find(ROW_NONZEROS), options.get(SHRINK))));
    }

    /** A factory with no options. */
    static <T> Factory<T> plain(Slot<T> slot, String name, String summary, T plugin) {
        return new Factory<>(slot, name, summary, List.of(), options -> plugin);
    }
}
