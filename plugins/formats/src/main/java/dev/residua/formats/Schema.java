package dev.residua.formats;

import java.util.Optional;

/**
 * How a file was read, so that new rows can be read the same way.
 *
 * @param firstIndex for a LIBSVM file, whether its indices start at 0 or 1
 */
record Schema(Header header, Selection selection, Optional<Integer> firstIndex) {}
