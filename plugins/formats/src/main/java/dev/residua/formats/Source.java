package dev.residua.formats;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** An open input file, gunzipped if need be. It is read once from start to end, so it may be a pipe. */
final class Source implements Closeable {
    /** A gzipped file may grow by this many bytes and, on top of that, to this many times its own size. */
    private static final long FREE_EXPANSION = 256L << 20;

    private static final int LARGEST_RATIO = 200;
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path path;
    private final Optional<String> variable;
    private final InputStream file;

    /** The bytes of the heap that the contents may take before they go to disk. */
    private final double budget;

    private InputStream bytes;
    private boolean gzipped;
    private @Nullable TextInput text;

    private Source(Path path, Optional<String> variable, double budget) throws IOException {
        if (Files.isDirectory(path)) {
            throw new InputException(path + " is a folder, not a file");
        }
        this.path = path;
        this.variable = variable;
        this.budget = budget;
        this.file = Files.newInputStream(path);
        this.bytes = new BufferedInputStream(new Counted(file), BUFFER_BYTES);
    }

    /** Opens a file. If there is none of that name, FILE#NAME stands for a variable in FILE. */
    static Source open(Path path, double budget) throws IOException {
        String name = String.valueOf(path.getFileName());
        int mark = name.lastIndexOf('#');
        Source source = mark > 0 && !Files.exists(path)
                ? new Source(
                        path.resolveSibling(name.substring(0, mark)), Optional.of(name.substring(mark + 1)), budget)
                : new Source(path, Optional.empty(), budget);
        try {
            if (source.firstBytes(2).equals("\037\213")) {
                source.gunzip();
            }
            return source;
        } catch (IOException failure) {
            source.close();
            throw failure;
        }
    }

    private void gunzip() throws IOException {
        Counted packed = new Counted(bytes);
        InputStream unpacked = new Counted(new GZIPInputStream(packed, BUFFER_BYTES)) {
            @Override
            void check() {
                if (count > FREE_EXPANSION + LARGEST_RATIO * packed.count) {
                    throw fault("it expands past the limit for gzip, 256 MiB plus " + LARGEST_RATIO
                            + " times its size; if it is genuine, unpack it first");
                }
            }
        };
        bytes = new BufferedInputStream(unpacked, BUFFER_BYTES);
        gzipped = true;
    }

    private static class Counted extends FilterInputStream {
        long count;

        Counted(InputStream in) {
            super(in);
        }

        void check() {}

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int read = in.read(target, offset, length);
            count += Math.max(0, read);
            check();
            return read;
        }

        /** A pipe cannot answer, and gzip would take "nothing" for the end although another member follows. */
        @Override
        public int available() {
            return 1;
        }
    }

    Path path() {
        return path;
    }

    Optional<String> variable() {
        return variable;
    }

    /** In lower case, and the one before ".gz". */
    String extension() {
        String name =
                String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
        return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
    }

    /** Whether the contents are the file's own bytes, which can be read again and in any order. */
    boolean isPlain() {
        return !gzipped && Files.isRegularFile(path);
    }

    /** The first bytes, one to a character, without consuming them. */
    String firstBytes(int count) throws IOException {
        bytes.mark(count);
        String start = new String(bytes.readNBytes(count), StandardCharsets.ISO_8859_1);
        bytes.reset();
        return start;
    }

    InputStream bytes() {
        return bytes;
    }

    TextInput text() throws IOException {
        if (text == null) {
            text = new TextInput(this);
        }
        return text;
    }

    InputException fault(String cause) {
        return new InputException(path + ": " + cause);
    }

    InputException fault(long line, String cause) {
        return new InputException(path + ", line " + line + ": " + cause);
    }

    /** Whether the contents must come into memory or be refused. */
    boolean holdsAll() {
        return budget == Double.POSITIVE_INFINITY;
    }

    /** Whether a reader may have this many bytes in memory, rather than on disk. */
    boolean mayHold(double size) {
        return size <= budget;
    }

    /** The same for a finished matrix, beside which a solver keeps a few numbers for each row. */
    boolean mayLoad(long rows, double size) {
        return holdsAll() || (mayHold(size + 32.0 * rows) && Memory.fits(size));
    }

    /** Refuses, by this file's name, what the heap cannot hold. */
    void requireMemory(double size, String purpose) {
        if (!Memory.fits(size)) {
            Memory.require(size, path + ": " + purpose);
        }
    }

    /** A dense matrix for this file's entries. */
    Matrix allocate(long rows, long cols) {
        requireShape(rows, cols);
        requireMemory(8.0 * rows * cols, "a dense " + rows + " x " + cols + " matrix");
        return Matrix.zeros((int) rows, (int) cols);
    }

    void requireShape(long rows, long cols) {
        if (Math.max(rows, cols) > Triplets.MOST) {
            throw fault(
                    "a " + rows + " x " + cols + " matrix is past the limit of " + Triplets.MOST + " rows or columns");
        }
    }

    static InputException unreadable(Path file, @Nullable IOException failure) {
        String cause;
        if (failure instanceof NoSuchFileException) {
            cause = "no such file";
        } else if (failure instanceof AccessDeniedException) {
            cause = "no permission to read it";
        } else if (failure instanceof EOFException) {
            cause = "the file ends too early; it was probably cut short";
        } else {
            String detail = failure == null ? "" : " (" + failure.getMessage() + ")";
            cause = (failure instanceof ZipException ? "the compressed data is damaged" : "cannot be read") + detail;
        }
        return new InputException(file + ": " + cause, Objects.requireNonNullElseGet(failure, IOException::new));
    }

    @Override
    public void close() throws IOException {
        try (file) {
            bytes.close();
        }
    }
}
