package dev.residua.sketches;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.RowBlock;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.kernels.RowUpdates;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The leverage score sparsified embedding (Derezinski, Liao, Dobriban and Mahoney, "Sparse sketches with small
 * inversion bias", 2021), in the form with independent entries (Chenakkod, Derezinski, Dong and Rudelson, 2024), which
 * need not be stored. An entry of column i is a scaled sign with a chance in proportion to the leverage of row i, and
 * otherwise zero. After two passes for the scores it costs {@code size nonzeros} updates of a row.
 *
 * @param nonzeros expected in each row of S; by default the columns of [A b], and at least 16
 * @param shrink the share of the chances that is spread evenly
 */
record LessSketch(Optional<Integer> nonzeros, double shrink) implements Sketch {
    private static final int FEWEST_NONZEROS = 16;

    /** Bands of rows of S have their own keys, so that each is made and summed by one thread. */
    private static final int MOST_BANDS = 16;

    private static final int SHORTEST_BAND = 64;

    private int nonzerosFor(int cols) {
        return nonzeros.orElse(Math.max(FEWEST_NONZEROS, cols));
    }

    @Override
    public RowTask<Matrix> draw(RowSource data, int size, Run run) {
        Sizes.requirePositive(size);
        int cols = data.cols() + data.targets();
        double[] chances = LeverageScores.probabilities(data, shrink, run.child("scores"));
        for (int i = 0; i < chances.length; i++) {
            chances[i] = Math.min(1, nonzerosFor(cols) * chances[i]);
        }
        int bands = Integer.highestOneBit(Math.max(1, Math.min(MOST_BANDS, size / SHORTEST_BAND)));
        Key key = run.key().child("entries");
        return RowTask.summing(
                size,
                cols,
                (block, sum) -> Parallel.forEach(bands, band -> {
                    int top = Parallel.boundary(size, bands, band);
                    Matrix part = sum.rowRange(top, Parallel.boundary(size, bands, band + 1));
                    addBand(key.child(band), chances, size, block, part);
                }));
    }

    /** Jumps from one nonzero of a column to the next by geometric gaps. */
    private static void addBand(Key key, double[] chances, int size, RowBlock block, Matrix band) {
        for (int i = 0; i < block.rows(); i++) {
            int row = (int) (block.firstRow() + i);
            double chance = chances[row];
            Key column = key.child(row);
            // Most columns have nothing in a band, and Bernoulli's inequality shows that without a logarithm.
            if (column.uniform(0) >= chance * band.rows()) {
                continue;
            }
            double logMiss = Math.log1p(-chance);
            double magnitude = 1 / Math.sqrt(size * chance);
            double place = -1;
            for (long draw = 0; ; draw += 2) {
                place += 1 + Math.floor(Math.log(1 - column.uniform(draw)) / logMiss);
                if (place >= band.rows()) {
                    break;
                }
                RowUpdates.add(magnitude * column.sign(draw + 1), block, i, band, (int) place);
            }
        }
    }

    @Override
    public boolean isOblivious() {
        return false;
    }

    /** With fewer nonzeros than columns it tends towards sampling by leverage. */
    @Override
    public OptionalInt embeddingSize(long rows, int cols, boolean coherent) {
        double sampling = 2 * Sizes.sampling(cols + 1) / nonzerosFor(cols) / (coherent ? 1 - shrink : 1);
        return Sizes.claim(Sizes.gaussian(cols) + sampling);
    }
}
