package dev.residua.api;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * An answer as a user of the command line gets it. The maps keep their order.
 *
 * @param outputs each becomes a file of that name
 * @param values numbers, strings, booleans or lists of them, for {@code values} in the JSON
 * @param summary lines for a person, with the answer itself when it is small
 * @param warnings about the input, in addition to the solve's own
 * @param figures made only when a report is asked for
 */
public record Report(
        Map<String, Table> outputs,
        Map<String, Object> values,
        List<String> summary,
        List<String> warnings,
        Supplier<List<Figure>> figures) {
    /** A report with no figures of its own. */
    public Report(Map<String, Table> outputs, Map<String, Object> values, List<String> summary, List<String> warnings) {
        this(outputs, values, summary, warnings, List::of);
    }

    /** The same report with figures. */
    public Report withFigures(Supplier<List<Figure>> drawn) {
        return new Report(outputs, values, summary, warnings, drawn);
    }
}
