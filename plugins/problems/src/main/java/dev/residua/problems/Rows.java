package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.ProblemKind;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Table;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;

/** One file's part of a regression's rows. Rows are matched between files by their position before any was dropped. */
record Rows(String file, Table table) {

    /** Reads a file that should have this many rows. If it is one row of that length, it is the vector. */
    static Rows read(ProblemKind.Request request, String file, int expected) {
        Table table = request.store().readCompanion(request.file(file));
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
        List<String> mine = names(dropped);
        List<String> theirs = other.names(dropped);
        if (!mine.equals(theirs) && new HashSet<>(mine).equals(new HashSet<>(theirs))) {
            throw new InputException(
                    file + " lists its rows in another order than " + other.file() + "; sort both the same way");
        }
    }

    private List<String> names(BitSet dropped) {
        List<String> names = table.rowNames();
        return names.isEmpty()
                ? names
                : Arrays.stream(kept(dropped)).mapToObj(names::get).toList();
    }

    /** The position in the file of each row that was read. */
    int[] positions() {
        BitSet own = new BitSet();
        table.droppedRows().forEach(own::set);
        return IntStream.range(0, total()).filter(row -> !own.get(row)).toArray();
    }

    private int[] kept(BitSet dropped) {
        int[] positions = positions();
        return IntStream.range(0, positions.length)
                .filter(row -> !dropped.get(positions[row]))
                .toArray();
    }

    /** The values without the given rows, which include those that this file dropped. */
    StoredMatrix without(BitSet dropped) {
        if (dropped.cardinality() == table.droppedRows().size()) {
            return table.values();
        }
        return table.copyRows(kept(dropped));
    }
}
