package dev.residua.conformance.contracts;

import static dev.residua.conformance.Expect.require;
import static dev.residua.conformance.Expect.requireClose;
import static dev.residua.conformance.Expect.requireRefusal;
import static dev.residua.conformance.Expect.requireSameBits;
import static dev.residua.conformance.Expect.skip;

import dev.residua.api.Matrix;
import dev.residua.api.MatrixStore;
import dev.residua.api.Recipe;
import dev.residua.api.Slot;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Table;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import dev.residua.conformance.Reproducibility;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;

/** A store reads back exactly what it wrote, in each of its formats, and names the file when it cannot. */
public final class StoreContract implements Contract<MatrixStore> {
    private static final Matrix AWKWARD = Matrix.ofRows(
            new double[] {0.1, 1.0 / 3, -Math.PI},
            new double[] {Double.MIN_VALUE, Double.MIN_NORMAL, -Double.MAX_VALUE},
            new double[] {0, 1e22, 0x1p53 + 2},
            new double[] {Math.nextUp(1.0), -1e-7, 123456789.125});

    @Override
    public Slot<MatrixStore> slot() {
        return MatrixStore.SLOT;
    }

    @Override
    public List<Check> checks(Recipe<MatrixStore> subject) {
        return List.of(
                eachFormat("round-trips every bit", subject, StoreContract::keepsBits),
                eachFormat("round-trips any shape", subject, StoreContract::keepsShapes),
                eachFormat("takes any storage and leaves it untouched", subject, StoreContract::takesAnyStorage),
                eachFormat("keeps names apart from values", subject, StoreContract::keepsNamesApart),
                eachFormat("replaces files and leaves no others", subject, StoreContract::replacesFiles),
                eachFormat("refuses what it cannot write", subject, StoreContract::refusesBadOutput),
                eachFormat("is thread-safe", subject, StoreContract::isThreadSafe),
                new Check("names a missing file", () -> namesMissingFile(subject.create())));
    }

    /** One format of a store, with a folder to write in. */
    private record Trial(MatrixStore store, String format, Path folder) {
        Table roundTrip(String name, Table table) {
            store.write(folder, Map.of(name, table), format);
            return store.read(folder.resolve(name + "." + format));
        }

        void requireRoundTrip(StoredMatrix matrix, String what) {
            Matrix expected = matrix.toDense().copy();
            requireClose(expected, roundTrip("x", Table.of(matrix)).values(), 0, what + " as " + format);
            requireClose(expected, matrix, 0, what + " after it was written");
        }
    }

    private interface Property {
        void check(Trial trial) throws Exception;
    }

    private static Check eachFormat(String name, Recipe<MatrixStore> subject, Property property) {
        return new Check(name, () -> {
            MatrixStore store = subject.create();
            if (store.outputFormats().isEmpty()) {
                throw skip("it writes no format");
            }
            Path root = Files.createTempDirectory("residua-check");
            try {
                for (String format : store.outputFormats()) {
                    property.check(new Trial(store, format, root.resolve(format).resolve("new folder")));
                }
            } finally {
                try (Stream<Path> files = Files.walk(root)) {
                    for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                        Files.delete(file);
                    }
                }
            }
        });
    }

    private static void keepsBits(Trial trial) {
        trial.requireRoundTrip(AWKWARD.copy(), "awkward numbers");
        Matrix normal = Dense.gaussian(600, 9, 1);
        trial.requireRoundTrip(Dense.of(600, 9, (i, j) -> normal.get(i, j) * Math.pow(10, i - 300)), "all magnitudes");
    }

    private static void keepsShapes(Trial trial) {
        for (int[] shape : new int[][] {{1, 1}, {7, 1}, {2, 2}, {3, 3}, {9, 2}, {2, 40}}) {
            trial.requireRoundTrip(
                    Dense.gaussian(shape[0], shape[1], 1), "a " + shape[0] + " x " + shape[1] + " matrix");
        }
        // A reader that guesses at layouts could take these for a header, an index or a list of edges.
        trial.requireRoundTrip(Dense.of(6, 3, (i, j) -> i + j), "counting numbers");
        trial.requireRoundTrip(SparseMatrix.of(Dense.of(5, 4, (i, j) -> i == 1 && j == 1 ? 2 : 0)), "empty last rows");
        trial.requireRoundTrip(SparseMatrix.of(Matrix.zeros(3, 2)), "a matrix with no entries");
        Matrix row = Dense.gaussian(1, 5, 1);
        Matrix read = trial.roundTrip("x", Table.of(row)).values().toDense();
        requireSameBits(row.toArray(), read.toArray(), "a single row as " + trial.format);
    }

    private static void takesAnyStorage(Trial trial) {
        for (Layout layout : Layout.values()) {
            trial.requireRoundTrip(layout.store(AWKWARD), layout.toString());
        }
    }

    /** A format need not hold names, but must not garble them or mistake them for data. */
    private static void keepsNamesApart(Trial trial) {
        List<String> columns = List.of("plain", "with, comma", "\u03b2 \"quoted\"");
        List<String> rows = List.of("first", "second row", "third", "last");
        for (List<String> rowNames : List.of(List.<String>of(), rows)) {
            Table read = trial.roundTrip("x", new Table(AWKWARD.copy(), columns, rowNames));
            requireClose(AWKWARD, read.values(), 0, "a table with names as " + trial.format);
            require(
                    read.columnNames().isEmpty() || read.columnNames().equals(columns),
                    "%s turned the column names %s into %s",
                    trial.format,
                    columns,
                    read.columnNames());
            require(
                    read.rowNames().isEmpty() || read.rowNames().equals(rowNames),
                    "%s turned the row names %s into %s",
                    trial.format,
                    rowNames,
                    read.rowNames());
        }
    }

    private static void replacesFiles(Trial trial) throws IOException {
        Table longer = Table.of(Dense.gaussian(50, 4, 1));
        trial.store.write(trial.folder, Map.of("x", longer, "y", longer), trial.format);
        trial.requireRoundTrip(AWKWARD.copy(), "a short file written over a long one");
        requireClose(
                longer.values(),
                trial.store.read(trial.folder.resolve("y." + trial.format)).values(),
                0,
                "y");
        try (Stream<Path> files = Files.list(trial.folder)) {
            List<String> names =
                    files.map(file -> file.getFileName().toString()).sorted().toList();
            require(names.equals(List.of("x." + trial.format, "y." + trial.format)), "the folder holds %s", names);
        }
    }

    private static void refusesBadOutput(Trial trial) throws IOException {
        Map<String, Table> tables = Map.of("x", Table.of(AWKWARD.copy()));
        Path file = Files.writeString(Files.createDirectories(trial.folder).resolve("taken"), "kept");
        requireRefusal(() -> trial.store.write(file, tables, trial.format), "a file in place of the folder");
        require(Files.readString(file).equals("kept"), "the file in place of the folder was changed");
        requireRefusal(() -> trial.store.write(trial.folder, tables, "no-such-format"), "an unknown format");
    }

    private static void isThreadSafe(Trial trial) throws InterruptedException, ExecutionException {
        Reproducibility.requireForConcurrentCallers(
                caller -> trial.roundTrip("x" + caller, Table.of(Dense.gaussian(300, 10, caller)))
                        .values()
                        .toDense()
                        .toArray());
    }

    private static void namesMissingFile(MatrixStore store) {
        String name =
                "no-such-file." + store.outputFormats().stream().findFirst().orElse("csv");
        String message = requireRefusal(() -> store.read(Path.of("no-such-folder", name)), "a missing file");
        require(message.contains(name), "the message does not name the file %s: %s", name, message);
    }
}
