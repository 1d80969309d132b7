package dev.residua.formats;

import dev.residua.api.Matrix;
import dev.residua.api.PagedMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a delimited table into dense pages, in memory or on disk. */
final class TableReader {
    private static final int MOST_CATEGORIES = 10_000;
    private static final int LONGEST_QUOTED_ROW = 4 << 20;

    private final Source source;
    private final TextInput input;
    private final TableLayout layout;
    private final Selection selection;
    private final Slots slots;
    private final boolean dropMissing;
    private final DenseRows parsed;
    private final RowNames rowNames;
    private final List<Integer> dropped = new ArrayList<>();

    /** The values seen in each one-hot column, each with the number that stands for it in the blocks. */
    private final Map<Integer, Map<String, Integer>> codes = new HashMap<>();

    private int rows;

    /** The last row's line if it is labelled as a total, and how many rows are. */
    private long summaryLine;

    private long summaries;

    /** The start of a row that a chunk's end cut inside quotes. */
    private String unfinished = "";

    private long unfinishedLine;

    private TableReader(Source source, Role role) throws IOException {
        this.source = source;
        this.input = source.text();
        this.layout = TableLayout.read(source, role);
        this.selection = role.select(layout.header);
        this.slots = new Slots(layout.header, selection);
        this.parsed = new DenseRows(source, slots.count);
        this.rowNames = new RowNames(source);
        this.dropMissing = role.options().get(ReadOptions.DROP_MISSING);
        selection.categories().keySet().forEach(column -> codes.put(column, new HashMap<>()));
    }

    static Contents read(Source source, Role role) throws IOException {
        TableReader reader = new TableReader(source, role);
        source.text().parse(() -> reader.new Parser());
        return reader.finish();
    }

    /** Parses each chunk as if it started a row, and again after the unfinished row in the rare case that it did not. */
    private final class Parser implements TextInput.Parser {
        private final RowParser parser = new RowParser(layout, slots, dropMissing);
        private boolean closed;
        private Lines.@Nullable Fault fault;

        @Override
        public void parse(Lines chunk) {
            fault = null;
            try {
                closed = parser.parse(chunk);
            } catch (Lines.Fault provisional) {
                fault = provisional;
            }
        }

        @Override
        public void commit(Lines chunk) {
            Lines text = chunk;
            long firstLine = unfinished.isEmpty() ? input.line() : unfinishedLine;
            if (!unfinished.isEmpty()) {
                if (chunk.isEmpty() || unfinished.length() > LONGEST_QUOTED_ROW) {
                    throw source.fault(unfinishedLine, "a quote opens here and is never closed");
                }
                chunk.rewind();
                text = new Lines(unfinished + chunk.textAhead(chunk.remaining()));
                chunk.skipLines(Long.MAX_VALUE);
                parse(text);
            }
            if (fault != null) {
                throw source.fault(firstLine + fault.linesBefore, String.valueOf(fault.getMessage()));
            }
            append(parser);
            if (parser.rows > 0) {
                summaryLine = parser.summaryLine < 0 ? 0 : firstLine + parser.summaryLine;
                summaries += parser.summaries;
            }
            unfinished = "";
            if (!closed) {
                text.skipLines(parser.line);
                unfinished = text.textAhead(text.remaining());
                unfinishedLine = firstLine + parser.line;
                text.skipLines(Long.MAX_VALUE);
            }
        }
    }

