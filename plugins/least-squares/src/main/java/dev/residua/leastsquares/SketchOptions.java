package dev.residua.leastsquares;

import java.util.List;
import dev.residua.api.Option;
import dev.residua.api.Options;
import dev.residua.api.Sketch;
import java.util.stream.Stream;

/** The options that choose a sketch and its size, with one plugin's defaults. */
record SketchOptions(Option<Sketch> sketch, Option<Double> factor) {
    static final Option<Integer> SIZE = Option.integer(
            "size", 1, Integer.MAX_VALUE, "The rows of the sketch, in place of the method's own choice.");
    static final Option<Sketch> GAUGE =
            Option.plugin("gauge", Sketch.SLOT, "sparse-sign", "The sketch that serves only to measure the error.");

    SketchOptions(String name, int factor) {
        this(named(name), Option.real("factor", 1, 1e6, "The rows of the sketch, as a multiple of the columns.").withDefault(factor));
    }

    static Option<Sketch> named(String defaultName) {
        return Option.plugin("sketch", Sketch.SLOT, defaultName, "The random embedding of the rows.");
    }

    List<Option<?>> and(Option<?>... others) {
        return Stream.concat(Stream.<Option<?>>of(sketch, factor, SIZE), Stream.of(others)).toList();
    }

    Sketching read(Options options) {
        return new Sketching(options.get(sketch), options.get(factor), options.find(SIZE));
    }
}
