package dev.residua.formats;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;

/**
 * How a table's lines are cut into cells.
 *
 * @param delimiter a space stands for any run of spaces and tabs
 * @param padded whether there are spaces around quoted cells, which only the library's slower parser allows
 */
record Dialect(char delimiter, boolean padded) {
    static final String BAD_QUOTES = "a quoted cell is not closed properly; a quote inside one is written twice";

    Dialect(char delimiter, String sample) {
        this(delimiter, delimiter > ' ' && (sample.contains(delimiter + " \"") || sample.contains("\" " + delimiter)));
    }

    CsvReader.CsvReaderBuilder reader() {
        return CsvReader.builder()
                .fieldSeparator(delimiter)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(padded);
    }

    boolean isBlanks() {
        return delimiter == ' ';
    }
}
