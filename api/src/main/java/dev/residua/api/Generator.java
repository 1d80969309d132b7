package dev.residua.api;

import java.util.List;
import java.util.Map;

/**
 * Makes the data of a problem from its options and a key, to stand for files. Implementations are immutable and
 * thread-safe, and check their options when they are made, so that a bad choice is refused before any work.
 */
public interface Generator {
    Slot<Generator> SLOT = new Slot<>("generator");

    /** The names of the tables that {@link #generate} makes, such as "a" and "b", the main one first. Costs nothing. */
    List<String> tables();

    /**
     * Makes new tables, by name. The same key gives the same bits at any thread count.
     *
     * @throws InputException if they do not fit the heap
     */
    Map<String, Table> generate(Key key);
}
