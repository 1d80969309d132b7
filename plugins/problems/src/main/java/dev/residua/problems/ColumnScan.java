package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.RandomFills;
import java.util.Arrays;

/** The first look at the data: column norms, and where those are suspicious, bad entries and extreme magnitudes. */
final class ColumnScan {
    /** Within these norms, the products and squares that solvers form neither overflow nor underflow. */
    private static final double RANGE = 1e50;

    /** Gaussian vectors behind the estimates of a matrix-free A's norms, whose standard error is 25%. */
    private static final int PROBES = 8;

    private ColumnScan() {}

    static boolean inRange(double magnitude) {
        return magnitude >= 1 / RANGE && magnitude <= RANGE;
    }

    /** The norms of the columns of A and then of b, in one pass. */
    static double[] norms(RowSource rows, Run run) {
        int cols = rows.cols();
        Matrix squares = rows.sum(
                RowTask.summing(cols + rows.targets(), 1, (block, sum) -> {
                    Elementwise.add(1, Matrix.ofColumn(Elementwise.columnSquares(block.a())), sum.rowRange(0, cols));
                    Elementwise.add(
                            1, Matrix.ofColumn(Elementwise.columnSquares(block.b())), sum.rowRange(cols, sum.rows()));
                }),
                run);
        return Arrays.stream(squares.toArray()).map(Math::sqrt).toArray();
    }

    /**
     * The largest weighted magnitude in each column of A, in the column of ones if there is one, and in each of b.
     *
     * @throws InputException at the first entry that is not finite
     */
    static double[] magnitudes(RowSource raw, RowScaling weights, boolean intercept, Run run) {
        int firstTarget = raw.cols() + (intercept ? 1 : 0);
        int targets = weights.targetsOf(raw);
        RowTask<double[]> task = RowTask.of(
                () -> new double[firstTarget + targets],
                (block, largest) -> {
                    Matrix b = block.b().columnRange(0, targets);
                    block.a().requireFinite("A", block.firstRow());
                    b.requireFinite("b", block.firstRow());
                    RowScaling local = weights.forRowsOf(block);
                    raise(block.a(), block.firstRow(), local, largest, 0);
                    raise(b, block.firstRow(), local, largest, firstTarget);
                },
                (other, largest) -> Arrays.setAll(largest, j -> Math.max(largest[j], other[j])));
        double[] largest = raw.sum(task, run);
        Arrays.fill(largest, raw.cols(), firstTarget, 1);
        return largest;
    }

    static void raise(StoredMatrix a, long firstRow, RowScaling weights, double[] largest, int at) {
        for (int i = 0; i < a.rows(); i++) {
            double weight = weights.rootWeight(firstRow + i);
            if (a instanceof SparseMatrix sparse) {
                for (int k = sparse.start(i); k < sparse.start(i + 1); k++) {
                    int j = at + sparse.columns()[k];
                    largest[j] = Math.max(largest[j], weight * Math.abs(sparse.values()[k]));
                }
            } else if (a instanceof Matrix dense) {
                double[] row = dense.array(i);
                int start = dense.offset(i);
                for (int j = 0; j < a.cols(); j++) {
                    double magnitude = weight * Math.abs(row[start + j]);
                    if (magnitude > largest[at + j]) {
                        largest[at + j] = magnitude;
                    }
                }
            }
        }
    }

    /** A few random combinations of a matrix-free A's rows, whose column norms estimate those of A. */
    static Matrix probeRows(Transposable a, Run run) {
        Matrix probes = RandomFills.gaussian(run.key().child("column norms"), PROBES, a.rows());
        Elementwise.scale(1 / Math.sqrt(PROBES), probes);
        run.countPass();
        Matrix rows = a.transposeTimes(probes.transposed()).transposed();
        for (int j = 0; j < rows.cols(); j++) {
            if (!Arrays.stream(rows.column(j)).allMatch(Double::isFinite)) {
                throw new InputException("the operator A gave NaN or infinity for column " + (j + 1)
                        + " (counting from 1) in a product with its transpose");
            }
        }
        return rows;
    }
}
