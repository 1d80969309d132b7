package dev.residua.numerics;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.RowBlock;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.PivotedQr;
import dev.residua.kernels.RowQr;
import dev.residua.kernels.Triangular;
import java.util.Arrays;

/**
 * A matrix W for which M W is an orthonormal basis of the columns of M, where M is [A b] or a sketch of it. At full
 * rank W W' is the inverse of M'M. Columns are scaled to equal length first, so their units do not decide the rank.
 *
 * @param map W, with one column for each unit of rank
 * @param roundingError an estimate of how far rounding leaves M W from orthonormal
 */
public record Whitening(Matrix map, double roundingError) {
    private static final double EPSILON = Math.ulp(1.0);
    private static final int SLAB_ENTRIES = 1 << 20;

    public int rank() {
        return map.cols();
    }

    /** Of the data itself, in two passes. */
    public static Whitening exact(RowSource data, Run run) {
        int cols = data.cols() + data.targets();
        double[] scales = ColumnScales.of(data, run);
        if (data.rows() <= cols) {
            RowTask<Matrix> copy = RowTask.summing((int) data.rows(), cols, (block, sum) -> {
                int top = (int) block.firstRow();
                block.copyTo(sum.rowRange(top, top + block.rows()));
            });
            return ofSmall(data.sum(copy, run), data.rows(), run);
        }
        RowTask<Matrix> factor = RowQr.task(cols, cols);
        if (ColumnScales.areHarmless(scales)) {
            Matrix triangle = data.sum(factor, run);
            Elementwise.scaleColumns(scales, triangle);
            return ofScaled(triangle, scales, data.rows());
        }
        return ofScaled(data.sum(scaled(factor, scales), run), scales, data.rows());
    }

    /** Of a sketch of the data. */
    public static Whitening sketched(RowSource data, Sketch sketch, int size, Run run) {
        Matrix small = sketch.apply(data, size, run);
        try {
            return ofSmall(small, data.rows(), run);
        } catch (InputException refused) {
            // An entry of the data is a better culprit to name than one of its sketch.
            ColumnScales.of(data, run);
            throw refused;
        }
    }

    /** Overwrites the matrix. */
    private static Whitening ofSmall(Matrix small, long dataRows, Run run) {
        run.checkCancelled();
        small.requireFinite("the sketch of A, whose sums overflowed,", 0);
        double[] scales = ColumnScales.of(small);
        Elementwise.scaleColumns(scales, small);
        return ofScaled(small.rows() > small.cols() ? RowQr.of(small, small.cols()) : small, scales, dataRows);
    }

    private static Whitening ofScaled(Matrix factor, double[] scales, long dataRows) {
        int cols = factor.cols();
        double[] units = Elementwise.columnNorms(factor);
        // Exactly equal lengths would let rounding, and so the way the rows were cut, choose the pivots and the basis.
        Arrays.setAll(units, j -> units[j] > 0 ? (1 - j / (16.0 * cols)) / units[j] : 0);
        Elementwise.scaleColumns(units, factor);
        // Rounding leaves about this much of a dependent column, as errors add up like a random walk over the rows.
        PivotedQr qr = new PivotedQr(factor.transposed(), 8 * EPSILON * (cols + Math.sqrt((double) dataRows)));
        int rank = qr.steps();
        Matrix map = Matrix.zeros(cols, rank);
        if (rank == 0) {
            return new Whitening(map, 0);
        }
        Matrix upper = qr.upper().columnRange(0, rank);
        // Rounding can choose the signs of the diagonal too.
        Matrix inverse = Matrix.zeros(rank, rank);
        for (int k = 0; k < rank; k++) {
            inverse.set(k, k, Math.signum(upper.get(k, k)));
        }
        Triangular.solve(upper, inverse);
        int[] order = qr.order();
        for (int k = 0; k < rank; k++) {
            inverse.rowRange(k, k + 1).copyTo(map.rowRange(order[k], order[k] + 1));
        }
        Elementwise.scaleRows(units, map);
        Elementwise.scaleRows(scales, map);
        return new Whitening(map, EPSILON * Elementwise.norm(inverse));
    }

    /** Hands a task dense slabs with scaled columns. */
    private static RowTask<Matrix> scaled(RowTask<Matrix> task, double[] scales) {
        return new RowTask<>() {
            @Override
            public Matrix start() {
                return task.start();
            }

            @Override
            public void add(RowBlock block, Matrix sum) {
                Slabs.forEach(block, SLAB_ENTRIES / block.cols(), rows -> {
                    Matrix slab = Matrix.zeros(rows.rows(), rows.cols());
                    rows.copyTo(slab);
                    Elementwise.scaleColumns(scales, slab);
                    task.add(new RowBlock(rows.firstRow(), slab, Matrix.zeros(rows.rows(), 0)), sum);
                });
            }

            @Override
            public void merge(Matrix other, Matrix sum) {
                task.merge(other, sum);
            }
        };
    }
}
