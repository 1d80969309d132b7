package dev.residua.formats;

import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Locale;

/**
 * Reads a NumPy array tile by tile into its matrix, so there is never a second copy. The tiles of a plain file are read
 * by all threads at once; those of a stream come in its order.
 */
final class NpyReader {
    /** A tile and its decoded copy fit a core's cache together. */
    private static final int TILE_ENTRIES = 1 << 16;

    /** Enough columns of a column-major file to fill whole cache lines of each row. */
    private static final int TILE_COLUMNS = 32;

    private final NpyHeader header;
    private final Matrix matrix;
    private final Bytes bytes;
    private final boolean inOrder;
    private volatile boolean finite = true;

    @FunctionalInterface
    private interface Bytes {
        /** Reads some of what the buffer has room for; negative at the end. */
        int read(ByteBuffer buffer, long position) throws IOException;
    }

    private NpyReader(NpyHeader header, Matrix matrix, Bytes bytes, boolean inOrder) {
        this.header = header;
        this.matrix = matrix;
        this.bytes = bytes;
        this.inOrder = inOrder;
    }

    static Matrix read(Source source) throws IOException {
        NpyHeader header = NpyHeader.read(source, source.bytes());
        if (!source.isPlain()) {
            return read(source, header, source.bytes(), -1);
        }
        try (FileChannel file = FileChannel.open(source.path())) {
            return new NpyReader(header, allocate(source, header, file.size()), file::read, false).fill(source);
        }
    }

    /** Reads what follows a header, from a stream whose whole size is given, or is -1 for unknown. */
    static Matrix read(Source source, NpyHeader header, InputStream input, long size) throws IOException {
        Bytes bytes = (buffer, position) -> {
            int count = input.read(buffer.array(), buffer.arrayOffset() + buffer.position(), buffer.remaining());
            buffer.position(buffer.position() + Math.max(0, count));
            return count;
        };
        Matrix matrix = new NpyReader(header, allocate(source, header, size), bytes, true).fill(source);
        // Reaching the end is also what makes gzip compare its checksum.
        if (input.read() >= 0) {
            throw source.fault("there is more data than its header promises; save one array to a file");
        }
        return matrix;
    }

    private static Matrix allocate(Source source, NpyHeader header, long size) {
        header.requireMatrix(source);
        double promised = (double) header.rows() * header.cols() * header.entryBytes();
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
        return source.allocate(header.rows(), header.cols());
    }

    private Matrix fill(Source source) {
        if (matrix.storedEntries() == 0) {
            return matrix;
        }
        // A "line" is what the file stores in one piece: a row, or in Fortran order a column.
        boolean transposed = header.fortran() && matrix.rows() > 1 && matrix.cols() > 1;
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
            ByteBuffer buffer = inOrder ? ByteBuffer.allocate(capacity) : ByteBuffer.allocateDirect(capacity);
            double[] tile = new double[span * depth];
            for (long t = tiles * worker / workers; t < tiles * (worker + 1) / workers; t++) {
                // Where the order is free, finish some rows of the matrix before starting on others.
                int line = (int) (transposed && !inOrder ? t % down : t / across) * depth;
                int start = (int) (transposed && !inOrder ? t / down : t % across) * span;
                int height = Math.min(depth, lines - line);
                int width = Math.min(span, length - start);
                load(buffer, (long) line * length + start, height, width, length);
                if (transposed) {
                    decode(buffer, tile, 0, height * width);
                    storeTransposed(tile, matrix.block(start, line, width, height));
                } else {
                    store(buffer, tile, matrix.block(line, start, height, width));
                }
            }
        });
        if (!finite) {
            matrix.requireFinite(source.path().toString(), 0);
        }
        return matrix;
    }

    private void load(ByteBuffer buffer, long firstEntry, int height, int width, int length) {
        int pieces = width == length ? 1 : height;
        int pieceBytes = height / pieces * width * header.entryBytes();
        try {
            for (int piece = 0; piece < pieces; piece++) {
                long position = header.length() + (firstEntry + (long) piece * length) * header.entryBytes();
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
        for (int k = offset; k < offset + count; k++) {
            if (!Double.isFinite(target[k])) {
                finite = false;
                return;
            }
        }
    }
}
