package dev.residua.formats;

import dev.residua.api.Matrix;
import dev.residua.api.PagedMatrix;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects rows of one width as they are parsed: in memory while they fit there twice, and after that on disk. */
final class DenseRows {
    private final Source source;
    private final int cols;
    private final List<Matrix> blocks = new ArrayList<>();
    private @Nullable Spill spill;
    private int rows;

    DenseRows(Source source, int cols) {
        this.source = source;
        this.cols = cols;
    }

    int rows() {
        return rows;
    }

    /** Takes over an array of whole rows. */
    void add(int count, double[] entries) {
        if (count == 0) {
            return;
        }
        long total = (long) rows + count;
        source.requireShape(total, cols);
        blocks.add(Matrix.wrap(count, cols, entries));
        if (spill != null || !source.mayHold(16.0 * total * cols)) {
            moveToDisk();
        } else {
            // The final matrix will need as much again as the blocks, so refuse as soon as it cannot have that.
            source.requireMemory(8.0 * total * cols, "a table of over " + rows + " rows");
        }
        rows += count;
    }

    private Spill moveToDisk() {
        Spill file = spill == null ? new Spill(source) : spill;
        blocks.forEach(block -> file.put(block.array(0), 0, block.rows() * cols));
        blocks.clear();
        spill = file;
        return file;
    }

    /** All the rows, in pages that suit a matrix of this many columns made from them. */
    PagedMatrix finish(long width) {
        if (spill != null || !source.mayLoad(rows, 8.0 * rows * width)) {
            return NpyReader.paged(source, NpyHeader.ofDoubles(rows, cols, false), moveToDisk(), Math.max(cols, width));
        }
        int[] starts = new int[blocks.size() + 1];
        for (int k = 0; k < blocks.size(); k++) {
            starts[k + 1] = starts[k] + blocks.get(k).rows();
        }
        return PagedMatrix.of(starts, cols, (long) rows * cols, (page, buffer) -> blocks.get(page));
    }
}
