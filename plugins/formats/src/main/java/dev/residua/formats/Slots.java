package dev.residua.formats;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Where each of a table's columns is kept in a parsed row. */
final class Slots {
    /** The place of each column, or -1 if it is not used. */
    final int[] ofColumn;

    final boolean[] categorical;

    /** The values that a one-hot column may take, where an earlier file has fixed them. */
    final Map<Integer, Set<String>> known = new HashMap<>();

    final int count;

    /** The cells in a row, without an empty margin on its right. */
    final int leastCells;

    Slots(Header header, Selection selection) {
        ofColumn = new int[header.count()];
        categorical = new boolean[header.count()];
        Arrays.fill(ofColumn, -1);
        int[] used = Stream.concat(Stream.of(selection.features()), selection.groups().stream())
                .flatMapToInt(Arrays::stream)
                .distinct()
                .toArray();
        for (int slot = 0; slot < used.length; slot++) {
            ofColumn[used[slot]] = slot;
        }
        selection.categories().forEach((column, values) -> {
            categorical[column] = true;
            known.put(column, Set.copyOf(values));
        });
        count = used.length;
        leastCells = 1
                + Math.max(
                        header.unused().previousClearBit(header.count() - 1),
                        Arrays.stream(used).max().orElse(0));
    }
}
