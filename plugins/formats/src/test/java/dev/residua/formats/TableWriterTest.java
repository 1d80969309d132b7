package dev.residua.formats;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Matrix;
import dev.residua.api.MatrixStore;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableWriterTest extends FileFixture {
    private List<String> listing() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"npy", "csv", "mtx"})
    void roundTripsEveryBitInAGermanLocale(String format) {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.GERMANY);
        try {
            Path file = folder.resolve("a." + format);
            for (StoredMatrix matrix : List.of(
                    anyDoubles(300, 250, 1).block(1, 2, 298, 240),
                    anyDoubles(9, 1, 2),
                    anyDoubles(1, 9, 3),
                    Matrix.ofColumn(1.234),
                    Matrix.ofRows(new double[] {0, 1, 2}, new double[] {-0.0, Double.MIN_VALUE, Double.MAX_VALUE}),
                    SparseMatrix.of(Matrix.identity(4)).rowRange(1, 3))) {
                MatrixFiles.write(file, matrix);
                assertValues(matrix.toDense().toRows(), read(file));
            }
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void writesComplexNumbersInEachFormatsOwnWay() throws IOException {
        Table table = Table.of(Matrix.wrap(2, 2, new double[] {1, 2, 3, 4}))
                .withImaginary(Matrix.wrap(2, 2, new double[] {5, 6, 7, -8}));
        TableWriter.writeAll(
                Map.of(folder.resolve("z.csv"), table, folder.resolve("z.mtx"), table, folder.resolve("z.npy"), table));
        assertEquals("1.0,5.0,2.0,6.0\n3.0,7.0,4.0,-8.0\n", Files.readString(folder.resolve("z.csv")));
        assertEquals(
                "%%MatrixMarket matrix array complex general\n2 2\n1.0 5.0\n3.0 7.0\n2.0 6.0\n4.0 -8.0\n",
                Files.readString(folder.resolve("z.mtx")));
        byte[] bytes = Files.readAllBytes(folder.resolve("z.npy"));
        assertTrue(new String(bytes, StandardCharsets.ISO_8859_1)
                .contains("{'descr': '<c16', 'fortran_order': False, 'shape': (2, 2), }"));
        double[] entries = new double[8];
        ByteBuffer.wrap(bytes, 128, bytes.length - 128)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asDoubleBuffer()
                .get(entries);
        assertArrayEquals(new double[] {1, 5, 2, 6, 3, 7, 4, -8}, entries);
    }

    @Test
    void writesAVectorAsNumpyDoes() throws IOException {
        MatrixFiles.write(folder.resolve("x.npy"), Matrix.ofColumn(1, 2));
        String header = "\223NUMPY\001\000v\000{'descr': '<f8', 'fortran_order': False, 'shape': (2,), }";
        byte[] bytes = Files.readAllBytes(folder.resolve("x.npy"));
        assertEquals(
                header + " ".repeat(127 - header.length()) + "\n",
                new String(bytes, 0, 128, StandardCharsets.ISO_8859_1));
        assertArrayEquals(doubles(1, 2), Arrays.copyOfRange(bytes, 128, bytes.length));
    }

    @Test
    void keepsNamesAsTextThatNoSpreadsheetRuns() throws IOException {
        Path file = folder.resolve("x.csv");
        for (List<String> names :
                List.of(List.of("=1+1", "'@x", "a,\"b\"\nc"), List.of("3", "-5", "8"), List.of("# a", "x;y", "NA"))) {
            MatrixFiles.write(file, new Table(anyDoubles(3, 3, 4), names, names));
            Table table = read(file);
            assertValues(anyDoubles(3, 3, 4).toRows(), table);
            assertEquals(names, table.columnNames());
            assertEquals(names, table.rowNames());
            assertFalse(Pattern.compile("(?m)(^|,)\"?[=@]")
                    .matcher(Files.readString(file))
                    .find());
        }
    }

    @Test
    void writesIdsBesideFormatsWithoutNamesButNeverOverAnInput() throws IOException {
        Map<String, Table> outputs = Map.of("x", new Table(Matrix.ofColumn(1, 2), List.of(), List.of("7", "50")));
        MatrixStore store = MatrixFiles.store(Map.of());
        store.write(folder, outputs, "npy");
        assertEquals(List.of("x.npy", "x_ids.npy"), listing());
        assertValues(new double[][] {{7}, {50}}, store.read(folder.resolve("x_ids.npy")));
        assertRefused(() -> store.write(folder, outputs, "npy"), "would replace an input");
    }

    @Test
    void aFailureSpoilsNoEarlierResult() throws IOException {
        Map<Path, AtomicFiles.Content> files = new LinkedHashMap<>();
        files.put(file("a", "old"), out -> out.write('n'));
        files.put(folder.resolve("b"), out -> {
            out.write(new byte[1 << 17]);
            throw new IOException("No space left on device");
        });
        assertRefused(() -> AtomicFiles.write(files), "cannot write", "No space");
        assertEquals(List.of("a"), listing());
        assertEquals("old", Files.readString(folder.resolve("a")));
    }
}
