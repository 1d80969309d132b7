package org.example.residua;

import dev.residua.api.Factory;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Option;
import dev.residua.api.Parallel;
import dev.residua.api.RowBlock;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import java.util.List;
import java.util.OptionalInt;

/**
 * Cuts the rows of S into bands and adds each row of the data, with a random sign, to one row of each band (Kane and
 * Nelson, 2014). Costs one pass and {@code bands} additions an entry. Few bands fail on coherent data.
 */
record BandedSign(int bands) implements Sketch {
    private static final Option<Integer> BANDS =
            Option.integer("bands", 1, 64, "The nonzeros in each column of S.").withDefault(8);

    static final Factory<Sketch> FACTORY = new Factory<>(
            Sketch.SLOT,
            "banded-sign",
            "One random sign in each band of rows.",
            List.of(BANDS),
            options -> new BandedSign(options.get(BANDS)));

    @Override
    public RowTask<Matrix> draw(RowSource data, int size, Run run) {
        return RowTask.summing(size, data.cols() + data.targets(), (block, sum) -> add(block, run.key(), sum));
    }

    private void add(RowBlock block, Key key, Matrix sum) {
        int count = Math.min(bands, sum.rows());
        Matrix row = Matrix.zeros(1, block.cols());
        for (int i = 0; i < block.rows(); i++) {
            block.rowRange(i, i + 1).copyTo(row);
            // Keyed by the row's place in the whole source, so S is the same however the rows are cut into blocks.
            Key column = key.child(block.firstRow() + i);
            for (int band = 0; band < count; band++) {
                int first = Parallel.boundary(sum.rows(), count, band);
                int height = Parallel.boundary(sum.rows(), count, band + 1) - first;
                int target = first + (int) column.below(2L * band, height);
                double entry = column.sign(2L * band + 1) / Math.sqrt(count);
                for (int j = 0; j < row.cols(); j++) {
                    sum.add(target, j, entry * row.get(0, j));
                }
            }
        }
    }

    /** On incoherent data it acts as a Gaussian sketch, whose distortion is rarely above (sqrt(cols) + 3.3) / sqrt(size). */
    @Override
    public OptionalInt embeddingSize(long rows, int cols, boolean coherent) {
        return coherent
                ? OptionalInt.empty()
                : OptionalInt.of((int) Math.ceil(Math.pow(2 * (Math.sqrt(cols) + 3.3), 2)));
    }
}
