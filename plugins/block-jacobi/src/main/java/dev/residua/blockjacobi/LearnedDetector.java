package dev.residua.blockjacobi;

import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.Run;
import dev.residua.api.StoredMatrix;
import dev.residua.numerics.Network;
import dev.residua.problems.BlockDetector;
import dev.residua.problems.Partition;
import java.util.function.Supplier;

/**
 * A convolutional network over the {@link Band} gives the log-odds that a block starts at each row, after Goetz and
 * Anzt (2018). Unlike theirs it has no dense layer, so it takes any order. The answer is the likeliest set of starts
 * that keeps to the largest size. Takes one pass over A and two operations for each weight and row.
 */
record LearnedDetector(Supplier<Network> weights) implements BlockDetector {
    /** Rows that go through the network together, so that their patches stay in the cache. */
    private static final int SLAB = 256;

    @Override
    public Partition detect(StoredMatrix a, int largest, Run run) {
        Network network = weights.get();
        run.countPass();
        double[] odds = logOdds(network, new Band(a), a.rows());
        return Cuts.best(a.rows(), largest, (first, end) -> odds);
    }

    static double[] logOdds(Network network, Band band, int order) {
        double[] odds = new double[order];
        Parallel.forEach((order + SLAB - 1) / SLAB, slab -> {
            int from = slab * SLAB;
            int to = Math.min(order, from + SLAB);
            int top = Math.max(0, from - network.reach());
            Matrix output = network.apply(band.image(top, Math.min(order, to + network.reach())));
            for (int i = from; i < to; i++) {
                odds[i] = output.get(i - top, 0);
            }
        });
        return odds;
    }
}
