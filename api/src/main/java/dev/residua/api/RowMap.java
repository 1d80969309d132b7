package dev.residua.api;

import java.io.Serializable;

/** Gives each row of a block a new row, so that a result as tall as the data can be made wherever the rows are. */
@FunctionalInterface
public interface RowMap extends Serializable {
    /** As many rows as the block has. They may be a view of it. */
    StoredMatrix apply(RowBlock block);
}
