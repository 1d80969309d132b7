package dev.residua.kernels;

import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import java.util.Arrays;

/**
 * The dense product, blocked for the caches around {@link Loops#tile} (Goto and van de Geijn, "Anatomy of
 * high-performance matrix multiplication", 2008). A packed block of B stays in the second-level cache while packed
 * strips of A pass through the first. An entry's sum does not depend on how C is shared out among threads.
 */
final class TiledProduct {
    private static final Loops LOOPS = Loops.BEST;
    static final int TILE_ROWS = LOOPS.tileRows();
    static final int TILE_COLS = LOOPS.tileCols();
    private static final int DEPTH = 256;
    private static final int WIDTH = TILE_ROWS == 8 ? 384 : 192;

    /** The rows in a packed strip of A. Small tiles are quickest when it is as wide as a strip of B. */
    private static final int STRIP = TILE_ROWS == 8 ? TILE_ROWS : TILE_COLS;

    /** A transposed A is packed this many strips at a time, to use whole cache lines of each of its rows. */
    private static final int STRIPS = 8;

    private static final int MOST_CHUNKS = 16;
    private static final ThreadLocal<TiledProduct> BUFFERS = ThreadLocal.withInitial(TiledProduct::new);

    private final double[] packedA = new double[DEPTH * STRIP * STRIPS];
    private final double[] packedB = new double[DEPTH * WIDTH];
    private final double[] edge = new double[TILE_ROWS * TILE_COLS];

    /** One thread's share of a product. */
    @FunctionalInterface
    private interface Serial {
        void add(Matrix a, Matrix b, Matrix c);
    }

    /** C += alpha op(A) op(B), where op transposes if its flag is set. */
    static void add(double alpha, Matrix a, boolean flipA, Matrix b, boolean flipB, Matrix c) {
        int depth = flipA ? a.rows() : a.cols();
        double operations = (double) c.storedEntries() * depth / 4;
        Serial serial = c.cols() > SkinnyProduct.MOST_COLUMNS || c.rows() < c.cols() || (flipA && flipB)
                ? (left, right, sum) -> BUFFERS.get().multiply(alpha, left, flipA, right, flipB, sum)
                : (left, right, sum) -> SkinnyProduct.add(alpha, left, flipA, right, flipB, sum);
        if (depth >= 4L * Math.max(DEPTH, Math.max(c.rows(), c.cols())) && c.storedEntries() <= 1 << 18) {
            // A small C with a long sum: cutting C would make every thread read all of one operand.
            int chunks = Parallel.pieces(operations, Math.min(MOST_CHUNKS, depth / (2 * DEPTH)));
            Matrix sum = Chunks.sum(
                    depth,
                    chunks,
                    c.rows(),
                    c.cols(),
                    (from, to, part) -> serial.add(slice(a, flipA, from, to), slice(b, !flipB, from, to), part));
            Elementwise.add(1, sum, c);
            return;
        }
        boolean byRows = c.rows() >= c.cols();
        int length = byRows ? c.rows() : c.cols();
        int unit = byRows ? TILE_ROWS : TILE_COLS;
        int units = (length - 1) / unit + 1;
        int pieces = Math.min(Math.min(units, Parallel.threads()), Parallel.pieces(operations, 1 << 10));
        Parallel.forEach(pieces, p -> {
            int from = unit * Parallel.boundary(units, pieces, p);
            int to = (int) Math.min(length, (long) unit * Parallel.boundary(units, pieces, p + 1));
            Matrix left = byRows ? slice(a, !flipA, from, to) : a;
            Matrix right = byRows ? b : slice(b, flipB, from, to);
            serial.add(left, right, slice(c, byRows, from, to));
        });
    }

    private static Matrix slice(Matrix matrix, boolean ofRows, int from, int to) {
        return ofRows ? matrix.rowRange(from, to) : matrix.columnRange(from, to);
    }

