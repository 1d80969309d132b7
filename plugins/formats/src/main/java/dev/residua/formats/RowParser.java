package dev.residua.formats;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import de.siegmar.fastcsv.reader.CsvParseException;
import dev.residua.formats.Cells.Decimal;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Turns a chunk of a table into rows of numbers, with no object for a plain numeric cell. One for each thread. */
final class RowParser extends RecordHandler<Boolean> {
    private static final Set<String> SUMMARY_LABELS = Set.of("total", "totals", "total:", "grand total", "sum");

    private final TableLayout layout;
    private final Header header;
    private final Slots slots;
    private final boolean dropMissing;
    private final boolean blanks;
    private final boolean decimalComma;
    private final char[] respelt = new char[64];

    /** The chunk's rows, one after the other. A category is an index into {@link #words}. */
    double[] values = new double[0];

    int rows;
    final Map<String, Integer> words = new LinkedHashMap<>();
    final List<String> rowNames = new ArrayList<>();

    /** For each dropped row, how many of the chunk's rows were kept before it. */
    final List<Integer> dropped = new ArrayList<>();

    /** Where the current row starts in the chunk, counted from 0. */
    long line;

    /** The line of the last kept row if its label says that it sums up the others, or else -1. */
    long summaryLine;

    int summaries;

    private int column;
    private boolean summary;
    private boolean filled;
    private boolean marked;
    private String rowName = "";
    private int missingColumn;
    private String complaint = "";

    RowParser(TableLayout layout, Slots slots, boolean dropMissing) {
        this.layout = layout;
        this.header = layout.header;
        this.slots = slots;
        this.dropMissing = dropMissing;
        this.blanks = layout.dialect.isBlanks();
        this.decimalComma = layout.decimal == Decimal.COMMA;
    }

    /** Returns false if the text ends inside quotes; the rows before that one, at {@link #line}, are then complete */
    boolean parse(Lines text) {
        rows = 0;
        line = 0;
        summaries = 0;
        words.clear();
        rowNames.clear();
        dropped.clear();
        if (blanks) {
            text.replace('\t', ' ');
        }
        Reader characters = new InputStreamReader(text.streamAhead(), StandardCharsets.UTF_8);
        try {
            layout.dialect
                    .reader()
                    .allowUnclosedQuote(false)
                    .build(this, characters)
                    .forEach(row -> {});
        } catch (CsvParseException failure) {
            rethrowCause(failure);
            if (String.valueOf(failure.getMessage()).startsWith("Unclosed")) {
                return false;
            }
            throw new Lines.Fault(line, Dialect.BAD_QUOTES);
        }
        // The library begins one more record to find the end of the text.
        text.finish((int) line);
        return true;
    }

    @Override
    protected void beginRecord(long startingLine) {
        line = startingLine - 1;
        column = 0;
        filled = false;
        marked = false;
        summary = false;
        missingColumn = -1;
        complaint = "";
        long needed = (rows + 1L) * slots.count;
        if (needed > values.length) {
            values = Arrays.copyOf(values, Math.toIntExact(needed + needed / 2));
        }
    }

    @Override
    protected void addField(char[] text, int offset, int length, boolean quoted) {
        if (length == 0 && blanks && !quoted) {
            return;
        }
        int index = column++;
        int slot = index < slots.ofColumn.length ? slots.ofColumn[index] : -1;
        if (slot >= 0 && !slots.categorical[index] && length > 0) {
            double value = plainNumber(text, offset, length);
            if (Double.isFinite(value)) {
                values[rows * slots.count + slot] = value;
                filled = true;
                return;
            }
        }
        if (slot >= 0 || !filled || index >= header.count() || header.unused().get(index)) {
            addUnusual(index, slot, Cells.strip(new String(text, offset, length)), quoted);
        }
    }

    /** The quick way for a number as programs write it; NaN for anything else. */
    private double plainNumber(char[] text, int offset, int length) {
        char last = text[offset + length - 1];
        if (last < '0' || last > '9' || (decimalComma && length > respelt.length)) {
            return Double.NaN;
        }
        try {
            if (!decimalComma) {
                return JavaDoubleParser.parseDouble(text, offset, length);
            }
            for (int k = 0; k < length; k++) {
                if (text[offset + k] == '.') {
                    return Double.NaN;
                }
                respelt[k] = text[offset + k] == ',' ? '.' : text[offset + k];
            }
            return JavaDoubleParser.parseDouble(respelt, 0, length);
        } catch (NumberFormatException unusual) {
            return Double.NaN;
        }
    }

