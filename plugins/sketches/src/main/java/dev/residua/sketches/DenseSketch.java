package dev.residua.sketches;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.RowBlock;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.numerics.Slabs;
import java.util.OptionalInt;

/**
 * Independent entries of variance 1 / size. Slabs of S are generated, used and dropped, so S is never stored. It costs
 * {@code 2 size} operations for each stored entry and {@code size} random numbers for each row, and works on any input.
 */
enum DenseSketch implements Sketch {
    GAUSSIAN,
    RADEMACHER;

    /** Each strip of this many rows of S has its own key, so that a thread can generate it alone. */
    private static final int STRIP = 256;

    private static final int SLAB_ENTRIES = 1 << 19;

    @Override
    public RowTask<Matrix> draw(RowSource data, int size, Run run) {
        Sizes.requirePositive(size);
        Key key = run.key();
        return RowTask.summing(size, data.cols() + data.targets(), (block, sum) -> {
            if (block.a() instanceof Matrix) {
                addDense(key, block, sum, run);
            } else if (block.rows() > 0) {
                Parallel.forEach(strips(size), strip -> addSparse(key, strip, block, sum, run));
            }
        });
    }

    @Override
    public OptionalInt embeddingSize(long rows, int cols, boolean coherent) {
        return Sizes.claim(Sizes.gaussian(cols));
    }

    private static int strips(int size) {
        return (size - 1) / STRIP + 1;
    }

    private void fillStrip(Key key, int strip, long firstRow, Matrix target) {
        if (this == GAUSSIAN) {
            RandomFills.gaussian(key.child(strip), firstRow, target);
        } else {
            RandomFills.signs(key.child(strip), firstRow, target);
        }
    }

    /** Overwrites a matrix with rows of S', not yet divided by the square root of the size. */
    void fill(Key key, long firstRow, Matrix target) {
        int size = target.cols();
        Parallel.forRanges(target.rows(), 16L * size, (from, to) -> {
            for (int strip = 0; strip < strips(size); strip++) {
                int left = strip * STRIP;
                fillStrip(
                        key, strip, firstRow + from, target.block(from, left, to - from, Math.min(STRIP, size - left)));
            }
        });
    }

    private void addDense(Key key, RowBlock block, Matrix sum, Run run) {
        int size = sum.rows();
        int cols = block.a().cols();
        int height = Math.min(block.rows(), STRIP * Math.max(1, SLAB_ENTRIES / STRIP / size));
        Matrix buffer = Matrix.zeros(height, size);
        double scale = 1 / Math.sqrt(size);
        Slabs.forEach(block, height, rows -> {
            run.checkCancelled();
            Matrix slab = buffer.rowRange(0, rows.rows());
            fill(key, rows.firstRow(), slab);
            Products.addTransposed(scale, slab, rows.a().toDense(), sum.columnRange(0, cols));
            Products.addTransposed(scale, slab, rows.b(), sum.columnRange(cols, sum.cols()));
        });
    }

    /** Sums the strip's transpose, in which each stored entry updates one contiguous row. */
    private void addSparse(Key key, int strip, RowBlock block, Matrix sum, Run run) {
        int top = strip * STRIP;
        int width = Math.min(STRIP, sum.rows() - top);
        int cols = block.a().cols();
        // Each product clears and adds a sum of `cols` rows, which a slab at least as tall pays for.
        int height = Math.min(block.rows(), Math.max(cols, SLAB_ENTRIES / 8 / width));
        Matrix buffer = Matrix.zeros(height, width);
        Matrix transpose = Matrix.zeros(block.cols(), width);
        Slabs.forEach(block, height, rows -> {
            run.checkCancelled();
            Matrix slab = buffer.rowRange(0, rows.rows());
            fillStrip(key, strip, rows.firstRow(), slab);
            Products.addTransposed(1, rows.a(), slab, transpose.rowRange(0, cols));
            Products.addTransposed(1, rows.b(), slab, transpose.rowRange(cols, block.cols()));
        });
        Elementwise.add(1 / Math.sqrt(sum.rows()), transpose.transposed(), sum.rowRange(top, top + width));
    }
}
