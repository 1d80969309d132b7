package dev.residua.sketches;

import dev.residua.api.Matrix;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import java.util.OptionalInt;

/**
 * Rows chosen uniformly without replacement. It reads only those rows, and so misses any direction that a few rows
 * carry alone.
 */
record UniformSketch() implements Sketch {
    @Override
    public RowTask<Matrix> draw(RowSource data, int size, Run run) {
        Sizes.requirePositive(size);
        double weight = Math.sqrt((double) data.rows() / size);
        return Picks.gather(data, Picks.evenly(run.key(), data.rows(), size), row -> weight);
    }

    @Override
    public OptionalInt embeddingSize(long rows, int cols, boolean coherent) {
        return coherent ? OptionalInt.empty() : Sizes.claim(Math.max(Sizes.gaussian(cols), Sizes.sampling(cols)));
    }
}
