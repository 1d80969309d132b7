package dev.residua.kernels;

import dev.residua.api.Matrix;
import java.util.Arrays;

/**
 * One thread's product of a large dense A with a few dozen columns. Each entry of A is used too few times to pay for
 * packing, so the tiles read A where it lies, and the hardware fetches ahead while they compute.
 */
final class SkinnyProduct {
    static final int MOST_COLUMNS = 64;

    private static final Loops LOOPS = Loops.BEST;
    private static final int LANES = LOOPS.lanes();
    private static final int TILE_ROWS = TiledProduct.TILE_ROWS;
    private static final int TILE_COLS = TiledProduct.TILE_COLS;
    private static final int NARROW_ROWS = 8;

    /** The rows of B that are packed at once. */
    private static final int DEPTH = 2048;

    /** The stretch of A's rows that goes through all of B's columns before the next is read. */
    private static final int STRETCH = 128;

    /** The rows that A'B reads side by side: as many streams as the hardware can follow, which is fewer on older cores. */
    private static final int STREAMS = LANES == 8 ? 32 : 16;

    /** The columns of A whose part of A'B stays in the second-level cache. */
    private static final int WIDTH = 504;

    private static final ThreadLocal<SkinnyProduct> BUFFERS = ThreadLocal.withInitial(SkinnyProduct::new);

    private final double[] packedB = new double[DEPTH * MOST_COLUMNS];
    private final Matrix copiedA = Matrix.zeros(STREAMS, Math.max(DEPTH, WIDTH));
    private final double[] sums = new double[MOST_COLUMNS * WIDTH];

    /** C += alpha op(A) op(B), where at most one op transposes. */
    static void add(double alpha, Matrix a, boolean flipA, Matrix b, boolean flipB, Matrix c) {
        SkinnyProduct product = BUFFERS.get();
        if (flipA) {
            for (int j = 0; j < a.cols(); j += WIDTH) {
                int right = Math.min(a.cols(), j + WIDTH);
                product.addTransposed(alpha, a.columnRange(j, right), b, c.rowRange(j, right));
            }
            return;
        }
        for (int k = 0; k < a.cols(); k += DEPTH) {
            int end = Math.min(a.cols(), k + DEPTH);
            product.pack(alpha, flipB ? b.columnRange(k, end) : b.rowRange(k, end), flipB);
            product.addPacked(a.columnRange(k, end), c);
        }
    }

    private void pack(double alpha, Matrix b, boolean flipped) {
        int depth = flipped ? b.cols() : b.rows();
        for (int i = 0; i < b.rows(); i++) {
            double[] row = b.array(i);
            int at = b.offset(i);
            for (int j = 0; j < b.cols(); j++) {
                int k = flipped ? j : i;
                int col = flipped ? i : j;
                packedB[(col & -LANES) * depth + k * LANES + (col & (LANES - 1))] = alpha * row[at + j];
            }
        }
    }

    private void addPacked(Matrix a, Matrix c) {
        int depth = a.cols();
        for (int i = 0; i < a.rows(); i += NARROW_ROWS) {
            int height = Math.min(NARROW_ROWS, a.rows() - i);
            Matrix strip = height == NARROW_ROWS && TiledProduct.sharesArray(a, i, i + height - 1)
                    ? a.rowRange(i, i + height)
                    : copy(a.rowRange(i, i + height), copiedA);

            int at = strip.offset(0);
            int step = strip.offset(1) - at;
            int width = Gram.roundUp(c.cols(), LANES);
            Arrays.fill(sums, 0, NARROW_ROWS * width, 0);
            for (int k = 0; k < depth; k += STRETCH) {
                int length = Math.min(STRETCH, depth - k);
                LOOPS.narrowTiles(length, strip.array(0), at + k, step, packedB, k * LANES, depth * LANES, sums, width);
            }
            for (int row = 0; row < height; row++) {
                LOOPS.axpy(1, sums, row * width, c.array(i + row), c.offset(i + row), c.cols());
            }
        }
    }

    /** Builds B'A, whose rows run along those of A. What overhanging tiles compute is never stored. */
    private void addTransposed(double alpha, Matrix a, Matrix b, Matrix c) {
        int height = Gram.roundUp(b.cols(), TILE_ROWS);
        int width = Gram.roundUp(a.cols(), TILE_COLS);
        Arrays.fill(sums, 0, height * width, 0);
        for (int top = 0; top < a.rows(); top += STREAMS) {
            int depth = Math.min(STREAMS, a.rows() - top);
            int last = top + depth - 1;
            for (int k = 0; k < depth; k++) {
                System.arraycopy(b.array(top + k), b.offset(top + k), packedB, k * height, b.cols());
            }
            Matrix slab = TiledProduct.sharesArray(a, top, last) && a.offset(last) + width <= a.array(last).length
                    ? a.rowRange(top, last + 1)
                    : copy(a.rowRange(top, last + 1), copiedA);
            int at = slab.offset(0);
            int step = slab.offset(Math.min(1, depth - 1)) - at;
            for (int j = 0; j < width; j += TILE_COLS) {
                for (int i = 0; i < height; i += TILE_ROWS) {
                    LOOPS.tile(
                            depth,
                            packedB,
                            i,
                            height,
                            slab.array(0),
                            at + j,
                            step,
                            sums,
                            j * height + i * TILE_COLS,
                            TILE_COLS);
                }
            }
        }
        for (int j = 0; j < a.cols(); j++) {
            double[] row = c.array(j);
            int rowAt = c.offset(j);
            int at = j / TILE_COLS * TILE_COLS * height + j % TILE_COLS;
            for (int i = 0; i < b.cols(); i++) {
                row[rowAt + i] += alpha * sums[at + i * TILE_COLS];
            }
        }
    }

    /** For rows that are not evenly spaced in one array, or that a tile would overhang. */
    private static Matrix copy(Matrix rows, Matrix buffer) {
        rows.copyTo(buffer.block(0, 0, rows.rows(), rows.cols()));
        return buffer;
    }
}
