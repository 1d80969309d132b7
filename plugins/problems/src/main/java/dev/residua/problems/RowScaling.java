package dev.residua.problems;

import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.RowBlock;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns the caller's rows of [A b] into working rows: times the root of their weight, with extreme columns brought into
 * range by powers of two, and with the intercept's column of ones at the front of b.
 */
final class RowScaling {
    /** Dense rows are scaled through a buffer of about this many entries, which stays in cache. */
    private static final int SLAB_ENTRIES = 1 << 20;

    private static final int FEWEST_SLAB_ROWS = 64;

    private final double @Nullable [] rootWeights;
    private final int ones;

    /** Of A's columns, the column of ones and b's columns; null if all are 1. */
    private final double @Nullable [] columnScales;

    RowScaling(double @Nullable [] rootWeights, boolean intercept, double @Nullable [] columnScales) {
        this.rootWeights = rootWeights;
        this.ones = intercept ? 1 : 0;
        this.columnScales = columnScales;
    }

    RowScaling withColumnScales(double[] scales) {
        return new RowScaling(rootWeights, ones == 1, scales);
    }

    double rootWeight(long row) {
        return rootWeights == null ? 1 : rootWeights[(int) row];
    }

    private boolean leavesEntries() {
        return rootWeights == null && columnScales == null;
    }

    /** The working rows of an A in memory, beside its {@link #targets}. A sparse A is scaled once, a dense one at every pass. */
    RowSource apply(StoredMatrix a, Matrix targets) {
        if (leavesEntries() || a instanceof SparseMatrix) {
            return RowSource.of(a instanceof SparseMatrix sparse ? scale(0, sparse) : a, targets);
        }
        return new Scaled(RowSource.of(a, targets), true);
    }

    /** The working rows of a source. */
    RowSource apply(RowSource rows) {
        return leavesEntries() && ones == 0 ? rows : new Scaled(rows, false);
    }

    /** The working form of a matrix-free A. */
    Transposable apply(Transposable a) {
        Transposable weighted = rootWeights == null ? a : Operators.product(Operators.diagonal(rootWeights), a);
        return columnScales == null
                ? weighted
                : Operators.product(weighted, Operators.diagonal(Arrays.copyOf(columnScales, a.cols())));
    }

    /** The working [1 b] beside an A of {@code cols} columns. */
    Matrix targets(long firstRow, int cols, Matrix b) {
        if (leavesEntries() && ones == 0) {
            return b;
        }
        Matrix targets = Matrix.zeros(b.rows(), ones + b.cols());
        if (ones == 1) {
            targets.fill(1);
        }
        b.copyTo(targets.columnRange(ones, targets.cols()));
        scale(firstRow, cols, targets, targets);
        return targets;
    }

    private void scale(long firstRow, int firstCol, Matrix from, Matrix to) {
        if (rootWeights != null) {
            Elementwise.scaleRows(rootWeights, (int) firstRow, from, to);
        } else {
            from.copyTo(to);
        }
        if (columnScales != null) {
            Elementwise.scaleColumns(Arrays.copyOfRange(columnScales, firstCol, firstCol + to.cols()), to);
        }
    }

    private SparseMatrix scale(long firstRow, SparseMatrix a) {
        if (leavesEntries()) {
            return a;
        }
        Memory.require(8.0 * a.start(a.rows()), "weighting or scaling a " + a);
        double[] values = new double[a.start(a.rows())];
        for (int i = 0; i < a.rows(); i++) {
            for (int k = a.start(i); k < a.start(i + 1); k++) {
                values[k] = rootWeight(firstRow + i)
                        * a.values()[k]
                        * (columnScales == null ? 1 : columnScales[a.columns()[k]]);
            }
        }
        return a.withValues(values);
    }

    private final class Scaled implements RowSource {
        private final RowSource source;
        private final boolean targetsDone;

        Scaled(RowSource source, boolean targetsDone) {
            this.source = source;
            this.targetsDone = targetsDone;
        }

        @Override
        public long rows() {
            return source.rows();
        }

        @Override
        public int cols() {
            return source.cols();
        }

        @Override
        public int targets() {
            return source.targets() + (targetsDone ? 0 : ones);
        }

        @Override
        public long storedEntries() {
            return source.storedEntries();
        }

        @Override
        public <S> S sum(RowTask<S> task, Run run) {
            return source.sum(RowTask.of(task::start, (block, sum) -> feed(block, task, sum), task::merge), run);
        }

        private <S> void feed(RowBlock block, RowTask<S> task, S sum) {
            long first = block.firstRow();
            Matrix b = targetsDone ? block.b() : RowScaling.this.targets(first, cols(), block.b());
            if (block.a() instanceof Matrix dense && !leavesEntries()) {
                int capacity = Math.min(block.rows(), Math.max(FEWEST_SLAB_ROWS, SLAB_ENTRIES / cols()));
                Matrix buffer = Matrix.zeros(capacity, cols());
                for (int top = 0; top < block.rows(); top += capacity) {
                    int bottom = top + Math.min(capacity, block.rows() - top);
                    Matrix slab = buffer.rowRange(0, bottom - top);
                    scale(first + top, 0, dense.rowRange(top, bottom), slab);
                    task.add(new RowBlock(first + top, slab, b.rowRange(top, bottom)), sum);
                }
            } else {
                StoredMatrix a = block.a() instanceof SparseMatrix sparse ? scale(first, sparse) : block.a();
                task.add(new RowBlock(first, a, b), sum);
            }
        }
    }
}
