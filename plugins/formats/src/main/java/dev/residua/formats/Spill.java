package dev.residua.formats;

import dev.residua.api.InputException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/**
 * A temporary file that grows at its end and is read anywhere. The system removes it once it is closed, which happens
 * when it is no longer reachable or the process ends, however that comes about.
 */
final class Spill {
    private static final int BUFFER_BYTES = 1 << 18;

    private final Source source;
    private final FileChannel file;
    private final ByteBuffer pending = ByteBuffer.allocate(BUFFER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private long written;

    Spill(Source source) {
        this.source = source;
        try {
            file = FileChannel.open(
                    Files.createTempFile("residua-", ".tmp"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException failure) {
            throw unusable(failure);
        }
    }

    long size() {
        return written + pending.position();
    }

    /** The buffer of what comes next in the file, with room for at least this many bytes, which are few. */
    ByteBuffer room(int bytes) {
        if (pending.remaining() < bytes) {
            flush();
        }
        return pending;
    }

    void put(double[] values, int from, int to) {
        for (int done = from, count; done < to; done += count) {
            count = Math.min(to - done, room(Double.BYTES).remaining() / Double.BYTES);
            pending.asDoubleBuffer().put(values, done, count);
            pending.position(pending.position() + count * Double.BYTES);
        }
    }

    /** Appends the rest of a stream, up to a limit, and returns how many bytes that was. */
    long put(InputStream input, long most) throws IOException {
        long start = size();
        for (int count = 0; count >= 0 && size() - start < most; ) {
            int wanted = (int) Math.min(room(1).remaining(), most - (size() - start));
            count = input.read(pending.array(), pending.position(), wanted);
            pending.position(pending.position() + Math.max(0, count));
        }
        return size() - start;
    }

    /** Makes everything that was put readable. */
    void flush() {
        try {
            for (pending.flip(); pending.hasRemaining(); ) {
                written += file.write(pending, written);
            }
            pending.clear();
        } catch (IOException failure) {
            throw unusable(failure);
        }
    }

    int read(ByteBuffer buffer, long position) throws IOException {
        return file.read(buffer, position);
    }

    ByteBuffer read(long position, int length) {
        ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
        try {
            // The channel copies through native memory as large as the request.
            while (bytes.position() < length) {
                bytes.limit(Math.min(length, bytes.position() + BUFFER_BYTES));
                if (read(bytes, position + bytes.position()) < 0) {
                    throw new EOFException();
                }
            }
        } catch (IOException failure) {
            throw unusable(failure);
        }
        return bytes.flip();
    }

    /** Frees the disk now. */
    void close() {
        try {
            file.close();
        } catch (IOException failure) {
            throw unusable(failure);
        }
    }

    private InputException unusable(IOException failure) {
        return new InputException(
                source.path() + " does not fit in memory, and its temporary copy in "
                        + System.getProperty("java.io.tmpdir")
                        + " failed (" + failure + "); name another folder with -Djava.io.tmpdir=..."
                        + " (on the command line, in RESIDUA_OPTS)",
                failure);
    }
}
