package dev.residua.formats;

import dev.residua.api.InputException;
import dev.residua.api.Options;
import dev.residua.formats.Cells.Decimal;
import dev.residua.formats.Sample.Row;
import java.util.List;

/** Works out whether a table writes one half as 0.5 or 0,5, and refuses to guess what 1,234 means. */
final class DecimalMarks {
    private DecimalMarks() {}

    /**
     * Whether what looks like two columns of integers is one of decimal commas. That takes evidence: a fraction that
     * starts with 0, or a single heading.
     */
    static boolean isOneColumn(Sample sample, Options options) {
        String asked = options.get(ReadOptions.DECIMAL);
        if (!mayBeOneColumn(sample, options)) {
            return false;
        }
        Row first = sample.rows.get(0);
        return asked.equals("comma")
                || (first.width() == 1
                        && first.isText(0)
                        && !first.isComment()
                        && !first.cell(0).contains(" "))
                || sample.rows.stream()
                        .anyMatch(row ->
                                row.cell(1).matches("0\\d+") || row.cell(0).equals("-0"));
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
                } else if (withPoint != withComma && doubt == null && isInDoubt(cell, sample)) {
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
        if (commas > 0 && points == 0 && sample.width == 1 && data.get(0).equals(sample.rows.get(0))) {
            requireQuotesOrEvidence(source, data, firstLine);
        }
        return commas > points ? Decimal.COMMA : Decimal.POINT;
    }

    /** A point groups thousands only where the comma is the decimal mark, and those files use semicolons. */
    private static boolean isInDoubt(String cell, Sample sample) {
        return cell.contains(",") || (sample.dialect.delimiter() == ';' && sample.width > 1);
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
