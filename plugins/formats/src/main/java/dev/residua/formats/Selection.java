package dev.residua.formats;

import java.util.List;
import java.util.Map;

/**
 * Which of a file's columns are read, by their index in the file.
 *
 * @param features the matrix's columns, in order
 * @param groups columns that are set aside
 * @param categories the values of each feature that is one-hot encoded; none where the file itself is to supply them
 */
@SuppressWarnings("ArrayRecordComponent") // A sparse file may have millions of columns; selections are not compared.
record Selection(int[] features, List<int[]> groups, Map<Integer, List<String>> categories) {
    /** The matrix's columns once categories are expanded. */
    long width() {
        return features.length
                + categories.values().stream()
                        .mapToLong(values -> values.size() - 1)
                        .sum();
    }
}
