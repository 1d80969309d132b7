package dev.residua.blockjacobi;

import dev.residua.problems.Partition;
import java.util.BitSet;

/** The best way to cut a sequence into pieces of limited length, by dynamic programming in O(n largest). */
final class Cuts {
    private Cuts() {}

    @FunctionalInterface
    interface Scores {
        /**
         * Called for each end in ascending order. Entry i of the answer, from {@code first} on, is the score of the
         * piece from i up to, but not including, {@code end}.
         */
        double[] endingAt(int first, int end);
    }

    /** The pieces whose scores sum highest. */
    static Partition best(int order, int largest, Scores scores) {
        double[] best = new double[order + 1];
        int[] previous = new int[order + 1];
        for (int end = 1; end <= order; end++) {
            int first = Math.max(0, end - largest);
            double[] pieces = scores.endingAt(first, end);
            int choice = first;
            double highest = best[first] + pieces[first];
            for (int start = first + 1; start < end; start++) {
                if (best[start] + pieces[start] > highest) {
                    highest = best[start] + pieces[start];
                    choice = start;
                }
            }
            previous[end] = choice;
            best[end] = highest;
        }
        BitSet starts = new BitSet(order);
        for (int end = order; end > 0; end = previous[end]) {
            starts.set(previous[end]);
        }
        return Partition.ofStarts(order, starts::get);
    }
}
