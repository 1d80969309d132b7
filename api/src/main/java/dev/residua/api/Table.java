package dev.residua.api;

import java.util.List;

/**
 * A matrix with what its file said about it.
 *
 * @param columnNames one for each column, or none
 * @param rowNames one for each row, such as a graph's node ids, or none
 */
public record Table(StoredMatrix values, List<String> columnNames, List<String> rowNames) {
    public static Table of(StoredMatrix values) {
        return new Table(values, List.of(), List.of());
    }
}
