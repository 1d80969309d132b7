package dev.residua.dmd;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.MatrixStore;
import dev.residua.api.Table;
import dev.residua.problems.Snapshots;
import java.nio.file.Path;
import java.util.List;

/**
 * The snapshots of a file, and what is needed to answer in its terms.
 *
 * @param names of a snapshot's entries, or none
 */
record SnapshotFile(Snapshots snapshots, boolean inRows, List<String> names, List<String> warnings) {
    static SnapshotFile open(MatrixStore store, Path file, boolean inRows) {
        // Rows that would crowd the heap stay on disk, and reach the methods as a stream.
        Table table = inRows ? store.open(file, List.of()).features() : store.read(file);
        if (!inRows && table.values().cols() > 1) {
            return new SnapshotFile(Snapshots.ofColumns(table.values()), false, table.rowNames(), table.warnings());
        }
        if (!table.droppedRows().isEmpty()) {
            throw new InputException(file + ": snapshot " + (table.droppedRows().get(0) + 1)
                    + " misses a cell, and dropping it would break the equal steps of time; fill it in");
        }
        return new SnapshotFile(Snapshots.ofRows(table.values()), true, table.columnNames(), table.warnings());
    }

    /** Snapshots that are given as columns, laid out as the file's are. */
    Table layOut(Matrix columns) {
        return inRows ? new Table(columns.transposed(), names, List.of()) : new Table(columns, List.of(), names);
    }
}
