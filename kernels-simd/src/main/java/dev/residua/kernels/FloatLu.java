package dev.residua.kernels;

import dev.residua.api.Parallel;
import dev.residua.api.Run;
import java.util.Arrays;
import java.util.stream.IntStream;

/** LU with row pivoting in single precision, blocked and threaded: 2n^3/3 operations and 4n^2 bytes. */
public final class FloatLu {
    private static final Loops LOOPS = Loops.BEST;
    private static final int TILE_ROWS = LOOPS.tileRows();
    private static final int WIDTH = 2 * LOOPS.tileCols();

    /** Up to this many columns are eliminated one by one; more are halved until the work is in products. */
    private static final int BASE = 8;

    private static final int DEPTH = 256;
    private static final int SOLVED_TOGETHER = 128;

    /** The packed columns that stay in the second-level cache together. */
    private static final int BLOCK = 576;

    /** Both factors of a product, in strips of a tile's width. */
    private final float[] packed;

    private final float[][] rows;
    private final int[] order;

    private FloatLu(float[][] rows) {
        this.rows = rows;
        packed = new float[2 * Gram.roundUp(rows.length, WIDTH) * Math.min(DEPTH, rows.length)];
        this.order = IntStream.range(0, rows.length).toArray();
    }

    /**
     * Factors the rows of a square matrix in place. Its entries should be of order 1: a pivot that vanishes is replaced
     * by the rounding unit, so that the factors are those of a nonsingular matrix nearby.
     */
    public static FloatLu factorInPlace(float[][] rows, Run run) {
        FloatLu lu = new FloatLu(rows);
        lu.factor(0, rows.length, run);
        return lu;
    }

    /** Factors some columns, from the diagonal down (Toledo, 1997). */
    private void factor(int first, int end, Run run) {
        run.checkCancelled();
        if (end - first <= BASE) {
            factorPanel(first, end);
            return;
        }
        int middle = split(first, end);
        factor(first, middle, run);
        substitute(first, middle, middle, end);
        subtractProduct(middle, rows.length, first, middle, middle, end);
        factor(middle, end, run);
    }

    private static int split(int first, int end) {
        return first + Gram.roundUp((end - first) / 2, end - first > 2 * WIDTH ? WIDTH : 8);
    }

    private void factorPanel(int first, int end) {
        int best = first;
        for (int i = first + 1; i < rows.length; i++) {
            best = Math.abs(rows[i][first]) > Math.abs(rows[best][first]) ? i : best;
        }
        for (int k = first; k < end; k++) {
            float[] pivot = rows[best];
            rows[best] = rows[k];
            rows[k] = pivot;
            int origin = order[best];
            order[best] = order[k];
            order[k] = origin;
            if (Math.abs(pivot[k]) < Float.MIN_NORMAL) {
                pivot[k] = Math.ulp(1f);
            }
            best = eliminate(k, end);
        }
    }

    /** Clears column k within the panel, and returns the row with the next pivot, found on the same sweep. */
    private int eliminate(int k, int end) {
        float[] pivot = rows[k];
        int best = k + 1;
        float largest = 0;
        for (int i = k + 1; i < rows.length; i++) {
            float[] row = rows[i];
            row[k] /= pivot[k];
            subtract(row[k], pivot, row, k + 1, end);
            if (Math.abs(row[k + 1]) > largest) {
                largest = Math.abs(row[k + 1]);
                best = i;
            }
        }
        return best;
    }

    /** Applies the inverse of L's diagonal block to the part of those rows from {@code left} up to {@code right}. */
    private void substitute(int first, int end, int left, int right) {
        if (end - first > BASE) {
            int middle = split(first, end);
            substitute(first, middle, left, right);
            subtractProduct(middle, end, first, middle, left, right);
            substitute(middle, end, left, right);
            return;
        }
        for (int i = first + 1; i < end; i++) {
            for (int k = first; k < i; k++) {
                subtract(rows[i][k], rows[k], rows[i], left, right);
            }
        }
    }

