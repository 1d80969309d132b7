package dev.residua.sketches;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.kernels.SparseSigns;
import java.util.OptionalInt;

/**
 * A few random signs in each column of S (Kane and Nelson, 2014); one is CountSketch (Clarkson and Woodruff, 2013).
 * It costs {@code 2 nonzeros} operations for each stored entry. With very few nonzeros, rows that carry whole directions
 * collide, and the size must grow as the square of the columns.
 */
record SparseSignSketch(int nonzeros) implements Sketch {
    @Override
    public RowTask<Matrix> draw(RowSource data, int size, Run run) {
        Sizes.requirePositive(size);
        Key key = run.key();
        return RowTask.summing(
                size, data.cols() + data.targets(), (block, sum) -> SparseSigns.add(key, nonzeros, block, sum));
    }

    @Override
    public OptionalInt embeddingSize(long rows, int cols, boolean coherent) {
        if (!coherent) {
            return Sizes.claim(Sizes.gaussian(cols));
        }
        // Below 8 nonzeros only the absence of collisions is relied on: each pair of rows meets once in `size` draws.
        return Sizes.claim(
                nonzeros >= 8
                        ? Math.max(Sizes.gaussian(cols), cols * Math.log(cols + 1.0))
                        : Sizes.gaussian(cols) + 100.0 * cols * cols / nonzeros);
    }
}
