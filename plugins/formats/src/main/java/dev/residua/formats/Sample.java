package dev.residua.formats;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.residua.api.Options;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** The first rows of a table, cut by one delimiter: the evidence for its layout. */
final class Sample {
    private static final int MOST_ROWS = 500;
    private static final int LEAST_ROWS = 16;
    private static final int ENOUGH_CELLS = 4000;
    private static final Pattern SPACED_NUMBERS =
            Pattern.compile("[-+.,\\deE]*\\d\\.?[ \t]++[-+.]*+\\d[-+.,\\deE \t]*+");

    final Dialect dialect;

    /** Without blank lines, but with comments. */
    final List<Row> rows = new ArrayList<>();

    /** The number of cells in most rows of numbers. */
    final int width;

    /** The rows of that width, less a first few that may be titles and headings. */
    final List<Row> body;

    /** The line whose quotes this delimiter cannot account for, which ends the sample, or -1. */
    final long brokenLine;

    /** @param line where the row starts, counted from 0 */
    record Row(long line, List<String> cells, BitSet numbers, BitSet quoted) {
        int width() {
            return cells.size();
        }

        String cell(int column) {
            return column < cells.size() ? cells.get(column) : "";
        }

        boolean isComment() {
            return !quoted.get(0) && Cells.startsComment(cells.get(0));
        }

        boolean isText(int column) {
            return !numbers.get(column) && !Cells.isMissing(cell(column));
        }

        int filled() {
            return (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
        }
    }

    private Sample(String text, char delimiter) {
        dialect = new Dialect(delimiter, text);
        int count = 0;
        int cells = 0;
        long broken = -1;
        Collector collector = new Collector();
        try {
            String lines = dialect.isBlanks() ? text.replace('\t', ' ') : text;
            for (Row row : dialect.reader().allowUnclosedQuote(true).build(collector, lines)) {
                if (row.filled() > 0) {
                    rows.add(row);
                    count += row.isComment() ? 0 : 1;
                    cells += row.isComment() ? 0 : row.width();
                }
                if (count >= MOST_ROWS || (cells >= ENOUGH_CELLS && count >= LEAST_ROWS)) {
                    break;
                }
            }
        } catch (CsvParseException notThisDelimiter) {
            RecordHandler.rethrowCause(notThisDelimiter);
            broken = collector.row.line();
        }
        brokenLine = broken;
        List<Row> content = rows.stream().filter(row -> !row.isComment()).toList();
        width = commonestWidth(content);
        List<Row> full = content.stream().filter(row -> row.width() == width).toList();
        body = full.subList(Math.min(full.size() / 2, LEAST_ROWS / 2), full.size());
    }

    private static int commonestWidth(List<Row> content) {
        Map<Integer, Integer> votes = new HashMap<>();
        int best = 0;
        for (Row row : content) {
            // Titles can outnumber the rows of a short table.
            int count = votes.merge(row.width(), row.numbers().isEmpty() ? 1 : 4, Integer::sum);
            best = count > votes.getOrDefault(best, 0) ? row.width() : best;
        }
        return best;
    }

    /** Cuts the text with the delimiter that was asked for, or else with the one that leaves the most numbers whole. */
    static Sample of(String text, Options options) {
        String asked = options.get(ReadOptions.DELIMITER);
        if (!asked.equals("auto")) {
            return new Sample(
                    text,
                    Objects.requireNonNull(
                            Map.of("comma", ',', "semicolon", ';', "tab", '\t', "pipe", '|', "space", ' ')
                                    .get(asked)));
        }
        Sample best = null;
        for (char delimiter : "\t;|, ".toCharArray()) {
            boolean possible =
                    delimiter == ' ' ? best == null || best.hasSpacedNumbers() : text.indexOf(delimiter) >= 0;
            if (possible) {
                Sample next = new Sample(text, delimiter);
                best = next.width > 1 && (best == null || next.digits() > best.digits()) ? next : best;
            }
        }
        return best == null ? singleColumn(text) : best;
    }

    /** Cuts at neither commas nor spaces. */
    static Sample singleColumn(String text) {
        return new Sample(text, ';');
    }

    private long digits() {
        return rows.stream()
                .filter(row -> row.width() == width && !row.isComment())
                .mapToLong(row -> row.numbers().stream()
                        .map(column -> row.cell(column).length())
                        .sum())
                .sum();
    }

    /** Whether this delimiter leaves numbers side by side in a cell. */
    private boolean hasSpacedNumbers() {
        return body.stream()
                .flatMap(row -> row.cells().stream())
                .anyMatch(cell ->
                        cell.length() < 1 << 12 ? SPACED_NUMBERS.matcher(cell).matches() : cell.contains(" "));
    }

    private final class Collector extends RecordHandler<Row> {
        private Row row = new Row(0, List.of(), new BitSet(), new BitSet());

        @Override
        protected void beginRecord(long line) {
            row = new Row(line - 1, new ArrayList<>(), new BitSet(), new BitSet());
        }

        @Override
        protected void addField(char[] text, int offset, int length, boolean quoted) {
            if (length > 0 || quoted || !dialect.isBlanks()) {
                String cell = Cells.strip(new String(text, offset, length));
                row.numbers().set(row.width(), Cells.isNumber(cell));
                row.quoted().set(row.width(), quoted);
                row.cells().add(cell);
            }
        }

        @Override
        protected Row buildRecord() {
            return row;
        }
    }
}
