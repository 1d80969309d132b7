package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.RowBlock;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Products;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** The weighted rows [W A, W 1, W b] of a {@link Design}, behind the few operations that every storage supports. */
final class WorkingRows {
    /** A matrix-free A is sketched in slabs of about this many entries. */
    private static final int SLAB_ENTRIES = 1 << 23;

    private final Design.Storage storage;
    private final int cols;
    private final Run run;
    private final @Nullable Transposable operator;
    private final @Nullable Matrix targets;
    private @Nullable RowSource source;

    private final Scratch scratch = new Scratch();

    /** The residuals of one block, kept from pass to pass. Each process that a task is sent to gets its own. */
    private static final class Scratch implements Serializable {
        private transient @Nullable Matrix kept;

        Matrix take(int rows, int cols) {
            if (kept == null || kept.rows() < rows || kept.cols() != cols) {
                kept = Matrix.zeros(rows, cols);
            }
            return kept.rowRange(0, rows);
        }
    }

    private WorkingRows(
            Design.Storage storage,
            int cols,
            @Nullable RowSource source,
            @Nullable Transposable operator,
            @Nullable Matrix targets,
            Run run) {
        this.storage = storage;
        this.cols = cols;
        this.source = source;
        this.operator = operator;
        this.targets = targets;
        this.run = run;
    }

    static WorkingRows of(LeastSquares.Data data, RowScaling scaling, Run run) {
        if (!(data instanceof LeastSquares.Local local)) {
            RowSource rows = ((LeastSquares.Streamed) data).rows();
            return new WorkingRows(Design.Storage.STREAMED, rows.cols(), scaling.apply(rows), null, null, run);
        }
        int cols = local.a().cols();
        Matrix targets = scaling.targets(0, cols, local.b());
        return local.a()
                .entries()
                .map(a -> new WorkingRows(
                        a instanceof Matrix ? Design.Storage.DENSE : Design.Storage.SPARSE,
                        cols,
                        scaling.apply(a, targets),
                        null,
                        targets,
                        run))
                .orElseGet(() -> new WorkingRows(
                        Design.Storage.MATRIX_FREE, cols, null, scaling.apply(local.a()), targets, run));
    }

    /** See {@link ColumnScan#magnitudes}. */
    static double[] magnitudes(LeastSquares.Data data, RowScaling weights, boolean intercept, Run run) {
        if (!(data instanceof LeastSquares.Local local)) {
            return ColumnScan.magnitudes(((LeastSquares.Streamed) data).rows(), weights, intercept, run);
        }
        Transposable a = local.a();
        StoredMatrix entries = a.entries().orElseGet(() -> noEntries(a.rows(), a.cols()));
        double[] largest = ColumnScan.magnitudes(RowSource.of(entries, local.b()), weights, intercept, run);
        if (a.entries().isEmpty()) {
            Matrix probes = ColumnScan.probeRows(weights.apply(a), run);
            ColumnScan.raise(probes, 0, new RowScaling(null, false, null), largest, 0);
        }
        return largest;
    }

    /** The same targets beside an A of zeros, where that spares reading A. */
    static LeastSquares.Data withoutEntries(LeastSquares.Data data) {
        return data instanceof LeastSquares.Local local
                ? new LeastSquares.Local(
                        Operators.of(noEntries(local.a().rows(), local.a().cols())), local.b())
                : data;
    }

    private static SparseMatrix noEntries(int rows, int cols) {
        return SparseMatrix.ofTriplets(rows, cols, new int[0], new int[0], new double[0]);
    }

    Design.Storage storage() {
        return storage;
    }

    long storedEntries() {
        return operator == null ? source().storedEntries() : (long) operator.rows() * cols;
    }

    double[] columnNorms() {
        if (operator == null) {
            return ColumnScan.norms(source(), run);
        }
        return DoubleStream.concat(
                        Arrays.stream(Elementwise.columnNorms(ColumnScan.probeRows(operator, run))),
                        Arrays.stream(Elementwise.columnNorms(targets())))
                .toArray();
    }

    RowSource source() {
        if (source == null) {
            run.countPass();
            source = RowSource.of(Operators.toDense(Objects.requireNonNull(operator)), targets());
        }
        return source;
    }

    /** [W 1, W b]. */
    Matrix targets() {
        if (targets == null) {
            throw new InputException("this method keeps a vector as long as b, so it needs the rows in memory;"
                    + " methods auto, qr and spir take streamed rows, and a larger heap (-Xmx) may hold a file");
        }
        return targets;
    }

    Matrix sketch(Sketch sketch, int size, Run sketchRun) {
        if (source != null || operator == null || !sketch.isOblivious()) {
            return sketch.apply(source(), size, sketchRun);
        }
        Matrix sketched = Matrix.zeros(size, cols + targets().cols());
        int width = Math.max(1, SLAB_ENTRIES / operator.rows());
        for (int left = 0; left < cols; left += width) {
            Matrix slab = Matrix.zeros(operator.rows(), Math.min(width, cols - left));
            Operators.copyColumns(operator, left, slab);
            sketch.apply(RowSource.of(slab), size, sketchRun).copyTo(sketched.columnRange(left, left + slab.cols()));
        }
        sketch.apply(RowSource.of(targets()), size, sketchRun).copyTo(sketched.columnRange(cols, sketched.cols()));
        return sketched;
    }

    /** C'r over a last row of |r|^2, for r = d - C x or, without the targets, r = -C x. */
    Matrix sweep(Matrix x, boolean withTargets) {
        int unknowns = x.rows();
        Scratch residuals = scratch;
        Step step = (firstRow, a, b, sum) -> {
            Matrix r = residuals.take(b.rows(), x.cols());
            if (withTargets) {
                b.columnRange(unknowns - a.cols(), b.cols()).copyTo(r);
            } else {
                r.fill(0);
            }
            addResidualProduct(a, b, x, r, sum);
            Matrix squares = Matrix.wrap(1, x.cols(), Elementwise.columnSquares(r));
            Elementwise.add(1, squares, sum.rowRange(unknowns, unknowns + 1));
        };
        return pass(unknowns + 1, x.cols(), step);
    }

    /** Replaces r by r - C x and returns C'r, for the data rows. */
    Matrix residualProduct(Matrix x, Matrix r) {
        return pass(
                x.rows(),
                x.cols(),
                (firstRow, a, b, sum) ->
                        addResidualProduct(a, b, x, r.rowRange((int) firstRow, (int) firstRow + b.rows()), sum));
    }

    @FunctionalInterface
    private interface Step extends Serializable {
        void add(long firstRow, Transposable a, Matrix b, Matrix sum);
    }

    private Matrix pass(int sumRows, int sumCols, Step step) {
        if (operator != null) {
            run.countPass();
            Matrix sum = Matrix.zeros(sumRows, sumCols);
            step.add(0, operator, targets(), sum);
            return sum;
        }
        RowTask.Step<RowBlock, Matrix> add =
                (block, sum) -> step.add(block.firstRow(), Operators.of(block.a()), block.b(), sum);
        return source().sum(RowTask.summing(sumRows, sumCols, add), run);
    }

    private static void addResidualProduct(Transposable a, Matrix b, Matrix x, Matrix r, Matrix sum) {
        int cols = a.cols();
        Matrix ones = b.columnRange(0, x.rows() - cols);
        Products.add(-1, ones, x.rowRange(cols, x.rows()), r);
        Elementwise.add(1, a.residualProduct(x.rowRange(0, cols), r), sum.rowRange(0, cols));
        Products.addTransposed(1, ones, r, sum.rowRange(cols, x.rows()));
    }
}