    private void addUnusual(int index, int slot, String cell, boolean quoted) {
        if (!complaint.isEmpty()) {
            return;
        }
        summary |= !filled
                && (slot < 0 || slots.categorical[index])
                && SUMMARY_LABELS.contains(cell.toLowerCase(Locale.ROOT));
        marked |= index == 0 && !quoted && Cells.startsComment(cell);
        // In a table of one column, "" is how a missing cell differs from a blank line.
        filled |= !cell.isEmpty() || (quoted && header.count() == 1);
        if (index == layout.nameColumn) {
            rowName = Cells.unprotect(cell);
        }
        if (slot < 0) {
            if (!cell.isEmpty()
                    && index != layout.nameColumn
                    && (index >= header.count() || header.unused().get(index))) {
                complain("cell " + (index + 1) + ", " + Cells.quote(cell) + ", lies outside the table's "
                        + header.dataColumns().length + " columns; a cell that contains the delimiter needs quotes");
            }
        } else if (slots.categorical[index] ? cell.isEmpty() : Cells.isMissing(cell)) {
            missingColumn = missingColumn < 0 ? index : missingColumn;
        } else {
            values[rows * slots.count + slot] = slots.categorical[index] ? category(index, cell) : number(index, cell);
        }
    }

    private int category(int index, String cell) {
        Set<String> known = slots.known.getOrDefault(index, Set.of());
        if (cell.indexOf('\uFFFD') >= 0) {
            complain(has(index, cell) + ", which is spoilt because the file's encoding is not UTF-8; save it as UTF-8");
        } else if (!known.isEmpty() && !known.contains(cell)) {
            complain(has(index, cell) + ", which the fitted rows do not; they have "
                    + Header.list(known.stream().sorted().toList()));
        }
        return words.computeIfAbsent(cell, word -> words.size());
    }

    private double number(int index, String cell) {
        double value = Cells.number(cell, layout.decimal);
        if (Double.isInfinite(value)) {
            complain(has(index, cell) + ", but every entry must be finite");
        } else if (Double.isNaN(value) && Cells.isNumber(cell)) {
            complain(has(index, cell) + ", unlike the numbers of the first rows; use one decimal mark, and name it"
                    + " with --decimal point or --decimal comma");
        } else if (Double.isNaN(value) && cell.matches("\\(?[-+.\\deE]*\\d\\.?[ij]\\)?")) {
            complain(has(index, cell) + ", and complex numbers are not read");
        } else if (Double.isNaN(value)) {
            String name = header.argument(index);
            complain(has(index, cell) + ", which is not a number; correct it, leave the column out with --exclude "
                    + name + ", or encode its values with --one-hot " + name
                    + (header.names().isEmpty() ? "; if the first row is a header, add --header yes" : ""));
        }
        return value;
    }

    private String has(int index, String cell) {
        return header.describe(index) + " has " + Cells.quote(cell);
    }

    /** Complaints wait for the row's end, because the row may turn out to be a comment. */
    private void complain(String cause) {
        complaint = complaint.isEmpty() ? cause : complaint;
    }

    @Override
    protected Boolean buildRecord() {
        if (!filled || (marked && !(layout.allowsMarkedRows() && column == header.count()))) {
            return false;
        }
        if (column < slots.leastCells) {
            complain("the row has only " + column + " of " + slots.leastCells + " cells; complete or remove it");
        }
        if (missingColumn >= 0 && !dropMissing) {
            complain(header.describe(missingColumn) + " is missing (empty, NA or NaN); leave such rows out with"
                    + " --drop-missing, or the column with --exclude " + header.argument(missingColumn));
        }
        if (!complaint.isEmpty()) {
            boolean mayBeAligned =
                    layout.dialect.delimiter() == '\t' && (missingColumn >= 0 || column != header.count());
            throw new Lines.Fault(
                    line, complaint + (mayBeAligned ? "; if tabs only align the columns, add --delimiter space" : ""));
        }
        if (missingColumn >= 0) {
            dropped.add(rows);
            return false;
        }
        if (layout.nameColumn >= 0) {
            rowNames.add(rowName);
        }
        summaryLine = summary ? line : -1;
        summaries += summary ? 1 : 0;
        rows++;
        return true;
    }
}
