package dev.residua.formats.generators;

import java.util.Arrays;
import dev.residua.kernels.Elementwise;
import dev.residua.api.Factory;
import dev.residua.api.Generator;
import dev.residua.kernels.Gram;
import java.util.stream.IntStream;
import dev.residua.api.Key;
import java.util.List;
import java.util.Map;
import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Option;
import dev.residua.kernels.Products;
import dev.residua.api.Table;

/** V diag(values) V' with random eigenvectors, exactly symmetric, in O(order^2 rank) operations. */
record SymmetricGenerator(int order, Decay decay, boolean indefinite) implements Generator {
    private static final Option<Integer> ORDER = Shapes.size("order", 200, "The number of rows and of columns.");
    private static final Option<Boolean> INDEFINITE = Option.flag("indefinite", "Makes every second eigenvalue negative.");
    static final Factory<Generator> FACTORY = new Factory<>(
            SLOT,
            "symmetric",
            "A dense symmetric matrix a with chosen eigenvalues, which values lists in descending order.",
            Decay.after(ORDER, INDEFINITE),
            options -> new SymmetricGenerator(options.get(ORDER), Decay.of(options, options.get(ORDER)), options.get(INDEFINITE)));

    @Override
    public List<String> tables() {
        return List.of("a", "values");
    }

    @Override
    public Map<String, Table> generate(Key key) {
        int rank = decay.rank();
        Memory.require(8 * ((double) order * order + (2.0 * order + 5.0 * rank) * rank), "generating a symmetric matrix of order " + order);
        double[] values = decay.values(order);
        for (int k = 1; indefinite && k < rank; k += 2) {
            values[k] = -values[k];
        }
        Matrix vectors = Shapes.orthonormal(order, rank, key);
        Matrix scaled = vectors.copy();
        Elementwise.scaleColumns(Arrays.copyOf(values, rank), scaled);
        Matrix a = Products.timesTranspose(scaled, vectors);
        Gram.mirror(a);
        Arrays.sort(values);
        double[] descending = IntStream.range(0, order).mapToDouble(k -> values[order - 1 - k]).toArray();
        return Map.of("a", Table.of(a), "values", Table.of(Matrix.ofColumn(descending)));
    }
}
