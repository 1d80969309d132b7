package dev.residua.api;

import java.util.List;
import java.util.Optional;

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

    /** Present if the rows are summed in other processes, to which tasks are sent. */
    default Optional<Cluster> cluster() {
        return Optional.empty();
    }

    /**
     * How rows are spread over processes.
     *
     * @param parts how many partial sums a pass makes
     * @param largestSum in bytes, beyond which a task is refused
     */
    record Cluster(int parts, long largestSum) {
        /** Refuses a sketch that cannot be drawn in parts, or that would be too large to return. */
        public void require(Sketch sketch, double size, double cols) {
            if (sketch.needsAllRows()) {
                throw new InputException(
                        "this sketch needs all the rows at once, and they are on a cluster; use sparse-sign");
            }
            require(8 * size * cols, "a sketch of " + (long) size + " rows");
        }

        /** Refuses a sum of too many bytes. */
        public void require(double bytes, String purpose) {
            if (bytes > (double) largestSum) {
                throw new InputException(purpose + " takes " + Memory.describe(bytes) + ", but the driver can receive "
                        + Memory.describe((double) largestSum) + "; raise its memory and its limit on results");
            }
        }
    }

    /** The rows of a matrix, with no b. */
    static RowSource of(StoredMatrix a) {
        return of(a, Matrix.zeros(a.rows(), 0));
    }

    /** The pages of a matrix in order, with the same rows of some others side by side as b. */
    static RowSource of(PagedMatrix a, List<StoredMatrix> beside) {
        for (StoredMatrix b : beside) {
            if (a.rows() != b.rows()) {
                throw new InputException("A has " + a.rows() + " rows but b has " + b.rows());
            }
        }
        return new PagedRows(a, List.copyOf(beside));
    }

    /** The rows of two matrices: one block if they are in memory, and otherwise A's pages in order. */
    static RowSource of(StoredMatrix a, Matrix b) {
        if (a instanceof PagedMatrix paged) {
            return of(paged, List.of(b));
        }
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
