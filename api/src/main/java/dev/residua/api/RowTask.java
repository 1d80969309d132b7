package dev.residua.api;

import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * Reduces the rows of a {@link RowSource} to something small. A task may use {@link Parallel} within a block. How the
 * rows are cut into blocks may change the result by rounding only.
 *
 * @param <S> the mutable partial result
 */
public interface RowTask<S> {
    /** The result for no rows. */
    S start();

    /** Takes a block into a partial result. */
    void add(RowBlock block, S sum);

    /** Takes the partial result of other rows into {@code sum}, for sources whose parts are read in different places. */
    void merge(S other, S sum);

    /** A task made of its three steps. */
    static <S> RowTask<S> of(Supplier<S> start, BiConsumer<RowBlock, S> add, BiConsumer<S, S> merge) {
        return new RowTask<>() {
            @Override
            public S start() {
                return start.get();
            }

            @Override
            public void add(RowBlock block, S sum) {
                add.accept(block, sum);
            }

            @Override
            public void merge(S other, S sum) {
                merge.accept(other, sum);
            }
        };
    }

    /** A task whose partial results are matrices of one shape that add up. */
    static RowTask<Matrix> summing(int rows, int cols, BiConsumer<RowBlock, Matrix> add) {
        return of(() -> Matrix.zeros(rows, cols), add, (other, sum) -> {
            for (int i = 0; i < rows; i++) {
                for (int j = 0; j < cols; j++) {
                    sum.add(i, j, other.get(i, j));
                }
            }
        });
    }
}
