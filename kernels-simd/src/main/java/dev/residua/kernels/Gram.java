package dev.residua.kernels;

import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * The Gram matrix A'A, at half the cost of a general product. Both tile operands come from one packed slab of rows.
 * Only the lower triangle of the sum is meaningful until {@link #mirror} is called.
 */
public final class Gram {
    private static final Loops LOOPS = Loops.BEST;
    private static final int TILE_ROWS = TiledProduct.TILE_ROWS;
    private static final int TILE_COLS = TiledProduct.TILE_COLS;

    /** Up to this many columns each thread sums rows of its own; above it the threads share out the sum. */
    private static final int NARROW = 256;

    /** Packed columns of doubles that stay in the second-level cache together. */
    private static final int COLUMNS_PER_BLOCK = 288;

    private static final int ROWS_PER_PIECE = 8 * TILE_ROWS;
    private static final int MOST_CHUNKS = 16;

    /** Float sums move to double after this many slabs, which is too few to add much rounding. */
    private static final int SLABS_PER_FLUSH = 16;

    /** Above this share of nonzeros, dense tiles beat scattered updates. */
    private static final double DENSE_SHARE = 0.1;

    private Gram() {}

    /** Adds the lower triangle of A'A to {@code sum}, in m n^2 operations or the sum of squared row lengths. */
    public static void add(StoredMatrix a, Matrix sum) {
        if (a instanceof SparseMatrix sparse && a.storedEntries() < DENSE_SHARE * a.rows() * a.cols()) {
            SparseProducts.addGram(sparse, sum);
        } else {
            add(a, sum, rows -> new DoubleSlab(a.cols(), rows));
        }
    }

    /**
     * Adds the lower triangle of D A'A D at twice the rate, with products in float and long sums in double. Entries have
     * errors near 1e-7 of the columns' norms.
     *
     * @param scales the diagonal of D, which must bring the entries into the range of floats
     */
    public static void addInFloat(Matrix a, double[] scales, Matrix sum) {
        add(a, sum, rows -> new FloatSlab(scales, rows));
    }

    /** Copies the lower triangle over the upper. */
    public static void mirror(Matrix sum) {
        int n = sum.rows();
        if (n > 32) {
            mirror(sum.block(0, 0, n / 2, n / 2));
            mirror(sum.block(n / 2, n / 2, n - n / 2, n - n / 2));
            sum.block(n / 2, 0, n - n / 2, n / 2).transposeTo(sum.block(0, n / 2, n / 2, n - n / 2));
            return;
        }
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < i; j++) {
                sum.set(j, i, sum.get(i, j));
            }
        }
    }

    private static void add(StoredMatrix a, Matrix sum, IntFunction<Slab> slabs) {
        int n = a.cols();
        if (sum.rows() != n || sum.cols() != n) {
            throw new IllegalArgumentException("the Gram matrix of " + a.shape() + " does not fit " + sum.shape());
        }
        if (n > NARROW) {
            addSlabs(a, sum, slabs.apply(a.rows()));
        } else if (n > 0) {
            // Padding to whole tiles keeps a narrow sum off the slower path for edges.
            int padded = roundUp(n, 2 * TILE_COLS);
            int chunks = Parallel.pieces(a.rows() * (double) n * padded / 8, Math.min(MOST_CHUNKS, a.rows() / 512));
            Matrix total = Chunks.sum(
                    a.rows(),
                    chunks,
                    roundUp(n, TILE_ROWS),
                    padded,
                    (from, to, part) -> addSlabs(a.rowRange(from, to), part, slabs.apply(to - from)));
            Elementwise.add(1, total.block(0, 0, n, n), sum);
        }
    }

    private static void addSlabs(StoredMatrix a, Matrix sum, Slab slab) {
        int n = a.cols();
        Matrix densified = Matrix.zeros(a instanceof Matrix ? 0 : slab.capacity, n);
        int block = COLUMNS_PER_BLOCK * slab.width / TILE_COLS;
        int rowPieces = (n - 1) / ROWS_PER_PIECE + 1;
        for (int top = 0; top < a.rows(); top += slab.capacity) {
            int depth = Math.min(slab.capacity, a.rows() - top);
            StoredMatrix stored = a.rowRange(top, top + depth);
            Matrix rows = stored instanceof Matrix dense ? dense : densified.rowRange(0, depth);
            if (stored instanceof SparseMatrix) {
                stored.copyTo(rows);
            }
            Parallel.forRanges(depth, 4L * n, (from, to) -> slab.pack(rows, from, to));
            Parallel.forEach(((n - 1) / block + 1) * rowPieces, piece -> {
                int left = piece / rowPieces * block;
                int first = (rowPieces - 1 - piece % rowPieces) * ROWS_PER_PIECE;
                slab.addTiles(depth, first, Math.min(n, first + ROWS_PER_PIECE), left, left + block, sum);
            });
            if ((top / slab.capacity + 1) % SLABS_PER_FLUSH == 0 || top + depth == a.rows()) {
                slab.flush(sum);
            }
        }
    }

    static int roundUp(int value, int unit) {
        return (value + unit - 1) / unit * unit;
    }

    /** Some rows of A, packed in strips of a tile's width. */
    private abstract static class Slab {
        final int width;
        final int capacity;

        Slab(int width, int capacity) {
            this.width = width;
            this.capacity = Math.max(1, capacity);
        }

        /** Where column j of the first row is packed. */
        final int position(int j) {
            return j / width * width * capacity + j % width;
        }

        abstract void pack(Matrix rows, int from, int to);

        /** Adds those tiles of the given rows and columns that reach the lower triangle. */
        abstract void addTiles(int depth, int top, int bottom, int left, int right, Matrix sum);

        /** Adds whatever {@link #addTiles} has held back. */
        void flush(Matrix sum) {}
    }

    private static final class DoubleSlab extends Slab {

        private final double[] packed;

        DoubleSlab(int cols, int rows) {
            super(TILE_COLS, Math.min(rows, cols > NARROW ? 256 : 128));
            packed = new double[capacity * roundUp(cols, width)];
        }

        @Override
        void pack(Matrix rows, int from, int to) {
            for (int k = from; k < to; k++) {
                LOOPS.pack(rows.array(k), rows.offset(k), rows.cols(), packed, k * width, capacity * width);
            }
        }

        @Override
        void addTiles(int depth, int top, int bottom, int left, int right, Matrix sum) {
            double[] edge = new double[TILE_ROWS * TILE_COLS];
            for (int i = top; i < bottom; i += TILE_ROWS) {
                for (int j = left; j < right && j < Math.min(bottom, i + TILE_ROWS); j += TILE_COLS) {
                    TiledProduct.addTile(
                            depth, packed, position(i), width, packed, position(j), width, sum, i, j, edge);
                }
            }
        }
    }

    private static final class FloatSlab extends Slab {
        private final double[] scales;
        private final float[] packed;

        /** For each row of tiles, its sums, a tile after another. */
        private final float[][] tiles;

        FloatSlab(double[] scales, int rows) {
            super(2 * TILE_COLS, Math.min(rows, 256));
            this.scales = scales;
            packed = new float[capacity * roundUp(scales.length, width)];
            tiles = new float[(scales.length - 1) / TILE_ROWS + 1][];
            Arrays.setAll(tiles, i -> new float[TILE_ROWS * roundUp(i * TILE_ROWS + 1, width)]);
        }

        @Override
        void pack(Matrix rows, int from, int to) {
            float[] rounded = new float[scales.length + LOOPS.lanes()];
            for (int k = from; k < to; k++) {
                LOOPS.roundToFloats(rows.array(k), rows.offset(k), scales, rounded);
                for (int j = 0; j < scales.length; j += width) {
                    System.arraycopy(rounded, j, packed, j * capacity + k * width, Math.min(width, scales.length - j));
                }
            }
        }

        @Override
        void addTiles(int depth, int top, int bottom, int left, int right, Matrix sum) {
            for (int i = top; i < bottom; i += TILE_ROWS) {
                for (int j = left; j < right && j <= i; j += width) {
                    LOOPS.tile(depth, packed, position(i), position(j), tiles[i / TILE_ROWS], j * TILE_ROWS);
                }
            }
        }

        @Override
        void flush(Matrix sum) {
            Parallel.forRanges(tiles.length, (long) TILE_ROWS * scales.length, (from, to) -> {
                for (int i = from * TILE_ROWS; i < Math.min(scales.length, to * TILE_ROWS); i++) {
                    double[] row = sum.array(i);
                    float[] sums = tiles[i / TILE_ROWS];
                    for (int left = 0; left <= i; left += width) {
                        int at = left * TILE_ROWS + i % TILE_ROWS * width;
                        int rowAt = sum.offset(i) + left;
                        for (int j = 0, cols = Math.min(width, i + 1 - left); j < cols; j++) {
                            row[rowAt + j] += sums[at + j];
                        }
                    }
                }
                Arrays.stream(tiles, from, to).forEach(sums -> Arrays.fill(sums, 0));
            });
        }
    }
}
