package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.PagedMatrix;
import dev.residua.api.ProblemKind;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Table;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;

/** One file's part of a regression's rows. Rows are matched between files by their position before any was dropped. */
record Rows(String file, Table table) {

    /** Reads a file that should have this many rows. If it is one row of that length, it is the vector. */
    static Rows read(ProblemKind.Request request, String file, int expected) {
        return of(file, request.store().readCompanion(request.file(file)), expected);
    }

    /** The same for a file with as many rows as these, which stays on disk if they have. */
    Rows companion(ProblemKind.Request request, String other) {
        return table.values() instanceof PagedMatrix
                ? of(other, request.store().openCompanion(request.file(other)), total())
                : read(request, other, total());
    }

    private static Rows of(String file, Table read, int expected) {
        Table table = read;
        StoredMatrix values = table.values();
        if (values.rows() == 1
                && values.cols() == expected
                && expected > 1
                && table.droppedRows().isEmpty()) {
            table = new Table(values.transposed(), List.of(), List.of(), List.of(), table.warnings());
        }
        return new Rows(file, table);
    }

    /** The rows that any of these files dropped. The files must have as many rows as the first, with the same names. */
    static BitSet dropped(List<Rows> files) {
        Rows first = files.get(0);
        BitSet dropped = new BitSet();
        for (Rows rows : files) {
            rows.requireTotal(first.total(), first.file());
            rows.table().droppedRows().forEach(dropped::set);
        }
        files.forEach(rows -> rows.requireNamesOf(first, dropped));
        return dropped;
    }

    int total() {
        return table.values().rows() + table.droppedRows().size();
    }

    void requireTotal(int expected, String other) {
        if (total() != expected) {
            throw new InputException(
                    file + " is " + total() + " x " + table.values().cols() + ", but " + other + " has " + expected
                            + " rows; they need the same number of rows");
        }
    }

    /** Files whose rows have the same names in another order would be paired wrongly. */
    private void requireNamesOf(Rows other, BitSet dropped) {
        if (table.rowNames().isEmpty() || other.table().rowNames().isEmpty()) {
            return;
        }
        Iterator<String> mine = names(dropped);
        Iterator<String> theirs = other.names(dropped);
        // Sums of hashes compare the names without their order, and without holding them.
        long imbalance = 0;
        boolean same = true;
        while (mine.hasNext()) {
            String name = mine.next();
            String paired = theirs.next();
            if (!name.equals(paired)) {
                same = false;
                imbalance +=
                        Key.of(0).child(name).value() - Key.of(0).child(paired).value();
            }
        }
        if (!same && imbalance == 0) {
            throw new InputException(
                    file + " lists its rows in another order than " + other.file() + "; sort both the same way");
        }
    }

    private Iterator<String> names(BitSet dropped) {
        return kept(dropped).mapToObj(table.rowNames()::get).iterator();
    }

    /** The position in the file of each row that was read. */
    int[] positions() {
        return positionStream().toArray();
    }

    private IntStream positionStream() {
        BitSet own = new BitSet();
        table.droppedRows().forEach(own::set);
        return IntStream.range(0, total()).filter(row -> !own.get(row));
    }

    /** Which of the rows that were read are among those dropped. */
    private BitSet lost(BitSet dropped) {
        BitSet lost = new BitSet();
        PrimitiveIterator.OfInt positions = positionStream().iterator();
        for (int row = 0; positions.hasNext(); row++) {
            lost.set(row, dropped.get(positions.nextInt()));
        }
        return lost;
    }

    private IntStream kept(BitSet dropped) {
        BitSet lost = lost(dropped);
        return IntStream.range(0, table.values().rows()).filter(row -> !lost.get(row));
    }

    /** The values without the given rows, which include those that this file dropped. */
    StoredMatrix without(BitSet dropped) {
        if (dropped.cardinality() == table.droppedRows().size()) {
            return table.values();
        }
        return table.values() instanceof PagedMatrix paged
                ? paged.without(lost(dropped))
                : table.copyRows(kept(dropped).toArray());
    }
}
