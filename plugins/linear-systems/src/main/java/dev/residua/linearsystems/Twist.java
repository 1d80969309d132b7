package dev.residua.linearsystems;

import dev.residua.api.Parallel;
import dev.residua.api.SparseMatrix;

/**
 * An ordering that lets two threads share a triangular solve with a banded matrix, and costs the preconditioner almost
 * nothing (van der Vorst, 1987). The rows from {@code middle} on are reversed, so that elimination runs from both ends
 * and meets in a seam. The shape of the matrix alone decides it, never the thread count.
 *
 * @param seam the first place of the rows that are coupled to both halves
 */
record Twist(int order, int middle, int seam) {
    /** Below this a sweep is too short to hand to another thread. */
    private static final int FEWEST_ENTRIES = 100_000;

    /** A sweep over some places that gives its share of a sum. */
    @FunctionalInterface
    interface Sweep {
        double over(int from, int to);
    }

    static Twist of(SparseMatrix a) {
        int order = a.rows();
        int middle = order / 2;
        int reach = middle;
        // Both triangles are looked at, because the pattern need not be symmetric.
        for (int i = 0; i < order; i++) {
            if (i < middle) {
                reach = Math.max(reach, a.columns()[a.start(i + 1) - 1] + 1);
            } else if (a.columns()[a.start(i)] < middle) {
                reach = Math.max(reach, i + 1);
            }
        }
        boolean pays = a.storedEntries() >= FEWEST_ENTRIES && reach - middle <= order / 4;
        return pays ? new Twist(order, middle, middle + (order - reach)) : new Twist(order, order, order);
    }

    /** The place of a row, and equally the row at a place. */
    int swap(int index) {
        return index < middle ? index : order - 1 - (index - middle);
    }

    double forward(Sweep sweep) {
        return halves(sweep) + sweep.over(seam, order);
    }

    double backward(Sweep sweep) {
        return sweep.over(seam, order) + halves(sweep);
    }

    private double halves(Sweep sweep) {
        if (middle == order) {
            return sweep.over(0, order);
        }
        double[] sums = new double[2];
        Parallel.forEach(2, half -> sums[half] = half == 0 ? sweep.over(0, middle) : sweep.over(middle, seam));
        return sums[0] + sums[1];
    }
}
