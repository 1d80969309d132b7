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
import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns the caller's rows of [A b] into working rows: times the root of their weight, with extreme columns brought into
 * range by powers of two, and with the intercept's column of ones at the front of b.
 */
final class RowScaling implements Serializable {
    /** Dense rows are scaled through a buffer of about this many entries, which stays in cache. */
    private static final int SLAB_ENTRIES = 1 << 18;

    private static final int WANTED_SLAB_ROWS = 1024;

    private final double @Nullable [] rootWeights;
    /** The row that the first of the roots belongs to. */
    private final long origin;

    /** If the weights are the last column of each block, what their roots are multiplied by; otherwise 0. */
    private final double columnWeightScale;

    private final int ones;

    /** Of A's columns, the column of ones and b's columns; null if all are 1. */
    private final double @Nullable [] columnScales;

    RowScaling(double @Nullable [] rootWeights, boolean intercept, double @Nullable [] columnScales) {
        this(rootWeights, 0, 0, intercept ? 1 : 0, columnScales);
    }

    private RowScaling(
            double @Nullable [] rootWeights,
            long origin,
            double columnWeightScale,
            int ones,
            double @Nullable [] columnScales) {
        this.rootWeights = rootWeights;
        this.origin = origin;
        this.columnWeightScale = columnWeightScale;
        this.ones = ones;
        this.columnScales = columnScales;
    }

    RowScaling withColumnScales(double[] scales) {
        return new RowScaling(rootWeights, origin, columnWeightScale, ones, scales);
    }

    /** For a source whose last column holds the weights, with their roots times 2 to the given power. */
    RowScaling withWeightColumn(int exponent) {
        return new RowScaling(null, 0, Math.scalb(1.0, exponent), ones, columnScales);
    }

    /** The columns of the caller's b. */
    int targetsOf(RowSource rows) {
        return rows.targets() - (columnWeightScale > 0 ? 1 : 0);
    }

    /** The same scaling, knowing the weights of a block's rows. */
    RowScaling forRowsOf(RowBlock block) {
        if (columnWeightScale == 0) {
            return this;
        }
        double[] roots = WeightColumn.of(block);
        Arrays.setAll(roots, i -> columnWeightScale * Math.sqrt(roots[i]));
        return new RowScaling(roots, block.firstRow(), 0, ones, columnScales);
    }

    double rootWeight(long row) {
        return rootWeights == null ? 1 : rootWeights[(int) (row - origin)];
    }

    private boolean leavesEntries() {
        return rootWeights == null && columnWeightScale == 0 && columnScales == null;
    }

    /** The working rows of an A in memory, beside its {@link #targets}. A sparse A is scaled once, a dense one at every pass. */
    RowSource apply(StoredMatrix a, Matrix targets) {
        if (leavesEntries() || a instanceof SparseMatrix) {
            return RowSource.of(scaled(0, a), targets);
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

    /** The working form of some rows of A: a copy, unless nothing changes. */
    StoredMatrix scaled(long firstRow, StoredMatrix a) {
        if (leavesEntries() || a instanceof SparseMatrix) {
            return a instanceof SparseMatrix sparse ? scale(firstRow, sparse) : a;
        }
        Matrix copy = Matrix.zeros(a.rows(), a.cols());
        scale(firstRow, 0, a.toDense(), copy);
        return copy;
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
            Elementwise.scaleRows(rootWeights, (int) (firstRow - origin), from, to);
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

    private <S> void feed(long first, StoredMatrix a, Matrix b, RowTask<S> task, S sum) {
        if (a instanceof Matrix dense && !leavesEntries()) {
            int capacity = Math.min(
                    a.rows(),
                    Math.max(Math.min(WANTED_SLAB_ROWS, 64 + 4 * SLAB_ENTRIES / a.cols()), SLAB_ENTRIES / a.cols()));
            Matrix buffer = Matrix.zeros(capacity, a.cols());
            for (int top = 0; top < a.rows(); top += capacity) {
                int bottom = top + Math.min(capacity, a.rows() - top);
                Matrix slab = buffer.rowRange(0, bottom - top);
                scale(first + top, 0, dense.rowRange(top, bottom), slab);
                task.add(new RowBlock(first + top, slab, b.rowRange(top, bottom)), sum);
            }
        } else {
            task.add(new RowBlock(first, scaled(first, a), b), sum);
        }
    }

    /** A task on the caller's rows that gives working rows to another. */
    private <S> RowTask<S> feeding(RowTask<S> task, int targets, boolean targetsDone) {
        RowTask.Step<RowBlock, S> add = (block, sum) -> {
            RowScaling local = forRowsOf(block);
            Matrix b = block.b().columnRange(0, targets);
            long first = block.firstRow();
            local.feed(
                    first,
                    block.a(),
                    targetsDone ? b : local.targets(first, block.a().cols(), b),
                    task,
                    sum);
        };
        return RowTask.of(task::start, add, task::merge);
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
            return targetsOf(source) + (targetsDone ? 0 : ones);
        }

        @Override
        public long storedEntries() {
            return source.storedEntries();
        }

        @Override
        public <S> S sum(RowTask<S> task, Run run) {
            return source.sum(feeding(task, targetsOf(source), targetsDone), run);
        }

        @Override
        public Optional<Cluster> cluster() {
            return source.cluster();
        }
    }
}
