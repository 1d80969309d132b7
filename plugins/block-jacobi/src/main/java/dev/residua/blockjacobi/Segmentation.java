package dev.residua.blockjacobi;

import dev.residua.api.Run;
import dev.residua.api.StoredMatrix;
import dev.residua.problems.BlockDetector;
import dev.residua.problems.Partition;

/**
 * The consecutive blocks that maximise the sum, over the pairs within the {@link Band} and within a block, of strength
 * less a threshold, less a price for each block. Takes one pass over A and O(n largest) more.
 */
final class Segmentation implements BlockDetector {
    /** A pair adds to a block if it has this share of the mean strength. */
    private static final double THRESHOLD = 0.95;

    private static final double PRICE = 2;

    @Override
    public Partition detect(StoredMatrix a, int largest, Run run) {
        run.countPass();
        Band band = new Band(a);
        // Entry i is the score of the block from row i to the latest end, which grows by a row at each call.
        double[] scores = new double[a.rows()];
        return Cuts.best(a.rows(), largest, (first, end) -> {
            int row = end - 1;
            double threshold = THRESHOLD * band.mean(row);
            double gain = 0;
            scores[row] = -PRICE;
            for (int start = row - 1; start >= first; start--) {
                gain += row - start <= Band.REACH ? band.strength(start, row - start) - threshold : 0;
                scores[start] += gain;
            }
            return scores;
        });
    }
}
