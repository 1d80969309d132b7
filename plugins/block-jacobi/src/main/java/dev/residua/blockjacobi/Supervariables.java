package dev.residua.blockjacobi;

import dev.residua.api.Key;
import dev.residua.api.Parallel;
import dev.residua.api.Run;
import dev.residua.api.StoredMatrix;
import dev.residua.problems.BlockDetector;
import dev.residua.problems.Partition;
import java.util.Arrays;

/**
 * Supervariable agglomeration: consecutive rows with one pattern, such as the unknowns of a mesh node, stay together,
 * and such groups are merged from the top while they fit. Takes one pass over A.
 */
final class Supervariables implements BlockDetector {
    @Override
    public Partition detect(StoredMatrix a, int largest, Run run) {
        run.countPass();
        int n = a.rows();
        long[] patterns = fingerprints(a);
        int[] labels = new int[n];
        int block = 0;
        int start = 0;
        while (start < n) {
            int end = start + 1;
            while (end < n && end - start < largest && patterns[end] == patterns[start]) {
                end++;
            }
            block = end - block > largest ? start : block;
            Arrays.fill(labels, start, end, block);
            start = end;
        }
        return Partition.ofLabels(labels);
    }

    /** Two patterns collide once in 2^64, which would only keep two rows together. */
    private static long[] fingerprints(StoredMatrix a) {
        Key hash = Key.of(0);
        long[] patterns = new long[a.rows()];
        Parallel.forRanges(a.rows(), 4 * a.storedEntries() / Math.max(1, a.rows()), (from, to) -> {
            for (int i = from; i < to; i++) {
                int row = i;
                Entries.ofRow(a, i, 0, a.cols(), (j, value) -> patterns[row] += hash.bits(j));
            }
        });
        return patterns;
    }
}
