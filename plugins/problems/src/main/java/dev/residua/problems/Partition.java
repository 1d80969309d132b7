package dev.residua.problems;

import dev.residua.api.InputException;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The indices from 0 to n - 1, each in exactly one block. Blocks need not be consecutive. Immutable. */
public final class Partition {
    private final int[] members;
    private final int[] starts;

    private Partition(int[] members, int[] starts) {
        this.members = members;
        this.starts = starts;
    }

    /**
     * Indices with the same label share a block. Blocks are numbered by their first members, and members ascend.
     *
     * @param labels one for each index, from 0 to n - 1
     */
    public static Partition ofLabels(int... labels) {
        int n = labels.length;
        int[] blockOf = new int[n];
        Arrays.fill(blockOf, -1);
        int[] starts = new int[n + 1];
        int count = 0;
        for (int label : labels) {
            if (label < 0 || label >= n) {
                throw new InputException("block label " + label + " is outside 0.." + (n - 1));
            }
            if (blockOf[label] < 0) {
                blockOf[label] = count++;
            }
            starts[blockOf[label] + 1]++;
        }
        for (int block = 0; block < count; block++) {
            starts[block + 1] += starts[block];
        }
        int[] next = Arrays.copyOf(starts, count);
        int[] members = new int[n];
        for (int i = 0; i < n; i++) {
            members[next[blockOf[labels[i]]]++] = i;
        }
        return new Partition(members, Arrays.copyOf(starts, count + 1));
    }

    /** Consecutive blocks, which start at 0 and wherever the test holds. */
    public static Partition ofStarts(int order, IntPredicate isStart) {
        int[] labels = new int[order];
        for (int i = 1; i < order; i++) {
            labels[i] = isStart.test(i) ? i : labels[i - 1];
        }
        return ofLabels(labels);
    }

    /** The number of indices. */
    public int order() {
        return members.length;
    }

    /** The number of blocks. */
    public int count() {
        return starts.length - 1;
    }

    public int size(int block) {
        return starts[block + 1] - starts[block];
    }

    public int member(int block, int place) {
        return members[starts[block] + Objects.checkIndex(place, size(block))];
    }

    /** The size of the largest block; 0 if there is none. */
    public int largest() {
        return IntStream.range(0, count()).map(this::size).max().orElse(0);
    }

    /** The block of each index, as a new array. */
    public int[] labels() {
        int[] labels = new int[order()];
        for (int block = 0; block < count(); block++) {
            for (int k = starts[block]; k < starts[block + 1]; k++) {
                labels[members[k]] = block;
            }
        }
        return labels;
    }

    /** All indices, block after block, as a new array. */
    public int[] members() {
        return members.clone();
    }

    /** Where each block starts in {@link #members()}, and where the last ends, as a new array. */
    public int[] starts() {
        return starts.clone();
    }
}
