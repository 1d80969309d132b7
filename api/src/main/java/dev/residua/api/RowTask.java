package dev.residua.api;

import java.io.Serializable;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * Reduces the rows of a {@link RowSource} to something small. A task may use {@link Parallel} within a block. How the
 * rows are cut into blocks may change the result by rounding only.
 *
 * <p>A cluster serialises the task and its partial results, so the task should hold what it needs and not the source.
 * Matrices, keys, runs and sketches are serialisable.
 *
 * @param <S> the mutable partial result
 */
public interface RowTask<S> extends Serializable {
    /** The result for no rows. */
    S start();

    /** Takes a block into a partial result. */
    void add(RowBlock block, S sum);

    /** Takes the partial result of other rows into {@code sum}, for sources whose parts are read in different places. */
    void merge(S other, S sum);

    /** Makes the result for no rows. */
    @FunctionalInterface
    interface Start<S> extends Supplier<S>, Serializable {}

    /** Takes a block, or another partial result, into a partial result. */
    @FunctionalInterface
    interface Step<T, S> extends BiConsumer<T, S>, Serializable {}

    /** A task made of its three steps. */
    static <S> RowTask<S> of(Start<S> start, Step<RowBlock, S> add, Step<S, S> merge) {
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
    static RowTask<Matrix> summing(int rows, int cols, Step<RowBlock, Matrix> add) {
        return of(() -> Matrix.zeros(rows, cols), add, (other, sum) -> {
            for (int i = 0; i < rows; i++) {
                for (int j = 0; j < cols; j++) {
                    sum.add(i, j, other.get(i, j));
                }
            }
        });
    }
}
