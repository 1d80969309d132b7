package dev.residua.formats;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The header of a NumPy array, versions 1 to 3.
 *
 * @param type the dtype without its byte order, such as "f8"
 * @param length of the header in bytes
 */
record NpyHeader(String type, ByteOrder order, boolean fortran, List<Long> shape, int length) {
    static final String MAGIC = "\223NUMPY";

    private static final int LONGEST = 1 << 16;
    private static final Set<String> NUMERIC =
            Set.of("f8", "f4", "f2", "i8", "i4", "i2", "i1", "u8", "u4", "u2", "u1", "b1");

    /** Describes bare little-endian doubles. */
    static NpyHeader ofDoubles(long rows, long cols, boolean fortran) {
        return new NpyHeader("f8", ByteOrder.LITTLE_ENDIAN, fortran, List.of(rows, cols), 0);
    }

    static NpyHeader read(Source source, InputStream input) throws IOException {
        ByteBuffer start = ByteBuffer.wrap(take(input, 8));
        int version = start.get(MAGIC.length());
        if (!new String(start.array(), StandardCharsets.ISO_8859_1).startsWith(MAGIC) || version < 1 || version > 3) {
            throw source.fault("the NumPy header is damaged, or of a version after 3");
        }
        int sizeBytes = version == 1 ? 2 : 4;
        int size = ByteBuffer.wrap(Arrays.copyOf(take(input, sizeBytes), 4))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt();
        if (size < 0 || size > LONGEST) {
            throw source.fault("the NumPy header is damaged, or longer than the limit of " + LONGEST + " bytes");
        }
        String text = new String(take(input, size), StandardCharsets.ISO_8859_1).replace('"', '\'');
        if (Pattern.compile("'descr'\\s*:\\s*\\[").matcher(text).find()) {
            throw source.fault("structured arrays are not read; save a plain array of numbers");
        }
        String type = field(source, text, "descr", "'([<>|=][^']++)'");
        boolean fortran = field(source, text, "fortran_order", "(True|False)").equals("True");
        String shape = field(source, text, "shape", "\\(((?:\\s*+\\d{1,18}+L?\\s*+(?:,|(?=\\)))){0,64})\\s*+\\)");
        return new NpyHeader(
                type.substring(1),
                type.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
                fortran,
                Pattern.compile("\\d+")
                        .matcher(shape)
                        .results()
                        .map(n -> Long.valueOf(n.group()))
                        .toList(),
                8 + sizeBytes + size);
    }

    private static byte[] take(InputStream input, int count) throws IOException {
        byte[] bytes = input.readNBytes(count);
        if (bytes.length < count) {
            throw new EOFException();
        }
        return bytes;
    }

    private static String field(Source source, String text, String key, String value) {
        Matcher match = Pattern.compile("'" + key + "'\\s*+:\\s*+" + value).matcher(text);
        if (!match.find()) {
            throw source.fault("the NumPy header is damaged: it has no valid '" + key + "'");
        }
        return match.group(1);
    }

    /** Refuses, by name, anything but a real scalar, vector or matrix. */
    void requireMatrix(Source source) {
        if (!NUMERIC.contains(type)) {
            throw source.fault(
                    switch (type.charAt(0)) {
                        case 'c' -> "complex arrays are not read";
                        case 'O' ->
                            "object arrays are never unpickled; save with astype(float), or a sparse matrix with"
                                    + " scipy.sparse.save_npz";
                        default -> "the dtype " + Cells.quote(type) + " is not read; save with astype(float)";
                    });
        }
        if (shape.size() > 2) {
            throw source.fault("a " + shape.size() + "-D array, of shape " + shape + ", is not a matrix; reshape it");
        }
        source.requireShape(rows(), cols());
    }

    /** The same entries as a matrix, one row for each index of the first axis of a 3-D array. */
    NpyHeader flattened() {
        List<Long> flat = List.of(shape.get(0), (long) ((double) shape.get(1) * shape.get(2)));
        return new NpyHeader(type, order, fortran, flat, length);
    }

    long rows() {
        return shape.isEmpty() ? 1 : shape.get(0);
    }

    long cols() {
        return shape.size() < 2 ? 1 : shape.get(1);
    }

    /** Of all the entries, as a double so that it cannot overflow. */
    double dataBytes() {
        return (double) rows() * cols() * entryBytes();
    }

    int entryBytes() {
        return type.charAt(1) - '0';
    }

    /** Converts entries from the start of a buffer. */
    void decode(ByteBuffer bytes, double[] target, int offset, int count) {
        if (type.equals("f8")) {
            bytes.asDoubleBuffer().get(target, offset, count);
            return;
        }
        char kind = type.charAt(0);
        int size = entryBytes();
        for (int k = 0; k < count; k++) {
            target[offset + k] = kind == 'f' && size == 4 ? bytes.getFloat(4 * k) : entry(bytes, kind, size, k);
        }
    }

    private static double entry(ByteBuffer bytes, char kind, int size, int index) {
        long bits = switch (size) {
            case 1 -> bytes.get(index);
            case 2 -> bytes.getShort(2 * index);
            case 4 -> bytes.getInt(4 * index);
            default -> bytes.getLong(8 * index);
        };
        return switch (kind) {
            case 'b' -> bits == 0 ? 0 : 1;
            case 'f' -> half((int) bits);
            case 'u' -> unsigned(bits & (-1L >>> (64 - 8 * size)));
            default -> (double) bits;
        };
    }

    /** Halving keeps the lowest bit, so that the result is rounded once. */
    static double unsigned(long bits) {
        return bits >= 0 ? (double) bits : 2.0 * (double) ((bits >>> 1) | (bits & 1));
    }

    private static double half(int bits) {
        int exponent = (bits >> 10) & 31;
        int fraction = bits & 1023;
        double size = exponent == 31
                ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
                : Math.scalb((double) (exponent == 0 ? 2 * fraction : 1024 + fraction), exponent - 25);
        return bits < 0 ? -size : size;
    }
}
