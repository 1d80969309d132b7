package dev.residua.formats;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.RecordType;

/** A receiver of the CSV library's cells that judges comments, blank lines and widths for itself. */
abstract class RecordHandler<T> extends CsvCallbackHandler<T> {
    /** The library wraps whatever a handler throws, even a full heap, as if the text were at fault. */
    static void rethrowCause(CsvParseException failure) {
        if (failure.getCause() instanceof Error error) {
            throw error;
        } else if (failure.getCause() instanceof RuntimeException cause) {
            throw cause;
        }
    }

    @Override
    protected final RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected final int getFieldCount() {
        return 1;
    }

    @Override
    protected final void setComment(char[] text, int offset, int length) {}

    @Override
    protected final void setEmpty() {}
}
