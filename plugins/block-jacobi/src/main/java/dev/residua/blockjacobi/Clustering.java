package dev.residua.blockjacobi;

import dev.residua.api.Run;
import dev.residua.api.StoredMatrix;
import dev.residua.problems.BlockDetector;
import dev.residua.problems.Partition;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Pairwise aggregation on the graph of A, scaled to a unit diagonal. In each round, a cluster joins the neighbour that
 * fits and to which its squared couplings sum highest. It alone finds blocks whose rows are far apart. The rounds
 * number about log2(largest), and each takes at most one pass over A.
 */
final class Clustering implements BlockDetector {
    /** A cluster whose best neighbour is taken waits for a later round, unless another is this share as good. */
    private static final double NEARLY = 0.5;

    /** Rounds beyond those in which every cluster could double, for the ones that waited. */
    private static final int SPARE_ROUNDS = 3;

    @Override
    public Partition detect(StoredMatrix a, int largest, Run run) {
        Clusters clusters = new Clusters(a, largest);
        int rounds = SPARE_ROUNDS + Integer.SIZE - Integer.numberOfLeadingZeros(largest - 1);
        boolean changed = largest > 1;
        for (int round = 1; round <= rounds && changed; round++) {
            run.countPass();
            changed = clusters.pair(round, round >= rounds - 1);
        }
        return Partition.ofLabels(clusters.labels);
    }

    /** Each cluster is a ring of rows, and is labelled by one of them. */
    private static final class Clusters {
        private final StoredMatrix a;
        private final int largest;
        private final double[] scales;
        private final int[] labels;
        private final int[] next;
        private final int[] sizes;
        private final int[] lastJoined;
        private final boolean[] finished;
        private final float[] ties;
        private final int[] neighbours;
        private int neighbourCount;

        Clusters(StoredMatrix a, int largest) {
            int n = a.rows();
            this.a = a;
            this.largest = largest;
            scales = Entries.unitScales(a);
            labels = IntStream.range(0, n).toArray();
            next = labels.clone();
            sizes = new int[n];
            Arrays.fill(sizes, 1);
            lastJoined = new int[n];
            finished = new boolean[n];
            ties = new float[n];
            neighbours = new int[n];
        }

        /** In an open round a cluster may take in several others, as the centre of a star must. */
        boolean pair(int round, boolean open) {
            boolean changed = false;
            for (int cluster = 0; cluster < labels.length; cluster++) {
                if (labels[cluster] != cluster || finished[cluster] || lastJoined[cluster] == round) {
                    continue;
                }
                int partner = partner(cluster, open ? -1 : round);
                if (partner >= 0) {
                    join(cluster, partner);
                    lastJoined[partner] = round;
                    changed = true;
                }
            }
            return changed;
        }

        private int partner(int cluster, int round) {
            neighbourCount = 0;
            for (int k = 0, row = cluster; k < sizes[cluster]; k++, row = next[row]) {
                addTies(cluster, row);
            }
            finished[cluster] = neighbourCount == 0;
            int partner = -1;
            float best = 0;
            float bestFree = 0;
            for (int k = 0; k < neighbourCount; k++) {
                int other = neighbours[k];
                best = Math.max(best, ties[other]);
                if (lastJoined[other] != round && ties[other] > bestFree) {
                    bestFree = ties[other];
                    partner = other;
                }
                ties[other] = 0;
            }
            return bestFree >= NEARLY * best ? partner : -1;
        }

        private void addTies(int cluster, int row) {
            int room = largest - sizes[cluster];
            Entries.ofRow(a, row, 0, a.cols(), (j, value) -> {
                int other = labels[j];
                if (other != cluster && sizes[other] <= room) {
                    // Single precision keeps equal couplings equal under the rounding of a change of units.
                    float strength = (float) (value * scales[row] * scales[j]);
                    if (ties[other] == 0) {
                        neighbours[neighbourCount++] = other;
                    }
                    ties[other] += Math.max(strength * strength, Float.MIN_NORMAL);
                }
            });
        }

        private void join(int cluster, int partner) {
            for (int k = 0, row = cluster; k < sizes[cluster]; k++, row = next[row]) {
                labels[row] = partner;
            }
            int after = next[cluster];
            next[cluster] = next[partner];
            next[partner] = after;
            sizes[partner] += sizes[cluster];
            finished[partner] = sizes[partner] == largest;
        }
    }
}
