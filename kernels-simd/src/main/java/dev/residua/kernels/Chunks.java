package dev.residua.kernels;

import dev.residua.api.Matrix;
import dev.residua.api.Parallel;

/** Sums over rows on several threads, in an order that the thread count does not change. */
final class Chunks {
    private Chunks() {}

    @FunctionalInterface
    interface Part {
        /** Adds the share of some rows to a contiguous sum that no other thread uses. */
        void add(int from, int to, Matrix sum);
    }

    static Matrix sum(int rows, int chunks, int sumRows, int sumCols, Part part) {
        Matrix[] sums = new Matrix[chunks];
        Parallel.forEach(chunks, c -> {
            sums[c] = Matrix.zeros(sumRows, sumCols);
            part.add(Parallel.boundary(rows, chunks, c), Parallel.boundary(rows, chunks, c + 1), sums[c]);
        });
        for (int c = 1; c < chunks; c++) {
            Elementwise.add(1, sums[c], sums[0]);
        }
        return sums[0];
    }

    /**
     * The same part, summed a slab of rows at a time. Rounding then grows with the slab's length and the number of
     * slabs, not with their product, which matters for sorted data whose partial sums are far larger than the total.
     */
    static Part inSlabs(int slabRows, Part part) {
        return (from, to, sum) -> {
            if (to - from <= slabRows) {
                part.add(from, to, sum);
                return;
            }
            Matrix slab = Matrix.zeros(sum.rows(), sum.cols());
            for (long top = from; top < to; top += slabRows) {
                slab.fill(0);
                part.add((int) top, (int) Math.min(to, top + slabRows), slab);
                Elementwise.add(1, slab, sum);
            }
        };
    }

    /** How many chunks pay for themselves, given that each clears and adds a sum of its own. */
    static int count(double operations, double sumEntries, int most) {
        int affordable = (int) Math.min(most, Math.min(operations / (16 * sumEntries), 2 + (1 << 22) / sumEntries));
        return Parallel.pieces(operations, affordable);
    }
}
