package dev.residua.sketches;

import dev.residua.api.Factory;
import dev.residua.api.Option;
import dev.residua.api.Plugin;
import dev.residua.api.Sketch;
import java.util.List;

/** Declares the bundled sketches. */
public final class SketchesPlugin implements Plugin {
    private static final Option<Integer> NONZEROS =
            Option.integer("nonzeros", 1, 1024, "Entries in each column of S.").withDefault(8);

    @Override
    public List<Factory<?>> factories() {
        return List.of(
                plain(
                        "gaussian",
                        "Independent normal entries: the reference, at the cost of a dense product.",
                        DenseSketch.GAUSSIAN),
                plain(
                        "rademacher",
                        "Independent signs: as good as gaussian and cheaper to generate.",
                        DenseSketch.RADEMACHER),
                plain(
                        "count-sketch",
                        "One sign in each column: the fastest, but unsafe if a few rows dominate.",
                        new SparseSignSketch(1)),
                new Factory<>(
                        Sketch.SLOT,
                        "sparse-sign",
                        "A few signs in each column: nearly as good as gaussian at a small part of the cost.",
                        List.of(NONZEROS),
                        options -> new SparseSignSketch(options.get(NONZEROS))));
    }

    private static Factory<Sketch> plain(String name, String summary, Sketch sketch) {
        return new Factory<>(Sketch.SLOT, name, summary, List.of(), options -> sketch);
    }
}
