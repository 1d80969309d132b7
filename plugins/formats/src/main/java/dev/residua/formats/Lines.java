package dev.residua.formats;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.residua.api.InputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** A cursor over lines of blank-separated words in bytes. LF, CRLF and CR all end a line. */
final class Lines {
    private static final int MOST_DIGITS = 18;

    /** One byte longer than the text, for a line end that stops every scan without a test of the position. */
    private byte[] bytes;

    private int position;
    private int end;
    private int linesPassed;
    private boolean fortranExponents;

    /** A fault whose line is known only relative to its chunk. */
    static final class Fault extends InputException {
        private static final long serialVersionUID = 1;

        final long linesBefore;

        Fault(long linesBefore, String cause) {
            super(cause);
            this.linesBefore = linesBefore;
        }
    }

    Lines(String text) {
        bytes = (text + "\n").getBytes(StandardCharsets.UTF_8);
        limit(bytes.length - 1);
    }

    private void limit(int length) {
        end = length;
        bytes[end] = '\n';
        rewind();
    }

    void rewind() {
        position = 0;
        linesPassed = 0;
    }

    /** Reads until {@code size} bytes lie ahead; false if the input ended first. */
    boolean refill(InputStream input, int size) throws IOException {
        int kept = remaining();
        byte[] target = bytes.length > size ? bytes : new byte[size + 1];
        System.arraycopy(bytes, position, target, 0, kept);
        bytes = target;
        limit(kept + input.readNBytes(bytes, kept, size - kept));
        return end == size;
    }

    /** Makes the next bytes the whole of another cursor's text. */
    void moveTo(Lines chunk, int length) {
        if (chunk.bytes.length <= length) {
            chunk.bytes = new byte[length + length / 8 + 1];
        }
        System.arraycopy(bytes, position, chunk.bytes, 0, length);
        chunk.limit(length);
        position += length;
    }

    /** The distance to just past the last line end among the next bytes, or 0. One more byte must follow them. */
    int lastLineEnd(int window) {
        for (int i = position + window - 1; i >= position; i--) {
            if (bytes[i] == '\n' || (bytes[i] == '\r' && bytes[i + 1] != '\n')) {
                return i + 1 - position;
            }
        }
        return 0;
    }

    boolean isEmpty() {
        return end == 0;
    }

    int remaining() {
        return end - position;
    }

    int linesPassed() {
        return linesPassed;
    }

    /** Moves to the end of a text whose lines something else has counted. */
    void finish(int lines) {
        position = end;
        linesPassed = lines;
    }

    String textAhead(int length) {
        return new String(bytes, position, length, StandardCharsets.UTF_8);
    }

    InputStream streamAhead() {
        return new ByteArrayInputStream(bytes, position, remaining());
    }

    void replace(char unwanted, char replacement) {
        for (int i = position; i < end; i++) {
            if (bytes[i] == unwanted) {
                bytes[i] = (byte) replacement;
            }
        }
    }

    int lineLength() {
        int i = position;
        while (bytes[i] != '\n' && bytes[i] != '\r') {
            i++;
        }
        return i - position;
    }

    void skipLine() {
        position += lineLength();
        if (position < end) {
            position += bytes[position] == '\r' && position + 1 < end && bytes[position + 1] == '\n' ? 2 : 1;
            linesPassed++;
        }
    }

    void skipLines(long count) {
        for (long i = 0; i < count && position < end; i++) {
            skipLine();
        }
    }

    /** Moves to the first word of the next line that is neither blank nor a comment; false if there is none. */
    boolean findContent() {
        while (position < end) {
            if (hasWord()) {
                return true;
            }
            skipLine();
        }
        return false;
    }

    /** Skips blanks, and tells whether this line has more before its end or a comment. */
    boolean hasWord() {
        byte next = bytes[position];
        while (next == ' ' || next == '\t') {
            next = bytes[++position];
        }
        return next != '\n' && next != '\r' && next != '%' && next != '#';
    }

    /** Ends a line that must hold nothing more than {@code expected}. */
    void endLine(String expected) {
        if (hasWord()) {
            throw fault("expected only " + expected + ", but " + word(position) + " follows");
        }
        skipLine();
    }

    /** Consumes these characters if they come next. */
    boolean take(String prefix) {
        for (int i = 0; i < prefix.length(); i++) {
            if (bytes[position + i] != prefix.charAt(i)) {
                return false;
            }
        }
        position += prefix.length();
        return true;
    }

    /** The next word as a whole number. It ends at a blank or at {@code terminator}, which is not consumed. */
    long integer(String what, char terminator) {
        requireWord(what);
        byte[] text = bytes;
        int first = position + (text[position] == '-' || text[position] == '+' ? 1 : 0);
        int i = first;
        long value = 0;
        for (int digit = text[i] - '0'; digit >= 0 && digit <= 9; digit = text[++i] - '0') {
            value = 10 * value + digit;
        }
        if (i == first || i - first > MOST_DIGITS || (isInWord(text[i]) && text[i] != terminator)) {
            return unusualInteger(what, i - first);
        }
        value = text[position] == '-' ? -value : value;
        position = i;
        return value;
    }

    /** Programs that keep everything in doubles write indices as 1.0 or 1.000e+00. */
    private long unusualInteger(String what, int digits) {
        int start = position;
        String word = textAhead(wordEnd(start) - start);
        position = wordEnd(start);
        try {
            if (digits > MOST_DIGITS) {
                return Long.parseLong(word);
            }
            double value = Cells.number(word, Cells.Decimal.UNKNOWN);
            if (value == Math.rint(value) && Math.abs(value) < 0x1p53) {
                return (long) value;
            }
        } catch (NumberFormatException tooLong) {
            throw fault(word(start) + " is too large for " + what);
        }
        throw fault("expected a whole number for " + what + ", not " + word(start));
    }

    /** The next word as a finite number. */
    double real(String what) {
        requireWord(what);
        int start = position;
        position = wordEnd(start);
        double value = Double.NaN;
        // Java's syntax would take 1f and 1d for numbers. One exception a file is the most that 1.0D+00 may cost.
        if (position > start && bytes[position - 1] <= '9' && !fortranExponents) {
            try {
                value = JavaDoubleParser.parseDouble(bytes, start, position - start);
            } catch (NumberFormatException unusual) {
                fortranExponents = true;
            }
        }
        return Double.isFinite(value) ? value : unusualReal(what, start);
    }

    private double unusualReal(String what, int start) {
        String word = new String(bytes, start, position - start, StandardCharsets.UTF_8);
        double value = Cells.number(word, Cells.Decimal.UNKNOWN);
        if (!Double.isFinite(value)) {
            throw fault("expected a finite number for " + what + ", not " + word(start));
        }
        return value;
    }

    private void requireWord(String what) {
        if (!hasWord()) {
            throw fault("the line ends before " + what);
        }
    }

    private static boolean isInWord(byte letter) {
        return (letter & 0xFF) > ' ';
    }

    private int wordEnd(int start) {
        byte[] text = bytes;
        int i = start;
        while (isInWord(text[i])) {
            i++;
        }
        return i;
    }

    private String word(int start) {
        return Cells.quote(new String(bytes, start, Math.max(1, wordEnd(start) - start), StandardCharsets.UTF_8));
    }

    Fault fault(String cause) {
        return new Fault(linesPassed, cause);
    }
}
