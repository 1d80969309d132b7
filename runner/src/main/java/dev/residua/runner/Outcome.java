package dev.residua.runner;

import dev.residua.api.Report;
import dev.residua.api.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that a solving command has to tell, for a program or for a person.
 *
 * @param solveSeconds one for each repeat
 * @param files those that were written
 */
record Outcome(Result<?> result, Report report, double readSeconds, List<Double> solveSeconds, List<Path> files) {
    List<String> warnings() {
        return Stream.concat(report.warnings().stream(), result.warnings().stream())
                .distinct()
                .toList();
    }

    Map<String, Object> json() {
        Map<String, Object> seconds = new LinkedHashMap<>();
        seconds.put("read", readSeconds);
        seconds.put("solve", solveSeconds);
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("status", result.stop().label());
        json.put("method", result.method());
        json.put("seed", result.seed());
        json.put("iterations", result.iterations());
        json.put("passes", result.passes());
        json.put("error", result.error());
        json.put("initial_error", result.initialError());
        json.put("seconds", seconds);
        json.put("values", report.values());
        json.put("warnings", warnings());
        json.put("details", result.details());
        json.put("options", result.options());
        json.put("files", files.stream().map(Path::toString).toList());
        return json;
    }

    List<String> summary() {
        List<String> lines = new ArrayList<>(report.summary());
        if (!lines.isEmpty()) {
            lines.add("");
        }
        lines.add(line(
                "status",
                status() + " after " + count(result.iterations(), "iteration", "iterations") + " and "
                        + count(result.passes(), "pass", "passes")));
        lines.add(line(
                "method",
                result.method() + ", seed " + result.seed()
                        + result.details().entrySet().stream()
                                .map(detail -> ", " + detail.getKey() + " " + detail.getValue())
                                .collect(Collectors.joining())));
        lines.add(line(
                "time",
                "read " + duration(readSeconds) + ", solve "
                        + solveSeconds.stream().map(Outcome::duration).collect(Collectors.joining(", "))));
        if (!files.isEmpty()) {
            lines.add(line("wrote", files.stream().map(Path::toString).collect(Collectors.joining(", "))));
        } else if (!report.outputs().isEmpty()) {
            lines.add(line(
                    "wrote",
                    "nothing; --out DIR saves "
                            + String.join(", ", report.outputs().keySet())));
        }
        warnings().forEach(warning -> lines.add(line("warning", warning)));
        return lines;
    }

    /** Why the solve ended, and at what error. */
    String status() {
        return String.format(Locale.ROOT, "%s, error %.2e", result.stop().label(), result.error());
    }

    static String line(String label, String text) {
        return String.format(Locale.ROOT, "%-8s %s", label, text);
    }

    private static String count(long count, String one, String many) {
        return count + " " + (count == 1 ? one : many);
    }

    private static String duration(double seconds) {
        return String.format(Locale.ROOT, "%.3f s", seconds);
    }
}
