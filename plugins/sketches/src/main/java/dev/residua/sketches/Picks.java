package dev.residua.sketches;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Parallel;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.kernels.RowUpdates;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.LongToDoubleFunction;

/** Chooses rows, and reads only those. */
final class Picks {
    private static final int BYTES_PER_PICK = 72;

    private Picks() {}

    /** Refuses a size whose picks cannot be held. */
    static long[] allocate(int count) {
        Memory.require((double) BYTES_PER_PICK * count, "a sample of " + count + " rows");
        return new long[count];
    }

    /**
     * Uniform picks below {@code population}, ascending, by Floyd's method. None repeats until all have been used, so
     * each is expected {@code count / population} times. An empty population gives zeros.
     */
    static long[] evenly(Key key, long population, int count) {
        long[] picks = allocate(count);
        if (population == 0) {
            return picks;
        }
        int partial = (int) (count % population);
        Set<Long> taken = new HashSet<>();
        for (int k = 0; k < partial; k++) {
            long last = population - partial + k;
            long candidate = key.below(k, last + 1);
            picks[k] = taken.contains(candidate) ? last : candidate;
            taken.add(picks[k]);
        }
        for (int k = partial; k < count; k++) {
            picks[k] = k % population;
        }
        Arrays.sort(picks);
        return picks;
    }

    /** A task whose row k is row {@code picks[k]} of the data times that row's weight. The picks ascend. */
    static RowTask<Matrix> gather(RowSource data, long[] picks, LongToDoubleFunction weight) {
        double[] weights = Arrays.stream(picks).mapToDouble(weight).toArray();
        return RowTask.summing(picks.length, data.cols() + data.targets(), (block, sum) -> {
            int first = firstAtLeast(picks, block.firstRow());
            int count = firstAtLeast(picks, block.firstRow() + block.rows()) - first;
            Parallel.forRanges(count, 2L * block.cols(), (from, to) -> {
                for (int k = first + from; k < first + to; k++) {
                    RowUpdates.add(weights[k], block, (int) (picks[k] - block.firstRow()), sum, k);
                }
            });
        });
    }

    /** The library's binary search may stop at any of several equal entries. */
    private static int firstAtLeast(long[] ascending, long value) {
        int place = Arrays.binarySearch(ascending, value);
        while (place > 0 && ascending[place - 1] == value) {
            place--;
        }
        return place < 0 ? ~place : place;
    }
}
