package dev.residua.blockjacobi;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.problems.Partition;
import java.util.Random;

/**
 * A random symmetric matrix of couplings: blocks of about 10 rows, 50 to 70% full of values from 0.3 to 1, in a band
 * that is 30 to 50% full of values below 0.5.
 *
 * @param blocks the planted truth
 */
record PlantedBlocks(Matrix couplings, Partition blocks) {
    static PlantedBlocks draw(int order, Key key) {
        // The JDK specifies this generator's algorithms, so a key gives the same matrix everywhere.
        Random random = new Random(key.bits(0));
        Matrix w = Matrix.zeros(order, order);
        double noise = 0.3 + 0.2 * random.nextDouble();
        int[] labels = new int[order];
        int start = 0;
        while (start < order) {
            int size = (int) Math.max(2, Math.min(20, Math.round(10 + 3 * random.nextGaussian())));
            int end = Math.min(order, start + size);
            double density = 0.5 + 0.2 * random.nextDouble();
            for (int i = start; i < end; i++) {
                labels[i] = start;
                for (int j = i + 1; j < Math.min(order, Math.max(end, i + Band.REACH + 1)); j++) {
                    double value = j - i <= Band.REACH && random.nextDouble() < noise ? 0.5 * random.nextDouble() : 0;
                    if (j < end && random.nextDouble() < density) {
                        value = 0.3 + 0.7 * random.nextDouble();
                    }
                    w.set(i, j, value);
                    w.set(j, i, value);
                }
            }
            start = end;
        }
        return new PlantedBlocks(w, Partition.ofLabels(labels));
    }

    /** Ones on the diagonal and wherever there is a coupling. */
    Matrix pattern() {
        Matrix a = Matrix.identity(couplings.rows());
        for (int i = 0; i < a.rows(); i++) {
            int row = i;
            Entries.ofRow(couplings, i, 0, a.cols(), (j, value) -> a.set(row, j, 1));
        }
        return a;
    }

    /** The graph Laplacian plus 0.01 I, with the couplings between blocks multiplied by {@code outside}. */
    Matrix system(double outside) {
        int[] labels = blocks.labels();
        Matrix a = Matrix.zeros(labels.length, labels.length);
        for (int i = 0; i < labels.length; i++) {
            int row = i;
            a.set(i, i, 0.01);
            Entries.ofRow(couplings, i, 0, a.cols(), (j, value) -> {
                double coupling = labels[row] == labels[j] ? value : outside * value;
                a.set(row, j, -coupling);
                a.add(row, row, coupling);
            });
        }
        return a;
    }
}
