package dev.residua.runner;

import static org.junit.jupiter.api.Assertions.assertEquals;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.residua.api.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An experiment that has been run, and the folder of its results. */
record ExperimentRun(Invocation invocation, Path out) {
    static final Catalog CATALOG = Catalog.discover(ExperimentRun.class.getClassLoader());

    static ExperimentRun of(Path file, Path out, Object... options) {
        Object[] words = Stream.concat(Stream.of("run", file, "--out", out), Stream.of(options))
                .toArray();
        return new ExperimentRun(Invocation.of(CATALOG, false, words), out);
    }

    /** The rows of results.csv from a run that succeeded, without their timings. */
    List<Map<String, String>> rows() throws IOException {
        assertEquals(0, invocation.status(), invocation.err());
        try (CsvReader<NamedCsvRecord> csv = CsvReader.builder().ofNamedCsvRecord(out.resolve("results.csv"))) {
            List<Map<String, String>> rows =
                    csv.stream().map(row -> row.getFieldsAsMap()).toList();
            rows.forEach(row -> row.remove("seconds"));
            return rows;
        }
    }

    /** The mean of a column over the rows that hold all these cells. */
    double mean(String column, String... cells) throws IOException {
        return rows().stream()
                .filter(row -> row.values().containsAll(List.of(cells)))
                .mapToDouble(row -> Double.parseDouble(row.get(column)))
                .average()
                .orElseThrow();
    }

    String report() throws IOException {
        return Files.readString(out.resolve("report.html"));
    }
}
