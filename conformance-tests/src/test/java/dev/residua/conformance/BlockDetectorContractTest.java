package dev.residua.conformance;

import dev.residua.api.Catalog;
import dev.residua.api.Factory;
import dev.residua.api.Matrix;
import dev.residua.conformance.contracts.BlockDetectorContract;
import dev.residua.problems.BlockDetector;
import dev.residua.problems.Partition;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BlockDetectorContractTest {
    /** Built directly, so that the test does not depend on how contracts are found. */
    private static List<Check> checks(BlockDetector detector) {
        Factory<BlockDetector> factory =
                new Factory<>(BlockDetector.SLOT, "specimen", "Made by a test.", List.of(), options -> detector);
        return new BlockDetectorContract()
                .checks(Catalog.of(Trials.plugin(factory)).resolve(BlockDetector.SLOT, "specimen", Map.of()));
    }

    private static Partition uniform(int order, int size) {
        return Partition.ofStarts(order, row -> row % size == 0);
    }

    @Test
    void passesACorrectDetector() {
        Trials.assertPasses(checks((a, largest, run) -> uniform(a.rows(), largest)));
    }

    @Test
    void catchesBlocksThatAreTooLargeTooSmallOrTooFew() {
        String covers = "covers the rows within the largest size";
        Trials.assertCaught(checks((a, largest, run) -> uniform(a.rows(), largest + 1)), covers, "past the limit");
        Trials.assertCaught(checks((a, largest, run) -> uniform(a.rows() - 1, largest)), covers, "cover 1 rows of 2");
        Trials.assertCaught(checks((a, largest, run) -> uniform(a.rows(), 1)), "groups coupled rows", "75 blocks");
    }

    @Test
    void catchesAnAbsoluteThreshold() {
        Trials.assertCaught(
                checks((a, largest, run) ->
                        Partition.ofStarts(a.rows(), i -> i % largest == 0 || Math.abs(a.get(i, i - 1)) < 0.1)),
                "ignores the scale of the matrix",
                "A scaled");
    }

    @Test
    void catchesADependenceOnStorage() {
        Trials.assertCaught(
                checks((a, largest, run) -> uniform(a.rows(), a instanceof Matrix ? largest : 1)),
                "treats each form of matrix alike and leaves it untouched",
                "a sparse matrix");
    }
}
