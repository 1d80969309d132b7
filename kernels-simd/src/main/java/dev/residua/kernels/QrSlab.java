package dev.residua.kernels;

import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.RowBlock;
import java.util.Arrays;

/**
 * Folds slabs of rows W into a triangle R, a panel of columns at a time.
 *
 * <p>The reflectors of a panel are [I; V], because R is already triangular. They are applied together as
 * Z = T'(R + V'W), R -= Z, W -= V Z (Schreiber and Van Loan's compact WY form, 1989), with the tiles working on the
 * slab where it lies.
 */
final class QrSlab {
    private static final Loops LOOPS = Loops.BEST;
    private static final int TILE_ROWS = TiledProduct.TILE_ROWS;
    private static final int TILE_COLS = TiledProduct.TILE_COLS;

    /** Below this, squares have lost digits to underflow, and the column is far below any rank threshold. */
    private static final double NEGLIGIBLE_SQUARES = 1e-290;

    private final Matrix triangle;
    private final int panelWidth;
    private final int capacity;
    private final int stride;
    private final double[] entries;
    private final Matrix slab;

    /** V', a reflector to a row. */
    private final Matrix reflectors;

    /** V, for the tiles of V'W. */
    private final double[] byRows;

    /** T. */
    private final double[] coupling;

    private final double[] dots;
    private final double[] scratch = new double[Loops.SCRATCH];

    QrSlab(Matrix triangle, int rows) {
        this.triangle = triangle;
        int pivots = triangle.rows();
        panelWidth = pivots <= 192 ? 8 : pivots <= 512 ? 16 : 32;
        // Tiles may overhang the last column. An odd count of cache lines keeps a column's entries out of one set.
        stride = (Gram.roundUp(triangle.cols() + TILE_COLS, 8) / 8 | 1) * 8;
        capacity = Gram.roundUp(Math.min(rows, Math.max(8, Math.min(256, (1 << 24) / stride))), TILE_ROWS);
        entries = new double[capacity * stride];
        slab = Matrix.wrap(capacity, stride, entries);
        reflectors = Matrix.zeros(panelWidth, capacity + 8);
        byRows = new double[capacity * panelWidth];
        coupling = new double[panelWidth * panelWidth];
        dots = new double[panelWidth];
    }

    void addAll(RowBlock block) {
        for (int top = 0; top < block.rows(); top += capacity) {
            int rows = Math.min(capacity, block.rows() - top);
            int height = Gram.roundUp(rows, TILE_ROWS);
            block.rowRange(top, top + rows).copyTo(slab.block(0, 0, rows, triangle.cols()));
            slab.rowRange(rows, height).fill(0);
            for (int first = firstNonzeroColumn(rows); first < triangle.rows(); first += panelWidth) {
                int width = Math.min(panelWidth, triangle.rows() - first);
                factorPanel(first, width, height);
                updateRest(first, width, height);
            }
        }
    }

    private int firstNonzeroColumn(int rows) {
        int first = triangle.rows();
        for (int i = 0; i < rows; i++) {
            int j = 0;
            while (j < first && entries[i * stride + j] == 0) {
                j++;
            }
            first = j;
        }
        return first;
    }

    private void factorPanel(int first, int width, int height) {
        Matrix panel = reflectors.columnRange(0, height);
        double[] v = panel.array(0);
        transpose(entries, first, stride, v, 0, reflectors.cols(), height, width);
        for (int j = 0; j < width; j++) {
            int at = panel.offset(j);
            // One sweep gives the column's norm, its products with later columns and those with earlier reflectors.
            for (int k = 0; k < width; k += 4) {
                LOOPS.dotFour(panel, k, v, at, scratch);
                System.arraycopy(scratch, 0, dots, k, 4);
            }
            double tau = 0;
            double scale = 0;
            if (dots[j] > NEGLIGIBLE_SQUARES) {
                double[] row = triangle.array(first + j);
                int rowAt = triangle.offset(first + j) + first;
                double alpha = row[rowAt + j];
                double beta = -Math.copySign(Math.sqrt(alpha * alpha + dots[j]), alpha);
                tau = (beta - alpha) / beta;
                scale = 1 / (alpha - beta);
                row[rowAt + j] = beta;
                for (int k = j + 1; k < width; k++) {
                    double z = tau * (row[rowAt + k] + scale * dots[k]);
                    row[rowAt + k] -= z;
                    LOOPS.axpy(-z * scale, v, at, v, panel.offset(k), height);
                }
            }
            LOOPS.combine(scale, v, at, 0, v, at, height);
            extendCoupling(j, tau, scale);
        }
        transpose(v, 0, reflectors.cols(), byRows, 0, panelWidth, width, height);
    }

    /** Column j of T is -tau T V'v, over tau. */
    private void extendCoupling(int j, double tau, double scale) {
        for (int i = 0; i < j; i++) {
            double sum = 0;
            for (int k = i; k < j; k++) {
                sum += coupling[i * panelWidth + k] * dots[k];
            }
            coupling[i * panelWidth + j] = -tau * (scale * sum);
        }
        coupling[j * panelWidth + j] = tau;
    }

    private static void transpose(
            double[] from, int fromAt, int fromStep, double[] to, int toAt, int toStep, int rows, int cols) {
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                to[toAt + j * toStep + i] = from[fromAt + i * fromStep + j];
            }
        }
    }

    private void updateRest(int first, int width, int height) {
        int start = first + width;
        int strips = (triangle.cols() - start + TILE_COLS - 1) / TILE_COLS;
        Parallel.forRanges(strips, (long) width * height * TILE_COLS / 2, (from, to) -> {
            double[] work = new double[2 * panelWidth * TILE_COLS];
            for (int strip = from; strip < to; strip++) {
                updateStrip(first, width, height, start + strip * TILE_COLS, work);
            }
        });
    }

    /** The first half of {@code work} is R + V'W, the second Z and then -Z. */
    private void updateStrip(int first, int width, int height, int left, double[] work) {
        int cols = Math.min(TILE_COLS, triangle.cols() - left);
        int zAt = panelWidth * TILE_COLS;
        Arrays.fill(work, 0);
        for (int i = 0; i < width; i++) {
            System.arraycopy(triangle.array(first + i), triangle.offset(first + i) + left, work, i * TILE_COLS, cols);
        }
        for (int i = 0; i < width; i += TILE_ROWS) {
            LOOPS.tile(height, byRows, i, panelWidth, entries, left, stride, work, i * TILE_COLS, TILE_COLS);
            int depth = Math.min(width, i + TILE_ROWS);
            LOOPS.tile(depth, coupling, i, panelWidth, work, 0, TILE_COLS, work, zAt + i * TILE_COLS, TILE_COLS);
        }
        LOOPS.combine(-1, work, zAt, 0, work, zAt, width * TILE_COLS);
        for (int i = 0; i < width; i++) {
            LOOPS.axpy(
                    1, work, zAt + i * TILE_COLS, triangle.array(first + i), triangle.offset(first + i) + left, cols);
        }
        double[] v = reflectors.array(0);
        for (int i = 0; first + width < triangle.rows() && i < height; i += TILE_ROWS) {
            LOOPS.tile(width, v, i, reflectors.cols(), work, zAt, TILE_COLS, entries, i * stride + left, stride);
        }
    }
}
