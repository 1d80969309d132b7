package dev.residua.formats;

import dev.residua.api.InputException;
import dev.residua.api.Options;
import dev.residua.formats.Cells.Decimal;
import dev.residua.formats.Sample.Row;
import java.util.List;

/** Works out whether a table writes one half as 0.5 or 0,5, and refuses to guess what 1,234 means. */
final class DecimalMarks {
    private DecimalMarks() {}

    /** Whether what looks like two columns of integers is one of decimal commas, as a fraction that starts with 0 is. */
    static boolean isOneColumn(Sample sample, Options options) {
        return mayBeOneColumn(sample, options)
                && (options.get(ReadOptions.DECIMAL).equals("comma")
                        || sample.rows.stream()
                                .anyMatch(row -> row.cell(1).matches("0\\d+")
                                        || row.cell(0).equals("-0")));
    }

    /** Whether a single heading stands right above lines that are each one number if they are not cut, as 1,234.5 is. */
    static boolean isOneHeadedColumn(Sample sample, String text, Options options) {
        if (sample.rows.size() < 2
                || ", ".indexOf(sample.dialect.delimiter()) < 0
                || !options.get(ReadOptions.DELIMITER).equals("auto")) {
            return false;
        }
        Row first = sample.rows.get(0);
        return first.width() == 1
                && first.isText(0)
                && !first.isComment()
                && sample.rows.get(1).line() == first.line() + 1
                && Sample.singleColumn(text).rows.stream().skip(1).noneMatch(row -> row.isText(0));
    }

    static boolean mayBeOneColumn(Sample sample, Options options) {
        return sample.dialect.delimiter() == ','
                && sample.width == 2
                && options.get(ReadOptions.DELIMITER).equals("auto")
                && !options.get(ReadOptions.DECIMAL).equals("point")
                && sample.rows.stream()
                        .noneMatch(row -> row.width() == 2 && row.numbers().isEmpty() && !row.isComment())
                && sample.body.stream()
                        .allMatch(row -> row.quoted().isEmpty()
                                && Cells.isInteger(row.cell(0))
                                && row.cell(1).matches("\\d+([eE][-+]?\\d+)?"));
    }

    /** @param firstLine the file's number for the sample's first line */
    static Decimal of(Source source, Sample sample, List<Row> data, long firstLine, Options options) {
        String asked = options.get(ReadOptions.DECIMAL);
        if (!asked.equals("auto")) {
            return asked.equals("comma") ? Decimal.COMMA : Decimal.POINT;
        }
        int points = 0;
        int commas = 0;
        InputException doubt = null;
        for (Row row : data) {
            for (int column : row.numbers().stream().toArray()) {
                String cell = row.cell(column);
                double withPoint = Cells.number(cell, Decimal.POINT);
                double withComma = Cells.number(cell, Decimal.COMMA);
                if (Double.isNaN(withPoint)) {
                    commas++;
                } else if (Double.isNaN(withComma)) {
                    points++;
                } else if (withPoint != withComma && doubt == null && isInDoubt(cell, column, sample)) {
                    doubt = source.fault(
                            firstLine + row.line(),
                            Cells.quote(cell) + " could be " + withPoint + " or " + withComma
                                    + "; say which with --decimal point or --decimal comma");
                }
            }
        }
        if (points + commas == 0) {
            if (doubt != null) {
                throw doubt;
            }
            return Decimal.UNKNOWN;
        }
        Row first = sample.rows.get(0);
        boolean oneHeading = !first.equals(data.get(0))
                && (first.quoted().get(0) || !first.cell(0).contains(","));
        if (commas > 0 && points == 0 && sample.width == 1 && !oneHeading) {
            requireQuotesOrEvidence(source, data, firstLine);
        }
        return commas > points ? Decimal.COMMA : Decimal.POINT;
    }

    /** A point may group thousands in a file with semicolons, or with tabs if it stands among bare integers. */
    private static boolean isInDoubt(String cell, int column, Sample sample) {
        char delimiter = sample.dialect.delimiter();
        return cell.contains(",")
                || (delimiter == ';' && sample.width > 1)
                || (delimiter == '\t' && sample.rows.stream().anyMatch(row -> Cells.isInteger(row.cell(column))));
    }

    /** Bare lines such as "1,5" among lines such as "2" could as well be a ragged table. */
    private static void requireQuotesOrEvidence(Source source, List<Row> data, long firstLine) {
        List<Row> split = data.stream().filter(row -> row.cell(0).contains(",")).toList();
        if (split.stream().noneMatch(row -> row.quoted().get(0) || row.cell(0).matches("-0,.*|.*,0\\d.*|.*\\..*,.*"))) {
            throw source.fault(
                    firstLine + split.get(0).line(),
                    Cells.quote(split.get(0).cell(0)) + " could be one number or two; if one, add --decimal comma");
        }
    }
}
