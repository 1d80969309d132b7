package dev.residua.formats;

import dev.residua.api.InputException;
import dev.residua.api.Parallel;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.function.Supplier;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** A text file as UTF-8, handed out in chunks of whole lines that threads parse at once and commit in file order. */
final class TextInput {
    static final int CHUNK_BYTES = 1 << 18;
    static final int LONGEST_LINE = 64 << 20;

    /** The lines before the data are read one by one, far more slowly than the rest. */
    static final int LONGEST_PREAMBLE = 1_000_000;

    private final Source source;
    private final InputStream input;
    private final Object turns = new Object();

    /** Read from the input and not yet handed out. */
    private Lines ahead = new Lines("");

    private boolean ended;
    private long linesDone;
    private long chunksRead;
    private long chunksDone;
    private volatile boolean failed;

    /** One thread's parser. Both steps may throw {@link Lines.Fault}. */
    interface Parser {
        /** Parses a chunk to its end into the parser's own storage, while other threads parse theirs. */
        void parse(Lines chunk);

        /** Adds what was parsed to the result. Chunks are committed one at a time, in order. */
        void commit(Lines chunk);
    }

    TextInput(Source source) throws IOException {
        this.source = source;
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(source.bytes())
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
        this.input = !marked.hasBOM() || marked.hasBOM(ByteOrderMark.UTF_8)
                ? marked
                : ReaderInputStream.builder()
                        .setReader(new InputStreamReader(marked, Charset.forName(marked.getBOMCharsetName())))
                        .setCharset(StandardCharsets.UTF_8)
                        .get();
    }

    /** The first few thousand characters, to tell the format by. */
    String start() throws IOException {
        readAhead(CHUNK_BYTES);
        return ahead.textAhead(Math.min(ahead.remaining(), 1 << 13));
    }

    /** The number of the next line, counted from 1. */
    long line() {
        return linesDone + 1;
    }

    boolean isExhausted() throws IOException {
        readAhead(1);
        return ahead.remaining() == 0;
    }

    /** Whole lines from here on, without consuming them: about a chunk's worth, and at least this many if there are. */
    String sample(int leastLines) throws IOException {
        for (int size = CHUNK_BYTES; ; size *= 2) {
            int length = wholeLines(size);
            String sample = ahead.textAhead(length);
            if (size >= LONGEST_LINE
                    || (ended && length == ahead.remaining())
                    || sample.lines().limit(leastLines).count() == leastLines) {
                return sample;
            }
        }
    }

    /** The next line, without its end and without consuming it; empty at the end of the file. */
    String peekLine() throws IOException {
        if (linesDone > LONGEST_PREAMBLE) {
            throw source.fault("comments and blank lines at the top pass the limit of " + LONGEST_PREAMBLE + " lines");
        }
        return ahead.textAhead(firstLineLength());
    }

    void skipLines(long count) throws IOException {
        for (long i = 0; i < count && !isExhausted(); i++) {
            firstLineLength();
            ahead.skipLine();
            linesDone++;
        }
    }

    private int firstLineLength() throws IOException {
        wholeLines(2);
        return ahead.lineLength();
    }

    /** The length of the whole lines within the next {@code size} bytes, or within more if one line is longer. */
    private int wholeLines(int size) throws IOException {
        for (int window = size; ; window *= 2) {
            readAhead(window + 1);
            int length = ahead.remaining() <= window ? ahead.remaining() : ahead.lastLineEnd(window);
            if (length > 0 || ahead.remaining() == 0) {
                return length;
            }
            if (window >= LONGEST_LINE) {
                throw source.fault("a line is longer than the limit of " + (LONGEST_LINE >> 20) + " MiB");
            }
        }
    }

    private void readAhead(int size) throws IOException {
        if (!ended && ahead.remaining() < size) {
            ended = !ahead.refill(input, Math.max(size, CHUNK_BYTES + 1));
        }
    }

    /** Parses the rest of the file. Of several faults, the first in the file is thrown. */
    void parse(Supplier<Parser> parsers) {
        Parallel.forEach(ended ? 1 : Parallel.threads(), thread -> {
            boolean finished = false;
            try {
                work(parsers.get());
                finished = true;
            } finally {
                synchronized (turns) {
                    failed |= !finished;
                    turns.notifyAll();
                }
            }
        });
    }

    private void work(Parser parser) {
        Lines chunk = new Lines("");
        while (!failed) {
            long number = -1;
            RuntimeException fault = null;
            try {
                synchronized (this) {
                    number = chunksRead++;
                    ahead.moveTo(chunk, wholeLines(CHUNK_BYTES));
                }
                parser.parse(chunk);
            } catch (IOException failure) {
                fault = new UncheckedIOException(failure);
            } catch (InputException failure) {
                fault = failure;
            }
            if (!awaitTurn(number)) {
                return;
            }
            commit(parser, chunk, fault);
            if (chunk.isEmpty()) {
                return;
            }
        }
    }

    private void commit(Parser parser, Lines chunk, @Nullable RuntimeException fault) {
        try {
            if (fault != null) {
                throw fault;
            }
            parser.commit(chunk);
        } catch (Lines.Fault local) {
            throw source.fault(line() + local.linesBefore, String.valueOf(local.getMessage()));
        }
        synchronized (turns) {
            linesDone += chunk.linesPassed();
            chunksDone++;
            turns.notifyAll();
        }
    }

    private boolean awaitTurn(long number) {
        synchronized (turns) {
            while (chunksDone != number && !failed) {
                try {
                    turns.wait();
                } catch (InterruptedException interrupted) {
                    Thread.currentThread().interrupt();
                    throw source.fault("reading was interrupted");
                }
            }
            return !failed;
        }
    }
}
