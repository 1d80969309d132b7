package dev.residua.formats.generators;

import java.util.Arrays;
import dev.residua.api.Factory;
import dev.residua.api.Generator;
import dev.residua.api.InputException;
import java.util.stream.IntStream;
import dev.residua.api.Key;
import java.util.List;
import java.util.Map;
import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Option;
import dev.residua.api.Parallel;
import dev.residua.kernels.RandomFills;
import dev.residua.api.SparseMatrix;
import dev.residua.api.Table;

/** A sparse matrix whose rows each have one standard normal entry in each of several bands of columns. */
record SparseGenerator(int rows, int cols, int nonzeros, double scaling) implements Generator {
    private static final Option<Integer> NONZEROS = Shapes.size("nonzeros", 5, "The entries in each row.");
    private static final Option<Double> SCALING = Option.real(
                    "scaling", 1, 1e100, "The scale of the first column over that of the last.")
            .withDefault(1);
    static final Factory<Generator> FACTORY = new Factory<>(
            SLOT,
            "sparse",
            "A random sparse matrix a, and a standard normal b.",
            List.of(Shapes.ROWS, Shapes.COLS, NONZEROS, SCALING),
            options -> new SparseGenerator(options.get(Shapes.ROWS), options.get(Shapes.COLS), options.get(NONZEROS), options.get(SCALING)));

    SparseGenerator {
        if (nonzeros > cols) {
            throw new InputException("nonzeros must be at most the " + cols + " columns, not " + nonzeros);
        }
        Shapes.entries((double) rows * nonzeros, "rows times nonzeros");
    }

    @Override
    public List<String> tables() {
        return List.of("a", "b");
    }

    @Override
    public Map<String, Table> generate(Key key) {
        Memory.require(12.0 * rows * (nonzeros + 1.0) + 8.0 * cols, "generating a sparse " + rows + " x " + cols + " matrix");
        double[] values = new double[rows * nonzeros];
        RandomFills.gaussian(key.child("values"), 0, Matrix.wrap(rows, nonzeros, values));
        double[] scales = new double[cols];
        Arrays.setAll(scales, j -> StrictMath.pow(scaling, -j / Math.max(1.0, cols - 1)));
        int[] columns = new int[values.length];
        Key places = key.child("columns");
        Parallel.forRanges(rows, 30L * nonzeros, (from, to) -> {
            for (int i = from; i < to; i++) {
                Key row = places.child(i);
                for (int band = 0, at = i * nonzeros; band < nonzeros; band++, at++) {
                    columns[at] = Shapes.inBand(cols, nonzeros, band, row);
                    values[at] *= scales[columns[at]];
                }
            }
        });
        int[] starts = IntStream.rangeClosed(0, rows).map(i -> i * nonzeros).toArray();
        return Map.of(
                "a", Table.of(SparseMatrix.wrap(rows, cols, starts, columns, values)),
                "b", Table.of(RandomFills.gaussian(key.child("b"), rows, 1)));
    }
}
