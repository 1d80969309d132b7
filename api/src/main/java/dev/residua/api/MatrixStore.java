package dev.residua.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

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

    /** The formats that {@link #write} takes. Each is also the extension of the files written. */
    List<String> outputFormats();

    /**
     * Writes each table to {@code folder/NAME.FORMAT}, creating the folder. No file is replaced until all are complete.
     *
     * @throws InputException if the folder cannot be written
     */
    void write(Path folder, Map<String, Table> tables, String format);
}
