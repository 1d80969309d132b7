package dev.residua.numerics;

import dev.residua.api.RowBlock;
import java.util.function.Consumer;

/** Cuts a block so that working memory does not grow with it. */
public final class Slabs {
    private Slabs() {}

    /** Hands over the rows in order, at least one and at most {@code height} at a time. */
    public static void forEach(RowBlock block, int height, Consumer<RowBlock> action) {
        int done = 0;
        while (done < block.rows()) {
            int count = Math.min(Math.max(1, height), block.rows() - done);
            action.accept(block.rowRange(done, done + count));
            done += count;
        }
    }
}
