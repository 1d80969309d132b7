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

    /** V', a reflector to a row. Each is still to be multiplied by its scale, which saves a sweep over it. */
    private final Matrix reflectors;

    private final double[] scales;

    /** V, for the tiles of V'W. */
    private final double[] byRows;

    /** T. */
    private final double[] coupling;

    private final double[] dots;

    private final int[] group = new int[4];
    private final double[] scratch = new double[Loops.SCRATCH];

    QrSlab(Matrix triangle, int rows) {
        this.triangle = triangle;
        int pivots = triangle.rows();
        panelWidth = pivots <= 192 ? 8 : pivots <= 512 ? 16 : 32;
        // Tiles may overhang the last column. An odd count of cache lines keeps a column's entries out of one set.
        stride = (Gram.roundUp(triangle.cols() + Math.max(8, TILE_COLS), 8) / 8 | 1) * 8;
        capacity = Gram.roundUp(Math.min(rows, Math.max(8, Math.min(256, (1 << 24) / stride))), TILE_ROWS);
        entries = new double[capacity * stride];
        slab = Matrix.wrap(capacity, stride, entries);
        reflectors = Matrix.zeros(panelWidth, capacity + 8);
        byRows = new double[capacity * panelWidth];
        scales = new double[panelWidth];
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
        for (int j = 0; j < width; j += 8) {
            transposeEight(entries, first + j, 1, stride, v, panel.offset(j), reflectors.cols(), 1, height);
        }
        for (int j = 0; j < width; j++) {
            int at = panel.offset(j);
            // One sweep gives the column's norm, its products with later columns and those with earlier reflectors.
            for (int k = 0; k < width; k += 4) {
                LOOPS.dotFour(panel, ThinProducts.choose(group, k, 1), v, at, scratch);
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
            scales[j] = scale;
            extendCoupling(j, tau, scale);
        }
        for (int j = 0; j < width; j += 8) {
            transposeEight(v, panel.offset(j), reflectors.cols(), 1, byRows, j, 1, panelWidth, height);
        }
    }

    /** Column j of T is -tau T V'v, over tau. */
    private void extendCoupling(int j, double tau, double scale) {
        for (int i = 0; i < j; i++) {
            double sum = 0;
            for (int k = i; k < j; k++) {
                sum += coupling[i * panelWidth + k] * (scales[k] * dots[k]);
            }
            coupling[i * panelWidth + j] = -tau * (scale * sum);
        }
        coupling[j * panelWidth + j] = tau;
    }

    /** Copies eight vectors that lie {@code next} apart. Written out, because a loop of eight costs more than its body. */
    private static void transposeEight(
            double[] x, int xAt, int xNext, int xStep, double[] y, int yAt, int yNext, int yStep, int length) {
        for (int i = 0; i < length; i++) {
            int from = xAt + i * xStep;
            int to = yAt + i * yStep;
            y[to] = x[from];
            y[to + yNext] = x[from + xNext];
            y[to + 2 * yNext] = x[from + 2 * xNext];
            y[to + 3 * yNext] = x[from + 3 * xNext];
            y[to + 4 * yNext] = x[from + 4 * xNext];
            y[to + 5 * yNext] = x[from + 5 * xNext];
            y[to + 6 * yNext] = x[from + 6 * xNext];
            y[to + 7 * yNext] = x[from + 7 * xNext];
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

    /** The first half of {@code work} is R + V'W, the second Z and then what the unscaled V is multiplied by. */
    private void updateStrip(int first, int width, int height, int left, double[] work) {
        int cols = Math.min(TILE_COLS, triangle.cols() - left);
        int zAt = panelWidth * TILE_COLS;
        Arrays.fill(work, 0);
        for (int i = 0; i < width; i += TILE_ROWS) {
            LOOPS.tile(height, byRows, i, panelWidth, entries, left, stride, work, i * TILE_COLS, TILE_COLS);
            int depth = Math.min(width, i + TILE_ROWS);
            for (int k = i; k < depth; k++) {
                LOOPS.combine(
                        1,
                        triangle.array(first + k),
                        triangle.offset(first + k) + left,
                        scales[k],
                        work,
                        k * TILE_COLS,
                        cols);
            }
            LOOPS.tile(depth, coupling, i, panelWidth, work, 0, TILE_COLS, work, zAt + i * TILE_COLS, TILE_COLS);
        }
        for (int i = 0; i < width; i++) {
            int at = zAt + i * TILE_COLS;
            LOOPS.axpy(-1, work, at, triangle.array(first + i), triangle.offset(first + i) + left, cols);
            LOOPS.combine(-scales[i], work, at, 0, work, at, cols);
            Arrays.fill(work, at + cols, at + TILE_COLS, 0);
        }
        double[] v = reflectors.array(0);
        for (int i = 0; first + width < triangle.rows() && i < height; i += TILE_ROWS) {
            LOOPS.tile(width, v, i, reflectors.cols(), work, zAt, TILE_COLS, entries, i * stride + left, stride);
        }
    }
}
