package dev.residua.blockjacobi;

import dev.residua.api.Catalog;
import dev.residua.api.Key;
import dev.residua.api.Run;
import dev.residua.api.StoredMatrix;
import dev.residua.problems.BlockDetector;
import dev.residua.problems.Partition;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;

final class Fixtures {
    static final Catalog CATALOG = Catalog.of(new BlockJacobiPlugin());

    private Fixtures() {}

    static BlockDetector detector(String name) {
        return CATALOG.create(BlockDetector.SLOT, name);
    }

    static Partition detect(String name, StoredMatrix a, int largest) {
        return detector(name).detect(a, largest, Run.of(0));
    }

    /** Matrices under a key that training never uses. */
    static List<PlantedBlocks> heldOut(int count, int order) {
        Key key = Key.of(0).child("held-out");
        return IntStream.range(0, count)
                .mapToObj(k -> PlantedBlocks.draw(order, key.child(k)))
                .toList();
    }

    /** Scores of the rows that start a block, pooled over matrices. */
    record Score(double precision, double recall) {
        static Score of(List<PlantedBlocks> cases, Function<PlantedBlocks, Partition> detector) {
            double hits = 0;
            double found = 0;
            double planted = 0;
            for (PlantedBlocks each : cases) {
                Partition blocks = detector.apply(each);
                int[] truth = each.blocks().labels();
                for (int block = 0; block < blocks.count(); block++) {
                    int row = blocks.member(block, 0);
                    hits += row == 0 || truth[row] != truth[row - 1] ? 1 : 0;
                }
                found += blocks.count();
                planted += each.blocks().count();
            }
            return new Score(hits / found, hits / planted);
        }

        double f1() {
            return 2 * precision * recall / (precision + recall);
        }

        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%.3f | %.3f | %.3f", f1(), precision, recall);
        }
    }
}
