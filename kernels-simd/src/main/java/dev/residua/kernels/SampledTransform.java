package dev.residua.kernels;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.RowBlock;
import java.io.Serializable;
import java.util.Arrays;

/**
 * Multiplies by chosen rows of a fast orthogonal transform, whose order is a power of two, after random signs.
 *
 * <p>The first rounds of such a transform mix only the rows of aligned chunks, of any power-of-two length. Each chunk
 * is transformed alone and then added to the wanted outputs, so the rows may come in any blocks. With chunks about as
 * long as the output, that costs O(log size) operations for each entry, zeros included, and a thread's working memory is
 * one chunk of one strip of columns. A block shorter than the output still costs one update of the whole output.
 */
public abstract sealed class SampledTransform implements Serializable permits SampledHadamard, SampledCosine {
    /** Long enough for the vector loops, short enough for a chunk to stay in cache. */
    private static final int STRIP = 64;

    private static final int SHORTEST_CHUNK = 256;
    private static final int LONGEST_CHUNK = 1 << 22;
    private static final int ENOUGH_PIECES = 16;

    private final Key signs;

    /** The row of the transform that each output takes. */
    final long[] picks;

    SampledTransform(Key signs, long[] picks) {
        this.signs = signs;
        this.picks = picks.clone();
    }

    /** Rows of the Walsh-Hadamard matrix, whose entry (k, i) is -1 to the number of bits that k and i share. */
    public static SampledTransform hadamard(Key signs, long[] picks) {
        return new SampledHadamard(signs, picks);
    }

    /**
     * Rows of the DCT-II, with its columns reordered: entry (k, i) is cos(pi k (4 p + 1) / (2 order)), where p is i with
     * its bits reversed, times the square root of 2 unless k is 0.
     */
    public static SampledTransform cosine(Key signs, long[] picks, long order) {
        return new SampledCosine(signs, picks, order);
    }

    /** The least power of two that is at least {@code rows}. */
    public static long order(long rows) {
        return rows <= 1 ? 1 : 2 * Long.highestOneBit(rows - 1);
    }

    /** Transforms {@code length} rows of {@code width} entries, which start at {@code x[at]}, in place. */
    abstract void transform(double[] x, int at, int length, int width);

    /** Adds a transformed chunk, whose first global row is given, to every row of the sum. */
    abstract void scatter(double[] x, long firstRow, int length, int width, Matrix sum);

    /** Adds a block's share of the product, divided by the square root of the number of outputs, to {@code sum}. */
    public final void add(RowBlock block, Matrix sum) {
        if (sum.rows() != picks.length || sum.cols() != block.cols()) {
            throw new IllegalArgumentException(picks.length + " x " + block.cols() + " does not fit " + sum.shape());
        }
        if (block.rows() == 0 || sum.storedEntries() == 0) {
            return;
        }
        int length = (int) Math.min(
                Math.min(LONGEST_CHUNK, Integer.highestOneBit(block.rows())),
                Math.max(SHORTEST_CHUNK, order(picks.length)));
        long firstChunk = block.firstRow() / length;
        int chunks = (int) ((block.firstRow() + block.rows() - 1) / length - firstChunk + 1);
        int strips = (block.cols() - 1) / STRIP + 1;
        // Few strips cannot occupy the threads, so the chunks are shared out too, each group with a sum of its own.
        int groups = Parallel.pieces(8.0 * block.rows() * block.cols(), Math.min(chunks / 4, ENOUGH_PIECES / strips));
        Matrix[] sums = new Matrix[groups];
        Arrays.setAll(sums, group -> group == 0 ? sum : Matrix.zeros(sum.rows(), sum.cols()));
        Parallel.forEach(strips * groups, piece -> {
            int group = piece / strips;
            int left = piece % strips * STRIP;
            Matrix strip = sums[group].columnRange(left, Math.min(left + STRIP, block.cols()));
            int lanes = Math.min(Kernels.lanes(), (int) order(strip.cols()));
            int width = Gram.roundUp(strip.cols(), lanes);
            double[] x = new double[length * width];
            int end = Parallel.boundary(chunks, groups, group + 1);
            for (int chunk = Parallel.boundary(chunks, groups, group); chunk < end; chunk++) {
                long firstRow = (firstChunk + chunk) * length;
                load(block, firstRow, left, left + strip.cols(), x, width);
                transform(x, 0, length, width);
                scatter(x, firstRow, length, width, strip);
            }
        });
        for (int group = 1; group < groups; group++) {
            Elementwise.add(1, sums[group], sum);
        }
    }

    /** Rows of the chunk that the block does not hold are zero. */
    private void load(RowBlock block, long firstRow, int left, int right, double[] x, int width) {
        Arrays.fill(x, 0);
        double scale = 1 / Math.sqrt(picks.length);
        long end = Math.min(firstRow + x.length / width, block.firstRow() + block.rows());
        for (long row = Math.max(firstRow, block.firstRow()); row < end; row++) {
            int i = (int) (row - block.firstRow());
            RowUpdates.add(scale * signs.sign(row), block, i, left, right, x, (int) (row - firstRow) * width);
        }
    }
}
