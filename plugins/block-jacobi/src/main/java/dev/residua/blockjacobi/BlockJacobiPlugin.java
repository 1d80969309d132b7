package dev.residua.blockjacobi;

import dev.residua.api.Factory;
import dev.residua.api.Option;
import dev.residua.api.Plugin;
import dev.residua.api.Preconditioner;
import dev.residua.kernels.BlockDiagonal;
import dev.residua.problems.BlockDetector;
import dev.residua.problems.Partition;
import java.util.List;

/** The block-Jacobi preconditioner, the detectors of its blocks, and a generator of matrices to try them on. */
public final class BlockJacobiPlugin implements Plugin {
    private static final Option<BlockDetector> BLOCKS =
            Option.plugin("blocks", BlockDetector.SLOT, "clustering", "How the blocks are found.");
    private static final Option<Integer> SIZE = Option.integer(
                    "size", 1, BlockDiagonal.LARGEST, "The most rows in a block.")
            .withDefault(32);
    private static final Option<String> WEIGHTS =
            Option.text("weights", "a file", "Weights from the training command, in place of the bundled ones.");

    @Override
    public List<Factory<?>> factories() {
        return List.of(
                new Factory<>(
                        Preconditioner.SLOT,
                        "block-jacobi",
                        "The inverse of small diagonal blocks.",
                        List.of(BLOCKS, SIZE),
                        options -> new BlockJacobi(options.get(BLOCKS), options.get(SIZE))),
                detector(
                        "uniform",
                        "Consecutive blocks of the largest size.",
                        (a, largest, run) -> Partition.ofStarts(a.rows(), row -> row % largest == 0)),
                detector("supervariable", "Keeps consecutive rows of one pattern together.", new Supervariables()),
                detector("clustering", "Joins strongly coupled rows, wherever they are.", new Clustering()),
                detector("segmentation", "The best cuts of the band, by dynamic programming.", new Segmentation()),
                new Factory<>(
                        BlockDetector.SLOT,
                        "cnn",
                        "A convolutional network over the band round the diagonal.",
                        List.of(WEIGHTS),
                        options -> new LearnedDetector(() ->
                                options.find(WEIGHTS).map(WeightsFile::read).orElseGet(WeightsFile::bundled))), BlocksGenerator.FACTORY);
    }

    private static Factory<BlockDetector> detector(String name, String summary, BlockDetector detector) {
        return new Factory<>(BlockDetector.SLOT, name, summary, List.of(), options -> detector);
    }
}
