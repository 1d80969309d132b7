package dev.residua.formats.generators;

import java.util.Arrays;
import dev.residua.kernels.Elementwise;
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
import java.util.Optional;
import dev.residua.api.Options;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.api.Table;

/**
 * U S V' with random singular vectors, in O(rows cols rank) operations. Rounding blurs singular values below 1e-16.
 *
 * @param coherence the leverage of as many rows as the rank; the other rows share the rest
 */
record DenseGenerator(int rows, int cols, Decay decay, Optional<Double> coherence) implements Generator {
    static final Option<Double> COHERENCE = Option.real(
            "coherence", 0, 1, "The leverage of as many rows as the rank; by default no row stands out.");
    static final Factory<Generator> FACTORY = new Factory<>(
            SLOT,
            "dense",
            "A dense matrix a with chosen singular values s.",
            Decay.after(Shapes.ROWS, Shapes.COLS, COHERENCE),
            DenseGenerator::of);

    /** A matrix with its singular vectors, in columns. */
    record Drawn(Matrix a, Matrix left, Matrix right) {}

    DenseGenerator {
        int rank = decay.rank();
        if (coherence.isPresent() && rows < 2L * rank) {
            throw new InputException("coherence needs at least twice as many rows as the rank, " + rank + ", not " + rows);
        }
        if (coherence.isPresent() && coherence.get() < (double) rank / rows) {
            throw new InputException("coherence must be at least the mean leverage, rank / rows = " + (double) rank / rows + ", not " + coherence.get());
        }
    }

    static DenseGenerator of(Options options) {
        int rows = options.get(Shapes.ROWS);
        int cols = options.get(Shapes.COLS);
        return new DenseGenerator(rows, cols, Decay.of(options, Math.min(rows, cols)), options.find(COHERENCE));
    }

    @Override
    public List<String> tables() {
        return List.of("a", "s");
    }

    @Override
    public Map<String, Table> generate(Key key) {
        return Map.of("a", Table.of(draw(key).a()), "s", Table.of(Matrix.ofColumn(decay.values(Math.min(rows, cols)))));
    }

    Drawn draw(Key key) {
        double rank = decay.rank();
        Memory.require(8 * ((double) rows * cols + (rows + 2.0 * cols + 5 * rank) * rank), "generating a dense " + rows + " x " + cols + " matrix");
        Matrix left = coherence.map(leverage -> coherent(leverage, key.child("left"))).orElseGet(() -> Shapes.orthonormal(rows, decay.rank(), key.child("left")));
        Matrix right = Shapes.orthonormal(cols, decay.rank(), key.child("right"));
        Matrix scaled = right.copy();
        Elementwise.scaleColumns(decay.values(decay.rank()), scaled);
        return new Drawn(Products.timesTranspose(left, scaled), left, right);
    }

    /** Each column has a row of its own, and is otherwise a random vector on the rows that no column owns. */
    private Matrix coherent(double leverage, Key key) {
        int rank = decay.rank();
        Key places = key.child("rows");
        int[] heavy = IntStream.range(0, rank).map(k -> Shapes.inBand(rows, rank, k, places)).toArray();
        Matrix vectors = RandomFills.gaussian(key.child("entries"), rows, rank);
        Arrays.stream(heavy).forEach(row -> vectors.rowRange(row, row + 1).fill(0));
        Orthonormal.make(vectors, key.child("replacements"));
        Elementwise.scale(Math.sqrt(1 - leverage), vectors);
        for (int k = 0; k < rank; k++) {
            vectors.set(heavy[k], k, Math.sqrt(leverage));
        }
        return vectors;
    }
}
