package dev.residua.formats;

import dev.residua.api.Matrix;
import dev.residua.api.StoredMatrix;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;

/** Reads real Matrix Market files: coordinate ones as sparse matrices, with repeats summed, and arrays as dense. */
final class MatrixMarketReader {
    private final Source source;
    private final MatrixMarketHeader header;
    private long entriesRead;

    /** Where an array's next value goes. */
    private int row;

    private int column;

    private MatrixMarketReader(Source source, MatrixMarketHeader header) {
        this.source = source;
        this.header = header;
    }

    static StoredMatrix read(Source source) throws IOException {
        MatrixMarketHeader header = MatrixMarketHeader.read(source);
        MatrixMarketReader reader = new MatrixMarketReader(source, header);
        // Each entry takes two bytes or more. A small promise is left to fail at the line where the file ends.
        if (source.isPlain() && header.entries() > Math.max(TextInput.CHUNK_BYTES, Files.size(source.path()) / 2)) {
            throw source.fault(
                    source.text().line() - 1,
                    "the size line promises " + header.entries() + " entries, more than a file of "
                            + Files.size(source.path()) + " bytes can hold");
        }
        return header.coordinate() ? reader.readCoordinates() : reader.readArray();
    }

    private StoredMatrix readCoordinates() throws IOException {
        SparseEntries all = new SparseEntries(source, header.mirror(), header.entries());
        parse(() -> new CoordinateParser(all));
        StoredMatrix matrix = all.finish(header.rows(), header.cols(), 0);
        if (all.listsBothTriangles(matrix)) {
            throw source.fault(
                    1,
                    "the banner says that one triangle stands for both, but both are listed, so entries would count"
                            + " twice; if the whole matrix is listed, make the banner say general");
        }
        return matrix;
    }

    private StoredMatrix readArray() throws IOException {
        if (header.mirror() == 0 && header.entries() > 0 && !source.mayLoad(header.rows(), 8.0 * header.entries())) {
            Spill columns = new Spill(source);
            parse(() -> new ArrayParser((values, size) -> columns.put(values, 0, size)));
            NpyHeader layout = NpyHeader.ofDoubles(header.rows(), header.cols(), true);
            return NpyReader.paged(source, layout, columns, header.cols());
        }
        Matrix matrix = source.allocate(header.rows(), header.cols());
        row = firstRow(0);
        parse(() -> new ArrayParser((values, size) -> place(values, size, matrix)));
        return matrix;
    }

    private void place(double[] values, int size, Matrix matrix) {
        for (int k = 0; k < size; k++) {
            matrix.set(row, column, values[k]);
            if (header.mirror() != 0) {
                matrix.set(column, row, header.mirror() * values[k]);
            }
            if (++row == matrix.rows()) {
                row = firstRow(++column);
            }
        }
    }

    private int firstRow(int inColumn) {
        return header.mirror() == 0 ? 0 : inColumn + (header.mirror() < 0 ? 1 : 0);
    }

    private void parse(Supplier<TextInput.Parser> parsers) throws IOException {
        source.text().parse(parsers);
        if (entriesRead < header.entries()) {
            throw source.fault(
                    source.text().line(),
                    "the file ends after " + entriesRead + " of the " + header.entries()
                            + " entries that its size line promises");
        }
    }

    private void count(Lines chunk, int entries) {
        if (entriesRead + entries > header.entries()) {
            chunk.rewind();
            for (; chunk.findContent() && entriesRead < header.entries(); entriesRead++) {
                chunk.skipLine();
            }
            throw chunk.fault("there are more than the " + header.entries() + " entries that the size line promises");
        }
        entriesRead += entries;
    }

    private final class CoordinateParser implements TextInput.Parser {
        private final SparseEntries all;
        private final Triplets parsed = new Triplets(source);

        CoordinateParser(SparseEntries all) {
            this.all = all;
        }

        @Override
        public void parse(Lines chunk) {
            parsed.clear();
            while (chunk.findContent()) {
                parseEntry(chunk);
            }
        }

        private void parseEntry(Lines chunk) {
            int i = index(chunk, "the row", header.rows());
            int j = header.vector() ? 0 : index(chunk, "the column", header.cols());
            double value = header.pattern() ? 1 : chunk.real("the value");

            chunk.endLine("one entry");
            parsed.add(i, j, value);
        }

        private int index(Lines chunk, String what, long size) {
            long index = chunk.integer(what, ' ');
            if (index < 1 || index > size) {
                throw chunk.fault(what + " is " + index + ", outside 1 to " + size);
            }
            return (int) index - 1;
        }

        @Override
        public void commit(Lines chunk) {
            count(chunk, parsed.size());
            all.addAll(parsed, 0);
        }
    }

    private final class ArrayParser implements TextInput.Parser {
        private final ObjIntConsumer<double[]> sink;
        private double[] values = new double[1024];
        private int size;

        ArrayParser(ObjIntConsumer<double[]> sink) {
            this.sink = sink;
        }

        @Override
        public void parse(Lines chunk) {
            for (size = 0; chunk.findContent(); size++) {
                if (size == values.length) {
                    values = Arrays.copyOf(values, 2 * size);
                }
                values[size] = chunk.real("the value");
                chunk.endLine("one value (an array is listed column after column)");
            }
        }

        @Override
        public void commit(Lines chunk) {
            count(chunk, size);
            sink.accept(values, size);
        }
    }
}
