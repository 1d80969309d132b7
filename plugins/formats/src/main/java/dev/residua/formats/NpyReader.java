package dev.residua.formats;

import dev.residua.api.Matrix;
import dev.residua.api.PagedMatrix;
import dev.residua.api.Parallel;
import dev.residua.api.StoredMatrix;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads a NumPy array tile by tile into its matrix, so there is never a second copy. The tiles of a plain file are read
 * by all threads at once; those of a stream come in its order. An array that may not come into memory is read in the
 * same way, a page of rows at a time.
 */
final class NpyReader {
    /** A tile and its decoded copy fit a core's cache together. */
    private static final int TILE_ENTRIES = 1 << 16;

    /** Enough columns of a column-major file to fill whole cache lines of each row. */
    private static final int TILE_COLUMNS = 32;

    /** Native buffers are slow to make and to free. */
    private static final ThreadLocal<ByteBuffer> NATIVE_TILE =
            ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(Double.BYTES * TILE_ENTRIES));

    private final NpyHeader header;
    private final Matrix matrix;

    /** The row of the file that is the matrix's first. */
    private final int top;

    private final boolean checked;
    private final Bytes bytes;
    private final boolean inOrder;
    private volatile boolean finite = true;

    @FunctionalInterface
    private interface Bytes {
        /** Reads some of what the buffer has room for; negative at the end. */
        int read(ByteBuffer buffer, long position) throws IOException;
    }

    private NpyReader(NpyHeader header, Matrix matrix, int top, boolean checked, Bytes bytes, boolean inOrder) {
        this.top = top;
        this.checked = checked;
        this.header = header;
        this.matrix = matrix;
        this.bytes = bytes;
        this.inOrder = inOrder;
    }

    static StoredMatrix read(Source source) throws IOException {
        NpyHeader header = NpyHeader.read(source, source.bytes());
        if (!source.isPlain()) {
            return readOrCopy(source, header, source.bytes(), -1);
        }
        Stamp stamp = Stamp.of(source.path());
        requireSize(source, header, stamp.size());
        // The file is opened for each page, so that nothing has to be closed later.
        Fetcher fetcher = (page, top, checked) -> {
            try (FileChannel file = FileChannel.open(source.path())) {
                new NpyReader(header, page, top, checked, file::read, false).fill(source);
            } finally {
                if (!stamp.equals(Stamp.of(source.path()))) {
                    refuseChange(source);
                }
            }
        };
        if (!mayLoad(source, header)) {
            return paged(source, header, header.cols(), fetcher);
        }
        Matrix matrix = source.allocate(header.rows(), header.cols());
        fetcher.fill(matrix, 0, true);
        return matrix;
    }

    /** What shows that a file is no longer the one whose header was read. */
    private record Stamp(
            long size, FileTime modified, @Nullable Object identity) {
        static Stamp of(Path file) throws IOException {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return new Stamp(attributes.size(), attributes.lastModifiedTime(), attributes.fileKey());
        }
    }

    private static void refuseChange(Source source) {
        throw source.fault("it changed while it was being read; start again once it is complete");
    }

    private static boolean mayLoad(Source source, NpyHeader header) {
        return header.dataBytes() == 0 || source.mayLoad(header.rows(), 8.0 * header.rows() * header.cols());
    }

    /** As {@link #read(Source, NpyHeader, InputStream, long)}, or through a temporary copy. */
    static StoredMatrix readOrCopy(Source source, NpyHeader header, InputStream input, long size) throws IOException {
        requireSize(source, header, size);
        if (mayLoad(source, header)) {
            return read(source, header, input, size);
        }
        Spill copy = new Spill(source);
        if ((double) copy.put(input, (long) header.dataBytes()) < header.dataBytes()) {
            throw new EOFException();
        }
        requireEnd(source, input);
        NpyHeader bare = new NpyHeader(header.type(), header.order(), header.fortran(), header.shape(), 0);
        return paged(source, bare, copy, header.cols());
    }

    /** The entries in a temporary file, in pages that suit a matrix of the given width. */
    static PagedMatrix paged(Source source, NpyHeader header, Spill spill, long width) {
        spill.flush();
        return paged(
                source,
                header,
                width,
                (page, top, checked) -> new NpyReader(header, page, top, checked, spill::read, false).fill(source));
    }

    @FunctionalInterface
    private interface Fetcher {
        void fill(Matrix page, int top, boolean checked) throws IOException;
    }

    private static PagedMatrix paged(Source source, NpyHeader header, long width, Fetcher fetcher) {
        int[] starts = PagedMatrix.starts((int) header.rows(), width);
        int cols = (int) header.cols();
        // Threads may miss each other's marks, which only repeats a check.
        boolean[] finite = new boolean[starts.length];
        return PagedMatrix.of(starts, cols, header.rows() * cols, (page, buffer) -> {
            Matrix rows = buffer.take(starts[page + 1] - starts[page], cols);
            try {
                fetcher.fill(rows, starts[page], !finite[page]);
            } catch (IOException failure) {
                throw Source.unreadable(source.path(), failure);
            } catch (UncheckedIOException failure) {
                throw Source.unreadable(source.path(), failure.getCause());
            }
            finite[page] = true;
            return rows;
        });
    }

    /** Reads what follows a header, from a stream whose whole size is given, or is -1 for unknown. */
    static Matrix read(Source source, NpyHeader header, InputStream input, long size) throws IOException {
        Bytes bytes = (buffer, position) -> {
            int count = input.read(buffer.array(), buffer.arrayOffset() + buffer.position(), buffer.remaining());
            buffer.position(buffer.position() + Math.max(0, count));
            return count;
        };
        requireSize(source, header, size);
        Matrix matrix = source.allocate(header.rows(), header.cols());
        new NpyReader(header, matrix, 0, true, bytes, true).fill(source);
        requireEnd(source, input);
        return matrix;
    }

    /** Reaching the end is also what makes gzip compare its checksum. */
    private static void requireEnd(Source source, InputStream input) throws IOException {
        if (input.read() >= 0) {
            throw source.fault("there is more data than its header promises; save one array to a file");
        }
    }

    private static void requireSize(Source source, NpyHeader header, long size) {
        header.requireMatrix(source);
        double promised = header.dataBytes();
        long held = size - header.length();
        if (size >= 0 && promised != (double) held) {
            throw source.fault(String.format(
                    Locale.ROOT,
                    "its header promises %d x %d entries in %.0f bytes, but %d follow; the file is %s",
                    header.rows(),
                    header.cols(),
                    promised,
                    held,
                    promised > (double) held ? "cut short or damaged" : "damaged or holds several arrays"));
        }
    }

    private void fill(Source source) {
        if (matrix.storedEntries() == 0) {
            return;
        }
        // A "line" is what the file stores in one piece: a row, or in Fortran order a column.
        boolean transposed = header.fortran() && header.rows() > 1 && header.cols() > 1;
        long stride = transposed ? header.rows() : header.cols();
        long origin = transposed ? top : top * stride;
        int lines = transposed ? matrix.cols() : matrix.rows();
        int length = transposed ? matrix.rows() : matrix.cols();
        int span = Math.min(length, transposed && !inOrder ? TILE_ENTRIES / TILE_COLUMNS : TILE_ENTRIES);
        int depth = Math.min(lines, TILE_ENTRIES / span);
        long across = (length - 1L) / span + 1;
        long down = (lines - 1L) / depth + 1;
        long tiles = across * down;
        int workers = inOrder ? 1 : (int) Math.min(tiles, Parallel.threads());
        Parallel.forEach(workers, worker -> {
            int capacity = span * depth * header.entryBytes();
            ByteBuffer buffer = inOrder ? ByteBuffer.allocate(capacity) : NATIVE_TILE.get();
            double[] tile = new double[transposed || !matrix.isContiguous() ? span * depth : 0];
            for (long t = tiles * worker / workers; t < tiles * (worker + 1) / workers; t++) {
                // Where the order is free, finish some rows of the matrix before starting on others.
                int line = (int) (transposed && !inOrder ? t % down : t / across) * depth;
                int start = (int) (transposed && !inOrder ? t / down : t % across) * span;
                int height = Math.min(depth, lines - line);
                int width = Math.min(span, length - start);
                load(buffer, origin + line * stride + start, height, width, stride);
                if (transposed) {
                    decode(buffer, tile, 0, height * width);
                    storeTransposed(tile, matrix.block(start, line, width, height));
                } else {
                    store(buffer, tile, matrix.block(line, start, height, width));
                }
            }
        });
        if (!finite) {
            matrix.requireFinite(source.path().toString(), top);
        }
    }

    private void load(ByteBuffer buffer, long firstEntry, int height, int width, long stride) {
        int pieces = width == stride ? 1 : height;
        int pieceBytes = height / pieces * width * header.entryBytes();
        try {
            for (int piece = 0; piece < pieces; piece++) {
                long position = header.length() + (firstEntry + piece * stride) * header.entryBytes();
                buffer.limit((piece + 1) * pieceBytes).position(piece * pieceBytes);
                while (buffer.hasRemaining()) {
                    if (bytes.read(buffer, position + pieceBytes - buffer.remaining()) < 0) {
                        throw new EOFException();
                    }
                }
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        buffer.order(header.order()).rewind();
    }

    private void store(ByteBuffer buffer, double[] tile, Matrix block) {
        int count = block.rows() * block.cols();
        if (block.isContiguous()) {
            decode(buffer, block.array(0), block.offset(0), count);
        } else {
            decode(buffer, tile, 0, count);
            for (int i = 0; i < block.rows(); i++) {
                System.arraycopy(tile, i * block.cols(), block.array(i), block.offset(i), block.cols());
            }
        }
    }

    private static void storeTransposed(double[] tile, Matrix block) {
        int rows = block.rows();
        for (int i = 0; i < rows; i++) {
            double[] row = block.array(i);
            int offset = block.offset(i);
            for (int j = 0; j < block.cols(); j++) {
                row[offset + j] = tile[j * rows + i];
            }
        }
    }

    /** Entries are checked while they are in the cache, which saves a pass over memory. */
    private void decode(ByteBuffer buffer, double[] target, int offset, int count) {
        header.decode(buffer, target, offset, count);
        for (int k = offset; checked && k < offset + count; k++) {
            if (!Double.isFinite(target[k])) {
                finite = false;
                return;
            }
        }
    }
}
