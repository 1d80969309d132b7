package dev.residua.api;

/** The rows of [A b], wherever they are kept. Only small sums come back, so the rows need not fit in memory. */
public interface RowSource {
    long rows();

    /** The columns of A. */
    int cols();

    /** The columns of b, possibly 0. */
    int targets();

    /** How many entries of A are stored, which is what a pass costs. */
    long storedEntries();

    /** Gives every row to the task once, and counts one pass on the run. */
    <S> S sum(RowTask<S> task, Run run);

    /** The rows of a matrix in memory, with no b. */
    static RowSource of(StoredMatrix a) {
        return of(a, Matrix.zeros(a.rows(), 0));
    }

    /** The rows of two matrices in memory, as one block. */
    static RowSource of(StoredMatrix a, Matrix b) {
        RowBlock block = new RowBlock(0, a, b);
        return new RowSource() {
            @Override
            public long rows() {
                return a.rows();
            }

            @Override
            public int cols() {
                return a.cols();
            }

            @Override
            public int targets() {
                return b.cols();
            }

            @Override
            public long storedEntries() {
                return a.storedEntries();
            }

            @Override
            public <S> S sum(RowTask<S> task, Run run) {
                run.countPass();
                S sum = task.start();
                task.add(block, sum);
                return sum;
            }
        };
    }
}
