package dev.residua.conformance.contracts;

import static dev.residua.conformance.Expect.require;
import static dev.residua.conformance.Expect.requireClose;
import static dev.residua.conformance.Expect.requireSameBits;

import dev.residua.api.Matrix;
import dev.residua.api.Recipe;
import dev.residua.api.Run;
import dev.residua.api.Slot;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import dev.residua.conformance.Reproducibility;
import dev.residua.problems.BlockDetector;
import dev.residua.problems.Partition;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A block detector covers every row, keeps to the largest size, and sees the matrix and not its storage or scale. */
public final class BlockDetectorContract implements Contract<BlockDetector> {
    private static final int ORDER = 75;
    private static final int LARGEST = 12;
    private static final int PLANTED = 4;

    @Override
    public Slot<BlockDetector> slot() {
        return BlockDetector.SLOT;
    }

    @Override
    public List<Check> checks(Recipe<BlockDetector> subject) {
        Map<String, Consumer<BlockDetector>> own = new LinkedHashMap<>();
        own.put("covers the rows within the largest size", BlockDetectorContract::coversRows);
        own.put("groups coupled rows", BlockDetectorContract::groupsRows);
        own.put("treats each form of matrix alike and leaves it untouched", BlockDetectorContract::takesEachForm);
        own.put("ignores the scale of the matrix", BlockDetectorContract::ignoresScale);
        own.put("survives degenerate input", BlockDetectorContract::survivesDegenerateInput);
        own.put(
                "finds the same blocks at any thread count",
                detector -> Reproducibility.requireAtAnyThreadCount(() -> labels(detector, sparse(1500), LARGEST)));
        List<Check> checks = Checks.of(subject, own);
        checks.add(new Check("serves several threads", () -> {
            BlockDetector shared = subject.create();
            Reproducibility.requireForConcurrentCallers(caller -> labels(shared, sparse(300 + caller), LARGEST));
        }));
        return checks;
    }

    /** Full blocks, joined by weak couplings that are not symmetric. */
    private static Matrix planted(int order) {
        return Dense.of(order, order, (i, j) -> {
            if (i / PLANTED == j / PLANTED) {
                return i == j ? 6 : -1 - 0.3 * Math.sin(3.0 * i + j);
            }
            return j - i == PLANTED ? 0.01 * Math.cos(i) : 0;
        });
    }

    private static SparseMatrix sparse(int order) {
        return SparseMatrix.of(planted(order));
    }

    private static Partition detect(BlockDetector detector, StoredMatrix a, int largest) {
        Partition blocks = detector.detect(a, largest, Run.of(1));
        require(blocks.order() == a.rows(), "the blocks cover %d rows of %d", blocks.order(), a.rows());
        require(blocks.largest() <= largest, "a block has %d rows, past the limit of %d", blocks.largest(), largest);
        return blocks;
    }

    private static double[] labels(BlockDetector detector, StoredMatrix a, int largest) {
        return Arrays.stream(detect(detector, a, largest).labels())
                .asDoubleStream()
                .toArray();
    }

    private static void coversRows(BlockDetector detector) {
        for (int largest : new int[] {1, 2, 3, 7, 32, 256}) {
            for (int order : new int[] {2, 31, ORDER, 300}) {
                detect(detector, sparse(order), largest);
            }
        }
    }

    private static void groupsRows(BlockDetector detector) {
        int count = detect(detector, sparse(ORDER), LARGEST).count();
        require(count <= ORDER / 2, "%d rows, coupled in fours, are split into %d blocks", ORDER, count);
    }

    private static void takesEachForm(BlockDetector detector) {
        Matrix a = planted(ORDER);
        double[] expected = labels(detector, a.copy(), LARGEST);
        for (Layout layout : Layout.values()) {
            StoredMatrix given = layout.store(a);
            requireSameBits(expected, labels(detector, given, LARGEST), "the blocks of " + layout);
            requireClose(a, given, 0, "A, in " + layout + ", afterwards");
        }
    }

    /** Even powers of two change no rounding, even under a square root. */
    private static void ignoresScale(BlockDetector detector) {
        Matrix a = planted(ORDER);
        double[] expected = labels(detector, a.copy(), LARGEST);
        for (double factor : new double[] {0x1p-600, 0x1p600}) {
            requireSameBits(expected, labels(detector, Dense.scaled(factor, a), LARGEST), "the blocks of A scaled");
        }
    }

    private static void survivesDegenerateInput(BlockDetector detector) {
        Matrix zeroDiagonal = Dense.of(6, 6, (i, j) -> i + j == 5 ? 1 : 0);
        Matrix full = Dense.of(40, 40, (i, j) -> 1);
        for (Matrix a : List.of(
                Matrix.zeros(0, 0), Matrix.ofColumn(2), Matrix.identity(40), Matrix.zeros(5, 5), zeroDiagonal, full)) {
            detect(detector, a, LARGEST);
            detect(detector, SparseMatrix.of(a), LARGEST);
        }
    }
}
