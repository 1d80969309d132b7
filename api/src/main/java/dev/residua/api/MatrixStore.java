package dev.residua.api;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads and writes matrices in files. The options of its factory are the command line's reading options. */
public interface MatrixStore {
    Slot<MatrixStore> SLOT = new Slot<>("store");

    /** The name of the bundled store. */
    String FILES = "files";

    /**
     * Reads a matrix; a vector comes back as one column.
     *
     * @throws InputException naming the file, the line and the remedy
     */
    Table read(Path file);

    /**
     * Reads a file that accompanies the main one, such as a right-hand side. Options that describe the main file alone
     * (its format, its variable, its chosen columns) do not apply.
     */
    default Table readCompanion(Path file) {
        return read(file);
    }

    /**
     * Reads a matrix and sets some of its columns aside, as a regression does with its targets.
     *
     * @param groups the columns to set aside, each by name or by its number in the file, counted from 1
     */
    default Dataset readDataset(Path file, List<List<String>> groups) {
        if (groups.stream().anyMatch(group -> !group.isEmpty())) {
            throw new InputException("this store cannot pick columns out of " + file);
        }
        Table table = read(file);
        Table none = Table.of(Matrix.zeros(table.values().rows(), 0));
        return new Dataset(table, Collections.nCopies(groups.size(), none), Optional.empty(), this::readCompanion);
    }

    /**
     * As {@link #readDataset}, but if the values would crowd the heap they stay on disk, as {@link PagedMatrix}es. A file
     * that cannot be read by pages is first converted to a temporary one, which goes when they are no longer reachable.
     */
    default Dataset open(Path file, List<List<String>> groups) {
        return readDataset(file, groups);
    }

    /** As {@link #readCompanion}, for a main file that stayed on disk: so does this one, unless it is small. */
    default Table openCompanion(Path file) {
        return readCompanion(file);
    }

    /**
     * The rows of {@link #read}, with no b, in memory that does not grow with them. Every pass gives the blocks in row
     * order, on the calling thread.
     */
    default RowSource stream(Path file) {
        return RowSource.of(read(file).values());
    }

    /**
     * A file's columns, by their part in a fit.
     *
     * @param features the chosen columns that were not set aside
     * @param groups the columns that were, with the same rows
     * @param labels the targets that the format itself marks, as LIBSVM does
     * @param newRows reads another file into the columns of {@code features}, by name where both files have names
     */
    record Dataset(Table features, List<Table> groups, Optional<StoredMatrix> labels, Function<Path, Table> newRows) {}

    /** The formats that {@link #write} takes. Each is also the extension of the files written. */
    List<String> outputFormats();

    /**
     * Writes each table to {@code folder/NAME.FORMAT}, creating the folder. No file is replaced until all are complete.
     *
     * @throws InputException if the folder cannot be written
     */
    void write(Path folder, Map<String, Table> tables, String format);
}
