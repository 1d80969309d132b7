package dev.residua.formats;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.residua.api.Matrix;
import dev.residua.api.Names;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Table;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Writes .npy, .csv and .mtx files that read back to the same bits, whatever the locale. */
final class TableWriter {
    static final List<String> FORMATS = List.of("npy", "csv", "mtx");

    private static final int BLOCK_ENTRIES = 1 << 16;
    private static final int NPY_ALIGNMENT = 64;
    private static final int NPY_PREAMBLE = 10;

    private TableWriter() {}

    /** Writes each table in the format that its file's extension names. */
    static void writeAll(Map<Path, Table> tables) {
        Map<Path, AtomicFiles.Content> files = new LinkedHashMap<>();
        tables.forEach((file, table) -> files.put(file, content(file, table)));
        AtomicFiles.write(files);
    }

    private static AtomicFiles.Content content(Path file, Table table) {
        String name = String.valueOf(file.getFileName());
        String format = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        return switch (format) {
            case "npy" -> out -> writeNpy(table, out);
            case "csv" -> out -> writeCsv(inPairs(table), out);
            case "mtx" -> out -> writeMatrixMarket(table, out);
            default -> throw Names.unknown("output format", format, FORMATS);
        };
    }

    /** A complex table as a real one, with each column's imaginary parts beside its real ones. */
    private static Table inPairs(Table table) {
        if (table.imaginary().isEmpty()) {
            return table;
        }
        Matrix imaginary = table.imaginary().get();
        Matrix pairs = Matrix.zeros(imaginary.rows(), 2 * imaginary.cols());
        for (int i = 0; i < imaginary.rows(); i++) {
            for (int j = 0; j < imaginary.cols(); j++) {
                pairs.set(i, 2 * j, table.values().get(i, j));
                pairs.set(i, 2 * j + 1, imaginary.get(i, j));
            }
        }
        List<String> names = table.columnNames().stream()
                .flatMap(name -> Stream.of(name + " real", name + " imaginary"))
                .toList();
        return new Table(pairs, names, table.rowNames());
    }

    /** A single column becomes a 1-D array, as NumPy's own solvers return. */
    private static void writeNpy(Table table, OutputStream out) throws IOException {
        StoredMatrix values = inPairs(table).values();
        int cols = values.cols();
        int width = table.values().cols();
        String header = "{'descr': '" + (table.imaginary().isPresent() ? "<c16" : "<f8")
                + "', 'fortran_order': False, 'shape': (" + values.rows() + "," + (width == 1 ? "" : " " + width)
                + "), }";
        header += " ".repeat(Math.floorMod(-NPY_PREAMBLE - header.length() - 1, NPY_ALIGNMENT)) + "\n";
        out.write((NpyHeader.MAGIC + "\001\000" + (char) header.length() + "\000" + header)
                .getBytes(StandardCharsets.ISO_8859_1));
        int step = Math.max(1, Math.min(values.rows(), BLOCK_ENTRIES / Math.max(1, cols)));
        Matrix block = Matrix.wrap(step, cols, new double[step * cols]);
        ByteBuffer bytes = ByteBuffer.allocate(8 * BLOCK_ENTRIES).order(ByteOrder.LITTLE_ENDIAN);
        for (int row = 0, height; row < values.rows(); row += height) {
            height = Math.min(step, values.rows() - row);
            values.rowRange(row, row + height).copyTo(block.rowRange(0, height));
            for (int done = 0, count; done < height * cols; done += count) {
                count = Math.min(BLOCK_ENTRIES, height * cols - done);
                bytes.asDoubleBuffer().put(block.array(0), done, count);
                out.write(bytes.array(), 0, 8 * count);
            }
        }
    }

    /** Row names go in a first column with an empty heading, as pandas and R write them. */
    private static void writeCsv(Table table, OutputStream out) throws IOException {
        StoredMatrix values = table.values();
        int margin = table.rowNames().isEmpty() ? 0 : 1;
        String[] cells = new String[margin + values.cols()];
        if (margin > 0 || !table.columnNames().isEmpty()) {
            Arrays.setAll(cells, k -> k < margin ? "" : Cells.protect(columnName(table, k - margin)));
            // Quotes tell a header of numbers, such as node ids, from data.
            CsvWriter header = csv().quoteStrategy(QuoteStrategies.ALWAYS).build(out);
            header.writeRecord(cells).flush();
        }
        CsvWriter rows = csv().build(out);
        for (int i = 0; i < values.rows(); i++) {
            int row = i;
            Arrays.setAll(
                    cells,
                    k -> k < margin
                            ? Cells.protect(table.rowNames().get(row))
                            : Double.toString(values.get(row, k - margin)));
            rows.writeRecord(cells);
        }
        rows.flush();
    }

    private static String columnName(Table table, int column) {
        return table.columnNames().isEmpty()
                ? "column " + (column + 1)
                : table.columnNames().get(column);
    }

    private static CsvWriter.CsvWriterBuilder csv() {
        return CsvWriter.builder().lineDelimiter(LineDelimiter.LF);
    }

    private static void writeMatrixMarket(Table table, OutputStream out) throws IOException {
        StoredMatrix values = table.values();
        Matrix imaginary = table.imaginary().orElse(null);
        Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.US_ASCII));
        String size = values.rows() + " " + values.cols();
        if (imaginary == null && values instanceof SparseMatrix sparse) {
            text.write("%%MatrixMarket matrix coordinate real general\n" + size + " " + sparse.storedEntries() + "\n");
            for (int i = 0; i < sparse.rows(); i++) {
                for (int k = sparse.start(i); k < sparse.start(i + 1); k++) {
                    text.write((i + 1) + " " + (sparse.columns()[k] + 1) + " " + sparse.values()[k] + "\n");
                }
            }
        } else {
            text.write("%%MatrixMarket matrix array " + (imaginary == null ? "real" : "complex") + " general\n" + size
                    + "\n");
            for (int j = 0; j < values.cols(); j++) {
                for (int i = 0; i < values.rows(); i++) {
                    text.write(values.get(i, j) + (imaginary == null ? "" : " " + imaginary.get(i, j)) + "\n");
                }
            }
        }
        text.flush();
    }
}
