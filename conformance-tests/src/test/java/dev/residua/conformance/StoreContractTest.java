package dev.residua.conformance;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.MatrixStore;
import dev.residua.api.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoreContractTest {
    enum Flaw {
        NONE,
        FIFTEEN_DIGITS,
        GUESSES_A_HEADER,
        APPENDS,
        LEAVES_A_BACKUP,
        VAGUE_ERRORS
    }

    /** Rows of numbers separated by spaces. */
    private record TextStore(Flaw flaw) implements MatrixStore {
        @Override
        public Table read(Path file) {
            try {
                List<String> lines = Files.readAllLines(file);
                boolean header = flaw == Flaw.GUESSES_A_HEADER && lines.get(0).startsWith("0.0 1.0");
                return Table.of(Matrix.ofRows(lines.stream()
                        .skip(header ? 1 : 0)
                        .map(line -> Arrays.stream(line.split(" "))
                                .mapToDouble(Double::parseDouble)
                                .toArray())
                        .toArray(double[][]::new)));
            } catch (IOException unreadable) {
                throw new InputException(flaw == Flaw.VAGUE_ERRORS ? "read failed" : "cannot read " + file, unreadable);
            }
        }

        @Override
        public List<String> outputFormats() {
            return List.of("txt");
        }

        @Override
        public void write(Path folder, Map<String, Table> tables, String format) {
            if (!outputFormats().contains(format)) {
                throw new InputException("unknown format " + format);
            }
            try {
                Files.createDirectories(folder);
                for (Map.Entry<String, Table> table : tables.entrySet()) {
                    write(
                            folder.resolve(table.getKey() + ".txt"),
                            table.getValue().values().toDense());
                }
            } catch (IOException unwritable) {
                throw new InputException("cannot write to " + folder, unwritable);
            }
        }

        private void write(Path file, Matrix values) throws IOException {
            List<String> lines = new ArrayList<>();
            if (flaw == Flaw.APPENDS && Files.exists(file)) {
                lines.addAll(Files.readAllLines(file));
            }
            if (flaw == Flaw.LEAVES_A_BACKUP && Files.exists(file)) {
                Files.copy(file, file.resolveSibling("backup"));
            }
            for (double[] row : values.toRows()) {
                lines.add(Arrays.stream(row)
                        .mapToObj(value ->
                                flaw == Flaw.FIFTEEN_DIGITS ? String.format(Locale.ROOT, "%.15g", value) : "" + value)
                        .collect(Collectors.joining(" ")));
            }
            Files.write(file, lines);
        }
    }

    @Test
    void passesACorrectStore() {
        Trials.assertPasses(Trials.checks(MatrixStore.SLOT, () -> new TextStore(Flaw.NONE)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            FIFTEEN_DIGITS; round-trips every bit; awkward numbers
            GUESSES_A_HEADER; round-trips any shape; counting numbers
            APPENDS; replaces files and leaves no others; row 51
            LEAVES_A_BACKUP; replaces files and leaves no others; backup
            VAGUE_ERRORS; names a missing file; does not name
            """)
    void catchesAFlaw(Flaw flaw, String check, String reason) {
        Trials.assertCaught(Trials.checks(MatrixStore.SLOT, () -> new TextStore(flaw)), check, reason);
    }
}
