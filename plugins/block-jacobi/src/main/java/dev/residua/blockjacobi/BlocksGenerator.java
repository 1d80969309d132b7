package dev.residua.blockjacobi;

import java.util.Arrays;
import dev.residua.api.Factory;
import dev.residua.api.Generator;
import dev.residua.api.Key;
import java.util.List;
import java.util.Map;
import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Option;
import dev.residua.kernels.RandomFills;
import dev.residua.api.Table;

/** The positive definite system of {@link PlantedBlocks}, with a standard normal right-hand side and the truth. */
record BlocksGenerator(int order, double outside, boolean shuffle) implements Generator {
    private static final Option<Integer> ORDER = Option.integer("order", 1, 50_000_000, "The number of rows and of columns.").withDefault(1000);
    private static final Option<Double> OUTSIDE = Option.real("outside", 0, 1e6, "The factor of the couplings between blocks.").withDefault(0.01);
    private static final Option<Boolean> SHUFFLE = Option.flag("shuffle", "Scatters the rows of each block.");
    static final Factory<Generator> FACTORY = new Factory<>(
            SLOT,
            "blocks",
            "A sparse positive definite a with planted diagonal blocks, a standard normal b, and each row's block.",
            List.of(ORDER, OUTSIDE, SHUFFLE),
            options -> new BlocksGenerator(options.get(ORDER), options.get(OUTSIDE), options.get(SHUFFLE)));

    /** About 15 entries a row, held in the couplings, in growing lists, in their arrays and in the matrix. */
    private static final double BYTES_PER_ROW = 15 * (12 + 32 + 16 + 12);

    @Override
    public List<String> tables() {
        return List.of("a", "b", "blocks");
    }

    @Override
    public Map<String, Table> generate(Key key) {
        Memory.require(BYTES_PER_ROW * order, "generating planted blocks of order " + order);
        PlantedBlocks drawn = PlantedBlocks.draw(order, key.child("couplings"));
        PlantedBlocks planted = shuffle ? drawn.shuffled(key.child("order")) : drawn;
        double[] labels = Arrays.stream(planted.blocks().labels()).asDoubleStream().toArray();
        return Map.of(
                "a", Table.of(planted.system(outside)),
                "b", Table.of(RandomFills.gaussian(key.child("b"), order, 1)),
                "blocks", Table.of(Matrix.ofColumn(labels)));
    }
}
