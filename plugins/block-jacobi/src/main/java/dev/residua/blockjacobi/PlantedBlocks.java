package dev.residua.blockjacobi;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import dev.residua.api.Key;
import dev.residua.problems.Partition;
import java.util.Random;
import dev.residua.api.SparseMatrix;

/**
 * A random symmetric matrix of couplings: blocks of about 10 rows, 50 to 70% full of values from 0.3 to 1, in a band
 * that is 30 to 50% full of values below 0.5.
 *
 * @param blocks the planted truth
 */
record PlantedBlocks(SparseMatrix couplings, Partition blocks) {
    static PlantedBlocks draw(int order, Key key) {
        // The JDK specifies this generator's algorithms, so a key gives the same matrix everywhere.
        Random random = new Random(key.bits(0));
        Triplets w = new Triplets();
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
                    w.add(i, j, value);
                    w.add(j, i, value);
                }
            }
            start = end;
        }
        return new PlantedBlocks(w.toMatrix(order), Partition.ofLabels(labels));
    }

    /** The same matrix and blocks with the rows, and the columns alike, in a random order. */
    PlantedBlocks shuffled(Key key) {
        int order = couplings.rows();
        int[] places = new int[order];
        for (int i = 0; i < order; i++) {
            int other = (int) key.below(i, i + 1);
            places[i] = places[other];
            places[other] = i;
        }
        int[] labels = blocks.labels();
        int[] moved = new int[order];
        Triplets w = new Triplets();
        for (int i = 0; i < order; i++) {
            int row = places[i];
            moved[row] = labels[i];
            Entries.ofRow(couplings, i, 0, order, (j, value) -> w.add(row, places[j], value));
        }
        return new PlantedBlocks(w.toMatrix(order), Partition.ofLabels(moved));
    }

    /** Ones on the diagonal and wherever there is a coupling. */
    SparseMatrix pattern() {
        SparseMatrix a = system(1);
        Arrays.fill(a.values(), 1);
        return a;
    }

    /** The graph Laplacian plus 0.01 I, with the couplings between blocks multiplied by {@code outside}. */
    SparseMatrix system(double outside) {
        int[] labels = blocks.labels();
        Triplets a = new Triplets();
        double[] diagonal = new double[labels.length];
        Arrays.fill(diagonal, 0.01);
        for (int i = 0; i < labels.length; i++) {
            int row = i;
            Entries.ofRow(couplings, i, 0, labels.length, (j, value) -> {
                double coupling = labels[row] == labels[j] ? value : outside * value;
                a.add(row, j, -coupling);
                diagonal[row] += coupling;
            });
            a.add(i, i, diagonal[i]);
        }
        return a.toMatrix(labels.length);
    }

    /** Collects the entries that are not zero. */
    private static final class Triplets {
        private final IntStream.Builder rows = IntStream.builder();
        private final IntStream.Builder columns = IntStream.builder();
        private final DoubleStream.Builder values = DoubleStream.builder();

        void add(int row, int column, double value) {
            if (value != 0) {
                rows.add(row);
                columns.add(column);
                values.add(value);
            }
        }

        SparseMatrix toMatrix(int order) {
            return SparseMatrix.ofTriplets(order, order, rows.build().toArray(), columns.build().toArray(), values.build().toArray());
        }
    }
}
