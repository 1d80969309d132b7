package dev.residua.kernels;

import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import java.io.Serializable;
import java.util.Arrays;

/**
 * A'(b - Ax) with every sum in twice the working precision, by error-free transformations (Ogita, Rump and Oishi,
 * "Accurate sum and dot product", 2005). Refining with it removes the effect of rounding in the residual, which
 * otherwise limits the answer to the digits that QR gives. A pass costs about four ordinary ones on data in cache.
 */
public final class Twofold implements Serializable {
    private static final int MOST_CHUNKS = 8;

    private final double[] high;
    private final double[] low;
    private double squares;

    /** An empty sum for a matrix of this many columns. */
    public Twofold(int cols) {
        high = new double[cols];
        low = new double[cols];
    }

    /** (high + low) += x (y + yLow). */
    static void addProduct(double x, double y, double yLow, double[] high, int highAt, double[] low, int lowAt) {
        double before = high[highAt];
        double total = before + x * y;
        double taken = total - before;
        high[highAt] = total;
        low[lowAt] += (before - (total - taken)) + Math.fma(x, y, -taken) + x * yLow;
    }

    /** (high + low) += x. */
    static void add(double x, double[] high, int highAt, double[] low, int lowAt) {
        double before = high[highAt];
        double total = before + x;
        double taken = total - before;
        high[highAt] = total;
        low[lowAt] += (before - (total - taken)) + (x - taken);
    }

    /**
     * Takes in the rows of C = [A E], with residual r = b - C x: adds C'r to the sum and |r|^2 to the squares.
     *
     * @param extra the dense columns E, possibly none
     * @param b one column
     */
    public void addRows(StoredMatrix a, Matrix extra, Matrix b, double[] x) {
        double[] negated = Arrays.stream(x).map(entry -> -entry).toArray();
        Twofold[] parts = new Twofold[Parallel.pieces(8.0 * a.storedEntries() - 8.0 * x.length, MOST_CHUNKS)];
        Parallel.forEach(parts.length, p -> {
            parts[p] = new Twofold(x.length);
            double[] residual = new double[Loops.SCRATCH];
            int end = Parallel.boundary(a.rows(), parts.length, p + 1);
            for (int i = Parallel.boundary(a.rows(), parts.length, p); i < end; i++) {
                residual[0] = b.get(i, 0);
                residual[1] = 0;
                parts[p].addRow(a, extra, i, negated, residual);
            }
        });
        for (Twofold part : parts) {
            add(part);
        }
    }

    private void addRow(StoredMatrix a, Matrix extra, int i, double[] negated, double[] residual) {
        int cols = a.cols();
        for (int j = 0; j < extra.cols(); j++) {
            addProduct(extra.get(i, j), negated[cols + j], 0, residual, 0, residual, 1);
        }
        if (a instanceof SparseMatrix sparse) {
            for (int k = sparse.start(i); k < sparse.start(i + 1); k++) {
                addProduct(sparse.values()[k], negated[sparse.columns()[k]], 0, residual, 0, residual, 1);
            }
        } else if (a instanceof Matrix dense) {
            Loops.BEST.dotTwofold(dense.array(i), dense.offset(i), negated, cols, residual);
        }
        double r = residual[0] + residual[1];
        double taken = r - residual[0];
        double rLow = (residual[0] - (r - taken)) + (residual[1] - taken);
        squares += r * r;
        if (a instanceof SparseMatrix sparse) {
            for (int k = sparse.start(i); k < sparse.start(i + 1); k++) {
                int j = sparse.columns()[k];
                addProduct(sparse.values()[k], r, rLow, high, j, low, j);
            }
        } else if (a instanceof Matrix dense) {
            Loops.BEST.axpyTwofold(r, rLow, dense.array(i), dense.offset(i), high, low, cols);
        }
        for (int j = 0; j < extra.cols(); j++) {
            addProduct(extra.get(i, j), r, rLow, high, cols + j, low, cols + j);
        }
    }

    /** Takes in the sum over other rows. */
    public void add(Twofold other) {
        squares += other.squares;
        for (int j = 0; j < high.length; j++) {
            add(other.high[j], high, j, low, j);
            low[j] += other.low[j];
        }
    }

    /** Entry j of C'r, rounded once. */
    public double product(int j) {
        return high[j] + low[j];
    }

    /** |r|^2. */
    public double squares() {
        return squares;
    }
}