    private void append(RowParser parser) {
        long total = (long) rows + parser.rows;
        source.requireShape(total + dropped.size() + parser.dropped.size(), slots.count);
        source.requireMemory(24.0 * dropped.size(), "a list of the " + dropped.size() + " dropped rows");
        for (int keptBefore : parser.dropped) {
            dropped.add(rows + keptBefore + dropped.size());
        }
        Matrix values = Matrix.wrap(parser.rows, slots.count, Arrays.copyOf(parser.values, parser.rows * slots.count));
        List<String> words = List.copyOf(parser.words.keySet());
        codes.forEach((column, seen) -> {
            int slot = slots.ofColumn[column];
            for (int i = 0; i < values.rows(); i++) {
                values.set(i, slot, seen.computeIfAbsent(words.get((int) values.get(i, slot)), word -> seen.size()));
            }
            if (seen.size() > MOST_CATEGORIES) {
                throw source.fault(layout.header.describe(column) + " has more than the limit of " + MOST_CATEGORIES
                        + " values for --one-hot; leave it out with --exclude " + layout.header.argument(column));
            }
        });
        parsed.add(parser.rows, values.array(0));
        rowNames.append(parser.rowNames);
        rows += parser.rows;
    }

    private Contents finish() {
        if (rows == 0) {
            throw source.fault(
                    dropped.isEmpty()
                            ? "it holds no data"
                            : "every row misses a cell; leave the empty columns out with --exclude");
        }
        if (summaryLine > 0 && summaries == 1) {
            throw source.fault(
                    summaryLine, "the last row is labelled as a total; remove it, or rename it if it is data");
        }
        List<String> warnings = new ArrayList<>(layout.warnings);
        if (!dropped.isEmpty()) {
            warnings.add(source.path() + ": dropped " + dropped.size() + " of " + (rows + dropped.size())
                    + " rows for missing cells");
        }
        Map<Integer, List<String>> categories = new HashMap<>(selection.categories());
        codes.forEach((column, seen) -> categories.merge(
                column, seen.keySet().stream().sorted().toList(), (fixed, found) -> fixed.isEmpty() ? found : fixed));
        Selection used = new Selection(selection.features(), selection.groups(), categories);
        PagedMatrix pages = parsed.finish(used.width() + slots.count - selection.features().length);
        Table features = assemble(pages, selection.features(), categories, warnings);
        List<Table> groups = selection.groups().stream()
                .map(group -> assemble(pages, group, Map.of(), List.of()))
                .toList();
        return new Contents(features, groups, Optional.empty(), new Schema(layout.header, used, Optional.empty()));
    }

    private Table assemble(
            PagedMatrix pages, int[] columns, Map<Integer, List<String>> categories, List<String> warnings) {
        List<String> names = new ArrayList<>();
        // For each column, where its value goes; for a one-hot column, where the 1 goes for each code.
        int[][] places = new int[columns.length][];
        for (int k = 0; k < columns.length; k++) {
            String name = layout.header.name(columns[k]);
            List<String> values = categories.get(columns[k]);
            if (values == null) {
                places[k] = new int[] {names.size()};
                names.add(name);
            } else {
                Map<String, Integer> seen = Objects.requireNonNull(codes.get(columns[k]));
                int[] place = new int[seen.size()];
                seen.forEach((value, code) -> place[code] = names.size() + Collections.binarySearch(values, value));
                values.forEach(value -> names.add(name + "=" + value));
                places[k] = place;
            }
        }
        int width = names.size();
        StoredMatrix matrix = categories.isEmpty()
                ? Contents.columns(
                        pages,
                        Arrays.stream(columns)
                                .map(column -> slots.ofColumn[column])
                                .toArray())
                : pages.map(width, page -> encode(page.a(), columns, places, width));
        boolean named = !layout.header.names().isEmpty() || !categories.isEmpty();
        return new Table(
                matrix,
                named ? List.copyOf(names) : List.of(),
                Collections.unmodifiableList(rowNames),
                Collections.unmodifiableList(dropped),
                List.copyOf(warnings));
    }

    private Matrix encode(StoredMatrix values, int[] columns, int[][] places, int width) {
        Matrix matrix = Matrix.zeros(values.rows(), width);
        for (int i = 0; i < values.rows(); i++) {
            for (int k = 0; k < columns.length; k++) {
                double value = values.get(i, slots.ofColumn[columns[k]]);
                boolean category = slots.categorical[columns[k]];
                matrix.set(i, places[k][category ? (int) value : 0], category ? 1 : value);
            }
        }
        return matrix;
    }
}
