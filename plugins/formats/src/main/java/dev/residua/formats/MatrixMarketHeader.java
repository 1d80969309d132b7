package dev.residua.formats;

import java.io.IOException;
import java.util.List;
import java.util.Locale;

/**
 * The banner and size line of a Matrix Market file (Boisvert, Pozo and Remington, 1996).
 *
 * @param mirror the factor from an entry to its image across the diagonal, or 0 for a general matrix
 * @param entries the lines of data that follow
 */
record MatrixMarketHeader(
        boolean vector, boolean coordinate, boolean pattern, int mirror, long rows, long cols, long entries) {

    static MatrixMarketHeader read(Source source) throws IOException {
        TextInput text = source.text();
        while (!text.isExhausted() && text.peekLine().isBlank()) {
            text.skipLines(1);
        }
        String[] banner = text.peekLine().strip().toLowerCase(Locale.ROOT).split("\\s+", 7);
        if (!banner[0].matches("%%?matrixmarket") || banner.length != 5) {
            throw source.fault(
                    text.line(),
                    "expected a banner such as '%%MatrixMarket matrix coordinate real general', not "
                            + Cells.quote(text.peekLine()));
        }
        if (banner[3].equals("complex")) {
            throw source.fault(text.line(), "complex matrices are not read");
        }
        boolean vector = word(source, banner[1], "matrix", "vector").equals("vector");
        boolean coordinate = word(source, banner[2], "coordinate", "array").equals("coordinate");
        boolean pattern = word(source, banner[3], "real", "double", "integer", "unsigned-integer", "pattern")
                .equals("pattern");
        int mirror = switch (word(source, banner[4], "general", "symmetric", "skew-symmetric", "hermitian")) {
            case "general" -> 0;
            case "skew-symmetric" -> -1;
            default -> 1;
        };
        if ((vector && mirror != 0) || (pattern && !coordinate)) {
            throw source.fault(
                    text.line(), pattern && !coordinate ? "an array cannot be a pattern" : "a vector must be general");
        }
        Lines size = sizeLine(source);
        try {
            long rows = count(size, "the number of rows");
            long cols = vector ? 1 : count(size, "the number of columns");
            if (mirror != 0 && rows != cols) {
                throw size.fault("a " + banner[4] + " matrix must be square, not " + rows + " x " + cols);
            }
            long stored = mirror == 0 ? rows * cols : rows * (rows + mirror) / 2;
            long entries = coordinate ? count(size, "the number of entries") : stored;
            size.endLine("the size");
            text.skipLines(1);
            return new MatrixMarketHeader(vector, coordinate, pattern, mirror, rows, cols, entries);
        } catch (Lines.Fault fault) {
            throw source.fault(text.line(), String.valueOf(fault.getMessage()));
        }
    }

    private static Lines sizeLine(Source source) throws IOException {
        TextInput text = source.text();
        for (; !text.isExhausted(); text.skipLines(1)) {
            Lines line = new Lines(text.peekLine());
            if (line.hasWord()) {
                return line;
            }
        }
        throw source.fault(text.line(), "the file ends before the line that gives the size");
    }

    private static String word(Source source, String word, String... known) throws IOException {
        if (!List.of(known).contains(word)) {
            throw source.fault(
                    source.text().line(),
                    "the banner has " + Cells.quote(word) + " in place of one of " + String.join(", ", known));
        }
        return word;
    }

    private static long count(Lines line, String what) {
        long count = line.integer(what, ' ');
        if (count < 0 || count > Triplets.MOST) {
            throw line.fault(what + " must be from 0 to " + Triplets.MOST + ", not " + count);
        }
        return count;
    }
}
