package dev.residua.conformance.contracts;

import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.RowBlock;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import java.util.Arrays;

/**
 * Rows as a file or a cluster gives them: in uneven blocks whose storage is spoilt after use, summed in separate parts
 * that are then merged, one of them empty.
 */
record SplitRows(Matrix a, Matrix b, Layout layout, int parts) implements RowSource {
    private static final int[] BLOCK_LENGTHS = {1, 37, 64, 5, 211, 1030};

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
        return layout.store(a).storedEntries();
    }

    @Override
    public <S> S sum(RowTask<S> task, Run run) {
        run.countPass();
        S sum = part(task, 0);
        for (int part = 1; part < parts; part++) {
            task.merge(part(task, part), sum);
        }
        if (parts > 1) {
            task.merge(task.start(), sum);
        }
        return sum;
    }

    private <S> S part(RowTask<S> task, int part) {
        S sum = task.start();
        int end = Parallel.boundary(a.rows(), parts, part + 1);
        int from = Parallel.boundary(a.rows(), parts, part);
        for (int count = part; from < end; count++) {
            int to = Math.min(end, from + BLOCK_LENGTHS[count % BLOCK_LENGTHS.length]);
            RowBlock block = new RowBlock(from, layout.store(a.rowRange(from, to)), layout.dense(b.rowRange(from, to)));
            task.add(block, sum);
            block.b().fill(Double.NaN);
            if (block.a() instanceof SparseMatrix sparse) {
                Arrays.fill(sparse.values(), Double.NaN);
            } else {
                block.a().toDense().fill(Double.NaN);
            }
            from = to;
        }
        return sum;
    }
}
