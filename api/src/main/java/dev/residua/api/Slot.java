package dev.residua.api;

/**
 * A place that plugins can fill, such as "sketch" or the methods of one problem kind. Its name is its identity, so
 * declare each slot once, as a constant.
 *
 * @param <T> what the slot's factories make
 */
@SuppressWarnings("UnusedTypeParameter") // It ties a lookup to the type of its result.
public record Slot<T>(String name) {}