    /** Takes from a block the product of the columns {@code first} to {@code end} beside it and those rows above it. */
    private void subtractProduct(int top, int bottom, int first, int end, int left, int right) {
        int strips = (bottom - top - 1) / WIDTH + 1;
        for (int start = first; start < end; start += DEPTH) {
            int from = start;
            int depth = Math.min(DEPTH, end - start);
            int upperAt = strips * WIDTH * depth;
            Parallel.forRanges(depth, right - left, (low, high) -> {
                for (int k = low; k < high; k++) {
                    for (int j = left; j < right; j += WIDTH) {
                        int at = upperAt + (j - left) * depth + k * WIDTH;
                        System.arraycopy(rows[from + k], j, packed, at, Math.min(WIDTH, right - j));
                    }
                }
            });
            Parallel.forRanges(strips, (long) WIDTH * depth * (4 + (right - left) / 8), (low, high) -> {
                int last = Math.min(bottom, top + high * WIDTH);
                for (int i = top + low * WIDTH; i < last; i++) {
                    float[] row = rows[i];
                    int at = position(i - top, depth);
                    for (int k = 0; k < depth; k++) {
                        packed[at + k * WIDTH] = -row[from + k];
                    }
                }
                float[] tile = new float[TILE_ROWS * WIDTH];
                for (int block = left; block < right; block += BLOCK) {
                    for (int i = top + low * WIDTH; i < last; i += TILE_ROWS) {
                        for (int j = block; j < Math.min(right, block + BLOCK); j += WIDTH) {
                            addTile(
                                    depth,
                                    position(i - top, depth),
                                    upperAt + (j - left) * depth,
                                    i,
                                    Math.min(TILE_ROWS, last - i),
                                    j,
                                    Math.min(WIDTH, right - j),
                                    tile);
                        }
                    }
                }
            });
        }
    }

    private static int position(int index, int depth) {
        return index / WIDTH * WIDTH * depth + index % WIDTH;
    }

    /** What an overhanging tile computes from stale entries is never stored. */
    private void addTile(int depth, int lowerAt, int upperAt, int top, int height, int left, int cols, float[] tile) {
        for (int i = 0; i < height; i++) {
            System.arraycopy(rows[top + i], left, tile, i * WIDTH, cols);
        }
        LOOPS.tile(depth, packed, lowerAt, upperAt, tile, 0);
        for (int i = 0; i < height; i++) {
            System.arraycopy(tile, i * WIDTH, rows[top + i], left, cols);
        }
    }

    private static void subtract(float factor, float[] x, float[] y, int from, int to) {
        for (int j = from; j < to; j++) {
            y[j] -= factor * x[j];
        }
    }

    /** Overwrites x with the solution for b, in double precision so that the map is linear. */
    public void solve(double[] b, double[] x) {
        int size = x.length;
        Arrays.setAll(x, i -> b[order[i]]);
        for (int top = 0; top < size; top += SOLVED_TOGETHER) {
            int bottom = Math.min(size, top + SOLVED_TOGETHER);
            subtractKnown(x, top, bottom, 0, top);
            for (int i = top; i < bottom; i++) {
                x[i] -= dot(rows[i], x, top, i);
            }
        }
        for (int bottom = size; bottom > 0; bottom -= SOLVED_TOGETHER) {
            int top = Math.max(0, bottom - SOLVED_TOGETHER);
            subtractKnown(x, top, bottom, bottom, size);
            for (int i = bottom - 1; i >= top; i--) {
                x[i] = (x[i] - dot(rows[i], x, i + 1, bottom)) / rows[i][i];
            }
        }
    }

    private void subtractKnown(double[] x, int top, int bottom, int left, int right) {
        Parallel.forRanges(bottom - top, 4L * (right - left), (from, to) -> {
            for (int i = top + from; i < top + to; i++) {
                x[i] -= dot(rows[i], x, left, right);
            }
        });
    }

    private static double dot(float[] row, double[] x, int from, int to) {
        double sum = 0;
        int j = from;
        for (; j + 3 < to; j += 4) {
            sum += (row[j] * x[j] + row[j + 1] * x[j + 1]) + (row[j + 2] * x[j + 2] + row[j + 3] * x[j + 3]);
        }
        for (; j < to; j++) {
            sum += row[j] * x[j];
        }
        return sum;
    }
}
