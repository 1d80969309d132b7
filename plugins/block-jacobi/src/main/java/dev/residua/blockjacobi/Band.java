package dev.residua.blockjacobi;

import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Parallel;
import dev.residua.api.StoredMatrix;

/**
 * How strongly each unknown is coupled to the next {@link #REACH}, free of units.
 *
 * <p>The strength of a pair is sqrt|a_ij a_ji / (a_ii a_jj)|, which no scaling of rows or columns changes; an entry
 * whose mirror is zero counts as a pair of half its size. Strengths are then divided by the mean of the nonzero ones
 * nearby, so that a pattern reads as zeros and ones, and a weakly coupled region like a strongly coupled one.
 */
final class Band {
    static final int REACH = 10;
    static final int CHANNELS = 2 * REACH + 1;

    /** Means are taken over a tile of rows and {@link #NEARBY} tiles on either side. */
    private static final int TILE = 32;

    private static final int NEARBY = 2;

    /** Keeps outliers within what the network has seen. */
    private static final double STRONGEST = 4;

    private final int order;
    private final float[][] tiles;
    private final double[] densities;

    Band(StoredMatrix a) {
        order = a.rows();
        Memory.require(4.0 * REACH * order, "the band of a matrix of order " + order);
        int count = (order + TILE - 1) / TILE;
        tiles = new float[count][];
        densities = new double[count];
        double[] scales = Entries.unitScales(a);
        Parallel.forRanges(count, 200L * TILE, (from, to) -> {
            for (int tile = from; tile < to; tile++) {
                tiles[tile] = measure(a, scales, tile * TILE);
            }
        });
        normalise();
    }

    private float[] measure(StoredMatrix a, double[] scales, int top) {
        int bottom = Math.min(order, top + TILE);
        double[] upper = new double[(bottom - top) * REACH];
        double[] lower = new double[upper.length];
        for (int row = top; row < Math.min(order, bottom + REACH); row++) {
            int i = row;
            Entries.ofRow(a, i, Math.max(top, i - REACH), i + REACH + 1, (j, value) -> {
                int first = Math.min(i, j);
                if (i != j && first < bottom) {
                    (j > i ? upper : lower)[(first - top) * REACH + Math.abs(j - i) - 1] =
                            Math.abs(value) * scales[i] * scales[j];
                }
            });
        }
        float[] strengths = new float[upper.length];
        for (int k = 0; k < upper.length; k++) {
            double strength = upper[k] > 0 && lower[k] > 0 ? Math.sqrt(upper[k] * lower[k]) : (upper[k] + lower[k]) / 2;
            strengths[k] = (float) Math.min(strength, Float.MAX_VALUE);
        }
        return strengths;
    }

    private void normalise() {
        double[] sums = new double[tiles.length];
        int[] nonzeros = new int[tiles.length];
        for (int tile = 0; tile < tiles.length; tile++) {
            for (float strength : tiles[tile]) {
                sums[tile] += strength;
                nonzeros[tile] += strength > 0 ? 1 : 0;
            }
        }
        for (int tile = 0; tile < tiles.length; tile++) {
            double sum = 0;
            double found = 0;
            double places = 0;
            for (int near = Math.max(0, tile - NEARBY); near < Math.min(tiles.length, tile + NEARBY + 1); near++) {
                sum += sums[near];
                found += nonzeros[near];
                places += tiles[near].length;
            }
            densities[tile] = found / places;
            double factor = sum > 0 ? found / sum : 0;
            float[] strengths = tiles[tile];
            for (int k = 0; k < strengths.length; k++) {
                strengths[k] = (float) Math.min(STRONGEST, strengths[k] * factor);
            }
        }
    }

    /** The strength between a row and the one {@code ahead} after it, for 1 to {@link #REACH}. */
    double strength(int row, int ahead) {
        return tiles[row / TILE][row % TILE * REACH + ahead - 1];
    }

    /** The mean strength near a row, zeros included. */
    double mean(int row) {
        return densities[row / TILE];
    }

    /** The network's input: a row's strengths to either side, round a 1 that tells it from the padding. */
    Matrix image(int from, int to) {
        Matrix image = Matrix.zeros(to - from, CHANNELS);
        for (int i = from; i < to; i++) {
            image.set(i - from, REACH, 1);
            for (int k = 1; k <= REACH; k++) {
                image.set(i - from, REACH + k, strength(i, k));
                image.set(i - from, REACH - k, i >= k ? strength(i - k, k) : 0);
            }
        }
        return image;
    }
}
