package dev.residua.formats;

import dev.residua.api.MatrixStore;
import dev.residua.api.Options;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Table;
import java.nio.file.Path;
import java.util.Map;

/**
 * Reads and writes matrices in files: Matrix Market, NumPy, MATLAB, LIBSVM, edge lists and tables, gzipped or not.
 *
 * <p>Every method throws {@link dev.residua.api.InputException}, naming the file, the place and the remedy, for a file that is damaged,
 * ambiguous, too large, complex or not finite, or that cannot be written.
 */
public final class MatrixFiles {
    private MatrixFiles() {}

    /** Reads a matrix with its names. A vector comes back as one column. */
    public static Table read(Path file) {
        return read(file, Map.of());
    }

    /** Reads with the command line's options, without their dashes: {@code Map.of("exclude", "id,date")}. */
    public static Table read(Path file, Map<String, String> options) {
        return store(options).read(file);
    }

    /** A store with these options, which can also split a table into features and targets. */
    public static MatrixStore store(Map<String, String> options) {
        return new FileStore(Options.parse(ReadOptions.ALL, options, ""));
    }

    /** Writes a file whose name ends in .npy, .csv or .mtx. An earlier file is replaced only by a complete one. */
    public static void write(Path file, StoredMatrix values) {
        write(file, Table.of(values));
    }

    /** Writes a matrix with its names, which only .csv keeps. */
    public static void write(Path file, Table table) {
        TableWriter.writeAll(Map.of(file, table));
    }
}
