package dev.residua.kernels;

import dev.residua.api.Parallel;
import dev.residua.api.Run;
import java.util.stream.IntStream;

/** LU with row pivoting in single precision, blocked and threaded: 2n^3/3 operations and 4n^2 bytes. */
public final class FloatLu {
    /** A multiple of four, the pivot rows that one update takes. */
    private static final int PANEL = 48;

    private final float[][] rows;
    private final int[] order;

    private FloatLu(float[][] rows) {
        this.rows = rows;
        this.order = IntStream.range(0, rows.length).toArray();
    }

    /**
     * Factors the rows of a square matrix in place. Its entries should be of order 1: a pivot that vanishes is replaced
     * by the rounding unit, so that the factors are those of a nonsingular matrix nearby.
     */
    public static FloatLu factorInPlace(float[][] rows, Run run) {
        FloatLu lu = new FloatLu(rows);
        for (int first = 0; first < rows.length; first += PANEL) {
            run.checkCancelled();
            int end = Math.min(rows.length, first + PANEL);
            lu.factorPanel(first, end);
            lu.updateRest(first, end);
        }
        return lu;
    }

    private void factorPanel(int first, int end) {
        for (int k = first; k < end; k++) {
            int best = k;
            for (int i = k + 1; i < rows.length; i++) {
                best = Math.abs(rows[i][k]) > Math.abs(rows[best][k]) ? i : best;
            }
            float[] pivot = rows[best];
            rows[best] = rows[k];
            rows[k] = pivot;
            int origin = order[best];
            order[best] = order[k];
            order[k] = origin;
            if (Math.abs(pivot[k]) < Float.MIN_NORMAL) {
                pivot[k] = Math.ulp(1f);
            }
            for (int i = k + 1; i < rows.length; i++) {
                rows[i][k] /= pivot[k];
                subtract(rows[i][k], pivot, rows[i], k + 1, end);
            }
        }
    }

    private void updateRest(int first, int end) {
        int size = rows.length;
        for (int i = first + 1; i < end; i++) {
            for (int k = first; k < i; k++) {
                subtract(rows[i][k], rows[k], rows[i], end, size);
            }
        }
        Parallel.forRanges(size - end, (long) PANEL * (size - end), (from, to) -> {
            for (int i = end + from; i < end + to; i++) {
                for (int k = first; k < end; k += 4) {
                    subtractFour(k, rows[i], end);
                }
            }
        });
    }

    private static void subtract(float factor, float[] x, float[] y, int from, int to) {
        for (int j = from; j < to; j++) {
            y[j] -= factor * x[j];
        }
    }

    /** Every array has the same index, which lets the compiler vectorise the loop. */
    private void subtractFour(int k, float[] y, int from) {
        float[] p = rows[k];
        float[] q = rows[k + 1];
        float[] r = rows[k + 2];
        float[] s = rows[k + 3];
        float a = y[k];
        float b = y[k + 1];
        float c = y[k + 2];
        float d = y[k + 3];
        for (int j = from; j < y.length; j++) {
            y[j] -= (a * p[j] + b * q[j]) + (c * r[j] + d * s[j]);
        }
    }

    /** Overwrites x with the solution for b, in double precision so that the map is linear. */
    public void solve(double[] b, double[] x) {
        for (int i = 0; i < x.length; i++) {
            x[i] = b[order[i]] - dot(rows[i], x, 0, i);
        }
        for (int i = x.length - 1; i >= 0; i--) {
            x[i] = (x[i] - dot(rows[i], x, i + 1, x.length)) / rows[i][i];
        }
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
