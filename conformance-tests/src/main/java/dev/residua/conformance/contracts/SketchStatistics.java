package dev.residua.conformance.contracts;

import static dev.residua.conformance.Expect.require;
import static dev.residua.conformance.Expect.skip;

import dev.residua.api.Matrix;
import dev.residua.api.RowSource;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.conformance.Mean;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** The distribution of a sketch, tested on fixed keys. */
final class SketchStatistics {
    private static final int ENTRY_DRAWS = 2000;
    private static final int SCALE_DRAWS = 500;
    private static final int EMBEDDING_DRAWS = 60;
    private static final double CLAIMED_FAILURE_RATE = 0.01;
    private static final double CLAIMED_DISTORTION = 0.5;
    private static final int LARGEST_TESTED_SIZE = 200_000;

    private SketchStatistics() {}

    static void requireIsotropy(Sketch sketch) {
        requireEachEntry(sketch);
        requireScale(sketch);
    }

    /** Rows of different lengths, so that a sampler's weights matter, but none so short that it is seldom drawn. */
    private static Matrix unevenRows(int rows, int cols) {
        Matrix signs = Dense.gaussian(rows, cols, 7);
        return Dense.of(rows, cols, (i, j) -> Math.copySign(1 + i % 3 / 2.0, signs.get(i, j)));
    }

    /** Every entry of S'S for a small S, whose size is no power of two and does not divide the rows. */
    private static void requireEachEntry(Sketch sketch) {
        int rows = 21;
        int size = 12;
        RowSource data = RowSource.of(unevenRows(rows, 4), Dense.gaussian(rows, 3, 8));
        Mean[] means = Stream.generate(Mean::new).limit((long) rows * rows).toArray(Mean[]::new);
        for (int draw = 0; draw < ENTRY_DRAWS; draw++) {
            double[][] s = Dense.columns(SketchContract.entries(sketch.draw(data, size, Run.of(draw)), data, size));
            for (int k = 0; k < means.length; k++) {
                means[k].add(Dense.dot(s[k / rows], s[k % rows]));
            }
        }
        for (int k = 0; k < means.length; k++) {
            means[k].requireNear(
                    k / rows == k % rows ? 1 : 0,
                    SketchContract.ROUNDING,
                    "entry (" + k / rows + ", " + k % rows + ") of S'S");
        }
    }

    /** Pools many entries of a larger S, which shows a scale that is wrong by 1%. */
    private static void requireScale(Sketch sketch) {
        int rows = 150;
        int cols = 4;
        int width = 24;
        RowSource data = RowSource.of(unevenRows(rows, cols), Dense.gaussian(rows, width - cols, 8));
        // The first vector is constant: it adds up any small bias that all of S's entries share.
        Matrix unit = basis(rows, width);
        Mean all = new Mean();
        Mean constant = new Mean();
        for (int draw = 0; draw < SCALE_DRAWS; draw++) {
            Matrix image = SketchContract.times(sketch.draw(data, 40, Run.of(draw)), unit, cols);
            all.add(Math.pow(Dense.norm(image), 2) / width);
            constant.add(Math.pow(Dense.norm(image.columnRange(0, 1)), 2));
        }
        all.requireNear(1, SketchContract.ROUNDING, "|S x|^2 for unit vectors x");
        constant.requireNear(1, SketchContract.ROUNDING, "|S x|^2 for the constant unit vector");
    }

    /** An incoherent orthonormal basis that starts with the constant vector. */
    private static Matrix basis(int rows, int cols) {
        Matrix spanning = Dense.gaussian(rows, cols, 9);
        spanning.columnRange(0, 1).fill(1);
        return Dense.orthonormal(spanning);
    }

    static void requireEmbedding(Sketch sketch, boolean coherent) {
        // Neighbouring rows defeat some transforms, and evenly spaced ones others.
        List<Matrix> bases = coherent
                ? List.of(
                        Dense.of(500, 2, (i, j) -> i == j ? 1 : 0),
                        Dense.of(700, 8, (i, j) -> i == j ? 1 : 0),
                        Dense.of(512, 4, (i, j) -> i == 64 * j ? 1 : 0))
                : List.of(basis(500, 2), basis(700, 8));
        boolean tested = false;
        for (Matrix basis : bases) {
            OptionalInt size = sketch.embeddingSize(basis.rows(), basis.cols(), coherent);
            if (size.isPresent() && size.getAsInt() <= LARGEST_TESTED_SIZE) {
                requireEmbedding(sketch, basis, size.getAsInt());
                tested = true;
            }
        }
        if (!tested) {
            throw skip("it claims no size, or none up to " + LARGEST_TESTED_SIZE);
        }
    }

    private static void requireEmbedding(Sketch sketch, Matrix basis, int size) {
        int misses = 0;
        for (int draw = 0; draw < EMBEDDING_DRAWS; draw++) {
            JacobiSvd svd = JacobiSvd.of(sketch.apply(RowSource.of(basis.copy()), size, Run.of(draw)));
            boolean kept = svd.smallest() >= 1 - CLAIMED_DISTORTION && svd.largest() <= 1 + CLAIMED_DISTORTION;
            misses += kept ? 0 : 1;
        }
        require(
                misses <= Binomial.mostMisses(EMBEDDING_DRAWS, CLAIMED_FAILURE_RATE),
                "at the claimed size %d for %s, %d of %d draws changed a length by more than half",
                size,
                basis.shape(),
                misses,
                EMBEDDING_DRAWS);
    }
}
