package dev.residua.formats;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Files that a test makes, and checks on what is read from them. */
abstract class FileFixture {
    @TempDir
    Path folder;

    Path file(String name, String text) {
        return file(name, text.getBytes(StandardCharsets.UTF_8));
    }

    Path file(String name, byte[] bytes) {
        try {
            return Files.write(folder.resolve(name), bytes);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Reads with options given as NAME=VALUE. */
    static Table read(Path file, String... options) {
        return MatrixFiles.read(file, options(options));
    }

    static Map<String, String> options(String... options) {
        return Stream.of(options).map(text -> text.split("=", 2)).collect(Collectors.toMap(p -> p[0], p -> p[1]));
    }

    static void assertValues(double[][] expected, Table table) {
        assertArrayEquals(expected, table.values().toDense().toRows());
    }

    static void assertRefused(Executable reading, String... phrases) {
        String message = assertThrows(InputException.class, reading).getMessage();
        for (String phrase : phrases) {
            assertTrue(message.contains(phrase), () -> "no '" + phrase + "' in: " + message);
        }
    }

    static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }

    /** Finite doubles of every size and sign. */
    static Matrix anyDoubles(int rows, int cols, long seed) {
        double[] entries = new Random(seed)
                .longs()
                .mapToDouble(Double::longBitsToDouble)
                .filter(Double::isFinite)
                .limit((long) rows * cols)
                .toArray();
        return Matrix.wrap(rows, cols, entries);
    }

    static byte[] npy(String type, boolean fortran, String shape, byte[] data) {
        byte[] header = ("{'descr': '" + type + "', 'fortran_order': " + (fortran ? "True" : "False") + ", 'shape': "
                        + shape + ", }\n")
                .getBytes(StandardCharsets.ISO_8859_1);
        return ByteBuffer.allocate(10 + header.length + data.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put("\223NUMPY\001\000".getBytes(StandardCharsets.ISO_8859_1))
                .putShort((short) header.length)
                .put(header)
                .put(data)
                .array();
    }

    static byte[] doubles(double... values) {
        ByteBuffer bytes = ByteBuffer.allocate(8 * values.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asDoubleBuffer().put(values);
        return bytes.array();
    }

    static byte[] vector(double... values) {
        return npy("<f8", false, "(" + values.length + ",)", doubles(values));
    }

    static byte[] npz(Map<String, byte[]> arrays) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> array : new TreeMap<>(arrays).entrySet()) {
                ZipEntry entry = new ZipEntry(array.getKey() + ".npy");
                entry.setTime(0);
                zip.putNextEntry(entry);
                zip.write(array.getValue());
            }
        }
        return bytes.toByteArray();
    }
}
