package dev.residua.formats;

import dev.residua.api.Matrix;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Reads one array of a NumPy archive, or the sparse matrix that {@code scipy.sparse.save_npz} spreads over several. */
final class NpzReader {
    private static final String SUFFIX = ".npy";

    private final Source source;
    private final ZipFile archive;

    private NpzReader(Source source, ZipFile archive) {
        this.source = source;
        this.archive = archive;
    }

    static StoredMatrix read(Source source, Optional<String> variable) throws IOException {
        if (source.isPlain()) {
            return read(source, source.path(), variable);
        }
        // A zip file's index is at its end.
        Path copy = Files.createTempFile("residua", ".npz");
        try (OutputStream out = Files.newOutputStream(copy)) {
            source.bytes().transferTo(out);
            return read(source, copy, variable);
        } finally {
            Files.delete(copy);
        }
    }

    private static StoredMatrix read(Source source, Path file, Optional<String> variable) throws IOException {
        try (ZipFile archive = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1)) {
            return new NpzReader(source, archive).choose(variable);
        }
    }

    /** Every array of a plain file. */
    static Map<String, Matrix> readAll(Source source) throws IOException {
        try (ZipFile archive = new ZipFile(source.path().toFile(), StandardCharsets.ISO_8859_1)) {
            NpzReader reader = new NpzReader(source, archive);
            Map<String, Matrix> arrays = new LinkedHashMap<>();
            for (String name : reader.names()) {
                arrays.put(name, reader.array(name));
            }
            return arrays;
        }
    }

    private List<String> names() {
        return archive.stream()
                .map(ZipEntry::getName)
                .filter(name -> name.endsWith(SUFFIX))
                .map(name -> name.substring(0, name.length() - SUFFIX.length()))
                .toList();
    }

    private StoredMatrix choose(Optional<String> variable) throws IOException {
        List<String> names = names();
        if (names.isEmpty()) {
            throw source.fault("this is a zip archive or a workbook, with no NumPy arrays; unpack it, or save as CSV");
        }
        if (variable.isEmpty() && names.containsAll(List.of("format", "shape", "data"))) {
            return sparse();
        }
        return array(Variables.choose(source, variable, names), header -> header, true);
    }

    private ZipEntry entry(String name) {
        ZipEntry entry = archive.getEntry(name + SUFFIX);
        if (entry == null) {
            throw source.fault("the sparse matrix lacks its array '" + name + "'");
        }
        return entry;
    }

    private Matrix array(String name) throws IOException {
        return array(name, header -> header);
    }

    private Matrix array(String name, Function<NpyHeader, NpyHeader> reshape) throws IOException {
        return array(name, reshape, false).toDense();
    }

    private StoredMatrix array(String name, Function<NpyHeader, NpyHeader> reshape, boolean mayPage)
            throws IOException {
        ZipEntry entry = entry(name);
        try (CheckedInputStream input = new CheckedInputStream(archive.getInputStream(entry), new CRC32())) {
            NpyHeader header = reshape.apply(NpyHeader.read(source, input));
            StoredMatrix matrix = mayPage
                    ? NpyReader.readOrCopy(source, header, input, entry.getSize())
                    : NpyReader.read(source, header, input, entry.getSize());
            if (input.getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException("wrong checksum for " + name);
            }
            return matrix;
        }
    }

    private double[] vector(String name) throws IOException {
        Matrix matrix = array(name);
        return matrix.rows() > 0 && matrix.isContiguous() ? matrix.array(0) : matrix.toArray();
    }

    private String layout() throws IOException {
        try (InputStream input = archive.getInputStream(entry("format"))) {
            NpyHeader.read(source, input);
            return new String(input.readNBytes(12), StandardCharsets.ISO_8859_1).replace("\0", "");
        }
    }

    private SparseMatrix sparse() throws IOException {
        String layout = layout();
        if (!Set.of("csr", "csc", "coo", "dia", "bsr").contains(layout)) {
            throw source.fault("the sparse layout " + Cells.quote(layout) + " is not read; save it after tocsr()");
        }
        double[] shape = vector("shape");
        if (shape.length != 2) {
            throw source.fault("a " + shape.length + "-D sparse array is not a matrix; reshape it");
        }
        int rows = index(shape[0], Triplets.MOST + 1);
        int cols = index(shape[1], Triplets.MOST + 1);
        if (layout.equals("csr") || layout.equals("csc")) {
            return layout.equals("csr")
                    ? compressed(rows, cols)
                    : compressed(cols, rows).transposed();
        }
        Triplets entries = new Triplets(source);
        switch (layout) {
            case "coo" -> addCoordinates(entries, rows, cols);
            case "dia" -> addDiagonals(entries, rows, cols);
            default -> addBlocks(entries, rows, cols);
        }
        return entries.toMatrix(rows, cols);
    }

    private void addCoordinates(Triplets entries, int rows, int cols) throws IOException {
        double[] values = vector("data");
        double[] rowIndices = vector("row");
        double[] colIndices = vector("col");
        require(rowIndices.length == values.length && colIndices.length == values.length);
        entries.reserve(values.length);
        for (int k = 0; k < values.length; k++) {
            entries.add(index(rowIndices[k], rows), index(colIndices[k], cols), values[k]);
        }
    }

    private SparseMatrix compressed(int lines, int places) throws IOException {
        double[] values = vector("data");
        source.requireMemory(4.0 * values.length + 4.0 * lines, "the indices of " + values.length + " entries");
        int[] indices = new int[values.length];
        int[] starts = new int[lines + 1];
        forEachItem(lines, places, values.length, (line, place, k) -> {
            indices[k] = place;
            starts[line + 1]++;
        });
        for (int line = 0; line < lines; line++) {
            starts[line + 1] += starts[line];
        }
        return SparseMatrix.wrap(lines, places, starts, indices, values);
    }

    private void addBlocks(Triplets entries, int rows, int cols) throws IOException {
        NpyHeader header;
        try (InputStream input = archive.getInputStream(entry("data"))) {
            header = NpyHeader.read(source, input);
        }
        require(header.shape().size() == 3);
        int height = index(header.shape().get(1).doubleValue(), Triplets.MOST);
        int width = index(header.shape().get(2).doubleValue(), Triplets.MOST);
        require(height > 0 && width > 0 && rows % height == 0 && cols % width == 0);
        Matrix blocks = array("data", NpyHeader::flattened);
        forEachItem(rows / height, cols / width, blocks.rows(), (row, col, k) -> {
            for (int i = 0; i < height; i++) {
                for (int j = 0; j < width; j++) {
                    double value = blocks.get(k, header.fortran() ? j * height + i : i * width + j);
                    if (value != 0) {
                        entries.add(row * height + i, col * width + j, value);
                    }
                }
            }
        });
    }

    @FunctionalInterface
    private interface ItemVisitor {
        void visit(int line, int place, int item);
    }

    /** Walks "indptr" and "indices", whose items are entries or blocks and whose lines are rows or columns. */
    private void forEachItem(int lines, int places, int items, ItemVisitor visitor) throws IOException {
        double[] indices = vector("indices");
        double[] starts = vector("indptr");
        require(indices.length == items && starts.length == lines + 1 && starts[0] == 0);
        for (int line = 0; line < lines; line++) {
            int end = index(starts[line + 1], items + 1);
            require(end >= starts[line]);
            for (int k = (int) starts[line]; k < end; k++) {
                visitor.visit(line, index(indices[k], places), k);
            }
        }
    }

    private void addDiagonals(Triplets entries, int rows, int cols) throws IOException {
        Matrix diagonals = array("data");
        double[] offsets = vector("offsets");
        require(offsets.length == diagonals.rows());
        for (int d = 0; d < offsets.length; d++) {
            for (int j = 0; j < Math.min(cols, diagonals.cols()); j++) {
                double i = j - offsets[d];
                if (i >= 0 && i < rows && diagonals.get(d, j) != 0) {
                    entries.add(index(i, rows), j, diagonals.get(d, j));
                }
            }
        }
    }

    private int index(double value, int limit) {
        require(value >= 0 && value < limit && value == (int) value);
        return (int) value;
    }

    private void require(boolean consistent) {
        if (!consistent) {
            throw source.fault("the sparse matrix is damaged: its indices do not fit its shape and values");
        }
    }
}
