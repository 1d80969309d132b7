package dev.residua.formats;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;

/** A receiver of the CSV library's cells that judges comments, blank lines and widths for itself. */
abstract class RecordHandler<T> extends CsvCallbackHandler<T> {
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
