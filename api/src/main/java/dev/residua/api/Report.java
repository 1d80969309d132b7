package dev.residua.api;

import java.util.List;
import java.util.Map;

/**
 * An answer as a user of the command line gets it. The maps keep their order.
 *
 * @param outputs each becomes a file of that name
 * @param values numbers, strings, booleans or lists of them, for {@code values} in the JSON
 * @param summary lines for a person, with the answer itself when it is small
 * @param warnings about the input, in addition to the solve's own
 */
public record Report(
        Map<String, Table> outputs, Map<String, Object> values, List<String> summary, List<String> warnings) {}
