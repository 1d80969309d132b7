package dev.residua.formats;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumpyTest extends FileFixture {
    @ParameterizedTest
    @CsvSource({
        "<f4, 0000c0bf, -1.5",
        ">f4, bfc00000, -1.5",
        ">f8, bff8000000000000, -1.5",
        "<f2, 00be, -1.5",
        "<f2, 0100, 5.9604644775390625e-8",
        "|i1, ff, -1",
        "|u1, ff, 255",
        "|b1, 01, 1",
        "<i2, feff, -2",
        ">u2, fffe, 65534",
        ">i4, fffffffd, -3",
        "<u4, ffffffff, 4294967295",
        "<i8, fcffffffffffffff, -4",
        "<u8, ffffffffffffffff, 18446744073709551615"
    })
    void readsEveryRealType(String type, String hex, double value) {
        byte[] data = java.util.HexFormat.of().parseHex(hex + hex);
        assertValues(new double[][] {{value}, {value}}, read(file("a.npy", npy(type, false, "(2,)", data))));
    }

    @ParameterizedTest
    @CsvSource({"3, 2", "1, 5", "2100, 70", "70, 2100", "70000, 2", "2, 70000"})
    void readsBothOrdersAcrossTilesPlainOrGzipped(int rows, int cols) throws IOException {
        Matrix matrix = anyDoubles(rows, cols, rows);
        for (boolean fortran : new boolean[] {false, true}) {
            byte[] data = doubles((fortran ? matrix.transposed() : matrix).toArray());
            byte[] bytes = npy("<f8", fortran, "(" + rows + ", " + cols + ")", data);
            assertValues(matrix.toRows(), Parallel.withThreads(3, () -> read(file("a.npy", bytes))));
            assertValues(matrix.toRows(), read(file("a.npy.gz", gzip(bytes))));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "<c16; (1,); complex", "|O; (2,); never unpickled", "<U4; (1,); 'U4'", "<f8; (1, 1, 2); 3-D",
                "<f8; (3,); cut short", "<f8; (1,); several arrays", "<f8; (65536, 65537); promises",
                        "<f8; (-2,); 'shape'",
                "<f8; (9999999999, 0); limit"
            })
    void refusesByName(String type, String shape, String phrase) {
        assertRefused(() -> read(file("a.npy", npy(type, false, shape, new byte[16]))), "a.npy", phrase);
    }

    @Test
    void statesTheMemoryThatACompressedHeaderPromises() throws IOException {
        Path file = file("a.npy.gz", gzip(npy("<f8", false, "(65536, 65537)", new byte[8])));
        assertRefused(() -> read(file), "a.npy.gz", "34.4 GB");
    }

    /** The tests' heap of 2 GiB has no room for a second copy of these 1.1 GB. */
    @Tag("slow")
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void readsAMatrixOfSeveralPanelsInPlace(boolean fortran) throws IOException {
        int rows = 140_000;
        int cols = 1000;
        Path file = file("a.npy", npy("<f8", fortran, "(" + rows + ", " + cols + ")", new byte[0]));
        long start = Files.size(file);
        int[] marked = {0, 131_071, 131_072, rows - 1};
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            for (long i : marked) {
                long entry = fortran ? (cols - 1L) * rows + i : i * cols + cols - 1;
                channel.write(ByteBuffer.wrap(doubles(i + 1.0)), start + 8 * entry);
            }
        }
        double[] expected = new double[rows];
        Arrays.stream(marked).forEach(i -> expected[i] = i + 1);
        assertArrayEquals(expected, read(file).values().toDense().column(cols - 1));
    }

    @Test
    void placesNanByRowAndColumn() {
        Path file = file("a.npy", npy("<f8", true, "(2, 2)", doubles(1, Double.NaN, 3, 4)));
        assertRefused(() -> read(file), "a.npy", "NaN at row 2, column 1");
    }

    @Test
    void choosesAnArrayOfAnArchive() throws IOException {
        byte[] two = npz(Map.of("A", vector(1), "b", vector(2)));
        Path file = file("two.npz", two);
        assertRefused(() -> read(file), "'A', 'b'", "--variable");
        assertValues(new double[][] {{2}}, read(file, "variable=b"));
        file("two.npz.gz", gzip(two));
        assertValues(new double[][] {{2}}, read(folder.resolve("two.npz.gz#b")));
        assertValues(new double[][] {{3}}, read(file("one.npz", npz(Map.of("data", vector(3))))));
    }

    private Table sparse(String layout, Map<String, byte[]> parts) throws IOException {
        Map<String, byte[]> all = new HashMap<>(parts);
        all.put("format", npy("|S3", false, "()", layout.getBytes(StandardCharsets.US_ASCII)));
        all.put("shape", vector(2, 3));
        return read(file("s.npz", npz(all)));
    }

    @Test
    void readsScipysSparseLayouts() throws IOException {
        double[][] expected = {{0, 5, 0}, {6, 0, 7}};
        byte[] data = vector(5, 6, 7);
        assertValues(
                expected, sparse("csr", Map.of("data", data, "indices", vector(1, 0, 2), "indptr", vector(0, 1, 3))));
        assertValues(
                expected,
                sparse(
                        "csc",
                        Map.of("data", vector(6, 5, 7), "indices", vector(1, 0, 1), "indptr", vector(0, 1, 2, 3))));
        assertValues(expected, sparse("coo", Map.of("data", data, "row", vector(0, 1, 1), "col", vector(1, 0, 2))));
        byte[] blocks = npy("<f8", false, "(3, 2, 1)", doubles(0, 6, 5, 0, 0, 7));
        assertValues(
                expected, sparse("bsr", Map.of("data", blocks, "indices", vector(0, 1, 2), "indptr", vector(0, 3))));
        byte[] diagonals = npy("<f8", false, "(2, 3)", doubles(9, 5, 7, 6, 9, 9));
        assertValues(expected, sparse("dia", Map.of("data", diagonals, "offsets", vector(1, -1))));
        assertThrows(
                InputException.class,
                () -> sparse("coo", Map.of("data", data, "row", vector(0, 1, 2), "col", vector(1, 0, 2))));
    }
}
