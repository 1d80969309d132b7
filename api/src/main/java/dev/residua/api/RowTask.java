package dev.residua.api;

import java.util.function.BiConsumer;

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

    /** A task whose partial results are matrices of one shape that add up. */
    static RowTask<Matrix> summing(int rows, int cols, BiConsumer<RowBlock, Matrix> add) {
        return new RowTask<>() {
            @Override
            public Matrix start() {
                return Matrix.zeros(rows, cols);
            }

            @Override
            public void add(RowBlock block, Matrix sum) {
                add.accept(block, sum);
            }

            @Override
            public void merge(Matrix other, Matrix sum) {
                for (int i = 0; i < rows; i++) {
                    for (int j = 0; j < cols; j++) {
                        sum.add(i, j, other.get(i, j));
                    }
                }
            }
        };
    }
}