    private void multiply(double alpha, Matrix a, boolean flipA, Matrix b, boolean flipB, Matrix c) {
        int total = flipA ? a.rows() : a.cols();
        int height = flipA ? STRIPS * STRIP : STRIP;
        for (int k = 0; k < total; k += DEPTH) {
            int depth = Math.min(DEPTH, total - k);
            for (int j = 0; j < c.cols(); j += WIDTH) {
                int cols = Math.min(WIDTH, c.cols() - j);
                if (flipB) {
                    packRowsAsStrips(1, b.block(j, k, cols, depth), TILE_COLS, packedB);
                } else {
                    for (int row = 0; row < depth; row++) {
                        LOOPS.pack(
                                b.array(k + row),
                                b.offset(k + row) + j,
                                cols,
                                packedB,
                                row * TILE_COLS,
                                depth * TILE_COLS);
                    }
                }
                for (int i = 0; i < c.rows(); i += height) {
                    int rows = Math.min(height, c.rows() - i);
                    if (flipA) {
                        packColumnsAsStrips(alpha, a.block(k, i, depth, rows), packedA);
                    } else {
                        packRowsAsStrips(alpha, a.block(i, k, rows, depth), STRIP, packedA);
                    }
                    multiplyPacked(depth, c.block(i, j, rows, cols));
                }
            }
        }
    }

    private void multiplyPacked(int depth, Matrix c) {
        for (int top = 0; top < c.rows(); top += STRIP) {
            for (int j = 0; j < c.cols(); j += TILE_COLS) {
                for (int i = top; i < Math.min(c.rows(), top + STRIP); i += TILE_ROWS) {
                    addTile(depth, packedA, top * depth + i - top, STRIP, packedB, j * depth, TILE_COLS, c, i, j, edge);
                }
            }
        }
    }

    /**
     * Adds one tile to C at (i, j), through {@code edge} where it overhangs C or C's rows are not evenly spaced. What
     * an overhanging tile computes from stale entries of the packed operands is never stored.
     */
    static void addTile(
            int depth,
            double[] a,
            int aAt,
            int aStep,
            double[] b,
            int bAt,
            int bStep,
            Matrix c,
            int i,
            int j,
            double[] edge) {
        if (i + TILE_ROWS <= c.rows() && j + TILE_COLS <= c.cols() && sharesArray(c, i, i + TILE_ROWS - 1)) {
            LOOPS.tile(depth, a, aAt, aStep, b, bAt, bStep, c.array(i), c.offset(i) + j, c.offset(i + 1) - c.offset(i));
            return;
        }
        Arrays.fill(edge, 0);
        LOOPS.tile(depth, a, aAt, aStep, b, bAt, bStep, edge, 0, TILE_COLS);
        int cols = Math.min(TILE_COLS, c.cols() - j);
        for (int row = i; row < Math.min(c.rows(), i + TILE_ROWS); row++) {
            LOOPS.axpy(1, edge, (row - i) * TILE_COLS, c.array(row), c.offset(row) + j, cols);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Identity is the question.
    static boolean sharesArray(Matrix c, int first, int last) {
        return c.array(first) == c.array(last);
    }

    /** Packs groups of {@code width} rows so that the entries of one column lie side by side. */
    static void packRowsAsStrips(double alpha, Matrix block, int width, double[] packed) {
        int depth = block.cols();
        for (int i = 0; i < block.rows(); i += 2) {
            int next = Math.min(i + 1, block.rows() - 1);
            double[] first = block.array(i);
            double[] second = block.array(next);
            int firstAt = block.offset(i);
            int secondAt = block.offset(next);
            int at = i / width * width * depth + i % width;
            for (int k = 0; k < depth; k++, at += width) {
                packed[at] = alpha * first[firstAt + k];
                packed[at + 1] = alpha * second[secondAt + k];
            }
        }
    }

    /** Packs groups of a tile's height of columns so that the entries of one row lie side by side. */
    static void packColumnsAsStrips(double alpha, Matrix block, double[] packed) {
        int depth = block.rows();
        for (int k = 0; k < depth; k++) {
            double[] row = block.array(k);
            int rowAt = block.offset(k);
            int j = 0;
            for (; j <= block.cols() - STRIP; j += STRIP) {
                for (int lane = 0; lane < STRIP; lane++) {
                    packed[j * depth + k * STRIP + lane] = alpha * row[rowAt + j + lane];
                }
            }
            for (int lane = 0; j + lane < block.cols(); lane++) {
                packed[j * depth + k * STRIP + lane] = alpha * row[rowAt + j + lane];
            }
        }
    }
}
