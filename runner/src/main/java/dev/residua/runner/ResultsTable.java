package dev.residua.runner;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.residua.runner.Experiment.Trial;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** results.csv, which gains a row as each trial ends. It is written anew when a trial brings a new column. */
final class ResultsTable {
    static final String NAME = "results.csv";
    private static final String TRIAL = "trial";
    private static final String SEED = "seed";
    /** A spreadsheet would run a cell that begins like this, unless it is only numbers. */
    private static final Pattern FORMULA = Pattern.compile("\\s*[-+=@\t\r]");

    private final Path file;
    private final List<String> settings;

    private final Set<String> results = new LinkedHashSet<>();
    private final Map<Trial, Row> rows = new TreeMap<>(Comparator.comparingInt(Trial::number));

    ResultsTable(Path file, Experiment experiment) {
        this.file = file;
        Set<String> columns = new LinkedHashSet<>(experiment.axes());
        columns.add("method");
        // Whatever else differs between trials: the options of a joint sweep, and the defaults of different methods.
        Map<String, String> seen = new HashMap<>();
        for (Configuration configuration : experiment.configurations()) {
            configuration.resolved().forEach((path, text) -> {
                if (!seen.computeIfAbsent(path, absent -> text).equals(text)) {
                    columns.add(path);
                }
            });
        }
        settings = List.copyOf(columns);
    }

    /** Whether a name is, or could be, that of a column that trials fill. */
    static boolean isResult(String name) {
        return Row.MEASURES.contains(name)
                || List.of(TRIAL, SEED, Row.STATUS, Row.WARNINGS, Row.REASON).contains(name)
                || name.startsWith(Row.VALUES)
                || name.startsWith(Row.DETAILS);
    }

    /** The rows so far, in the order of the sweep. */
    Collection<Row> rows() {
        return rows.values();
    }

    /** Takes a row without writing it. */
    void put(Trial trial, Row row) {
        rows.put(trial, row);
        results.addAll(row.cells().keySet());
    }

    void append(Trial trial, Row row) throws IOException {
        boolean widens = !results.containsAll(row.cells().keySet());
        put(trial, row);
        if (widens || !Files.exists(file)) {
            write();
        } else {
            Files.write(
                    file,
                    csv(List.of(cells(trial, row, results()))).getBytes(StandardCharsets.UTF_8),
                    StandardOpenOption.APPEND);
        }
    }

    /** Writes every row, in the order of the sweep. */
    void write() {
        List<String> filled = results();
        List<String> header = new ArrayList<>(List.of(TRIAL));
        header.addAll(settings);
        header.add(SEED);
        header.addAll(filled);
        List<List<String>> lines = new ArrayList<>(List.of(header));
        rows.forEach((trial, row) -> lines.add(cells(trial, row, filled)));
        TextFiles.replace(file, csv(lines));
    }

    private List<String> results() {
        List<String> columns = new ArrayList<>(List.of(Row.STATUS));
        Row.MEASURES.stream()
                .filter(name -> results.contains(name) || !name.equals(Row.TRUE_ERROR))
                .forEach(columns::add);
        for (String prefix : List.of(Row.VALUES, Row.DETAILS)) {
            results.stream().filter(name -> name.startsWith(prefix)).sorted().forEach(columns::add);
        }
        columns.addAll(List.of(Row.WARNINGS, Row.REASON));
        return columns;
    }

    private List<String> cells(Trial trial, Row row, List<String> filled) {
        Configuration configuration = trial.configuration();
        List<String> cells = new ArrayList<>(List.of(Integer.toString(trial.number())));
        settings.forEach(name -> cells.add(configuration.find(name).orElse("")));
        cells.add(Long.toString(trial.seed()));
        filled.forEach(name -> cells.add(row.get(name)));
        return cells;
    }

    private static String csv(List<List<String>> lines) {
        StringWriter text = new StringWriter();
        try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(text)) {
            lines.forEach(line ->
                    csv.writeRecord(line.stream().map(ResultsTable::inert).toList()));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString();
    }

    private static String inert(String cell) {
        boolean formula = FORMULA.matcher(cell).lookingAt()
                && !Arrays.stream(cell.split(" ", -1))
                        .allMatch(word -> Numbers.parse(word).isPresent());
        return formula ? "'" + cell : cell;
    }
}
