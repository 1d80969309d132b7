package dev.residua.problems;

import dev.residua.api.Matrix;
import dev.residua.api.Report;
import dev.residua.api.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A fit as the user of {@code lstsq} gets it: by the names of the columns and rows that were read. */
record FitReport(Observations data, Optional<Table> newRows) {
    private static final int MOST_ROWS_SHOWN = 40;
    private static final int MOST_TARGETS_SHOWN = 4;
    private static final int WIDEST_NAME = 40;

    Report of(Fit fit) {
        List<String> names = new ArrayList<>(data.featureNames());
        if (fit.hasIntercept() && !names.isEmpty()) {
            names.add("(intercept)");
        }
        Map<String, Table> outputs = new LinkedHashMap<>();
        List<String> warnings = new ArrayList<>(data.warnings());
        outputs.put("x", new Table(fit.coefficients(), data.targetNames(), names));
        fit.standardErrors()
                .ifPresent(errors -> outputs.put("standard_errors", new Table(errors, data.targetNames(), names)));
        newRows.ifPresent(rows -> {
            outputs.put("predictions", predictions(fit, rows));
            warnings.addAll(rows.warnings());
            if (!rows.droppedRows().isEmpty()) {
                warnings.add("the predictions for dropped rows are NaN, so that the others keep their places");
            }
        });
        new TreeMap<>(fit.extras()).forEach((name, values) -> outputs.put(name, Table.of(values)));
        Map<String, Object> values = new LinkedHashMap<>();
        fit.rank().ifPresent(rank -> values.put("rank", rank));
        values.put("condition", fit.condition());
        values.put("residual_norm", fit.residualNorm());
        return new Report(outputs, values, summary(fit, Optional.ofNullable(outputs.get("predictions"))), warnings);
    }

    private Table predictions(Fit fit, Table rows) {
        Matrix predicted = fit.predict(rows.values());
        if (rows.droppedRows().isEmpty()) {
            return new Table(predicted, data.targetNames(), rows.rowNames());
        }
        Rows read = new Rows("", rows);
        int[] positions = read.positions();
        Matrix all = Matrix.zeros(read.total(), predicted.cols());
        all.fill(Double.NaN);
        List<String> names = new ArrayList<>(Collections.nCopies(rows.rowNames().isEmpty() ? 0 : read.total(), ""));
        for (int i = 0; i < positions.length; i++) {
            predicted.rowRange(i, i + 1).copyTo(all.rowRange(positions[i], positions[i] + 1));
            if (!names.isEmpty()) {
                names.set(positions[i], rows.rowNames().get(i));
            }
        }
        return new Table(all, data.targetNames(), names);
    }

    private List<String> summary(Fit fit, Optional<Table> predictions) {
        Matrix x = fit.coefficients();
        List<String> lines = new ArrayList<>();
        lines.add(String.format(
                Locale.ROOT,
                "%s, %s%s, condition %.3g, residual norm %.8g",
                counted(data.problem().rows(), "row"),
                counted(x.rows(), "coefficient"),
                fit.rank().isPresent() ? ", rank " + fit.rank().getAsInt() : "",
                fit.condition(),
                fit.residualNorm()));
        lines.addAll(shown("", "x", this::label, x, fit.standardErrors()));
        predictions.ifPresent(table -> {
            List<String> names = table.rowNames();
            IntFunction<String> label = i -> names.isEmpty() ? "row " + (i + 1) : printable(names.get(i));
            lines.addAll(shown("predictions", "b", label, table.values().toDense(), Optional.empty()));
        });
        return lines;
    }

    private static String counted(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** A column for each target, headed by its name or else the symbol; nothing if that is too much to read. */
    private List<String> shown(
            String title, String symbol, IntFunction<String> label, Matrix values, Optional<Matrix> standardErrors) {
        if (values.rows() > MOST_ROWS_SHOWN || values.cols() > MOST_TARGETS_SHOWN) {
            return List.of();
        }
        List<String> labels = IntStream.range(0, values.rows()).mapToObj(label).toList();
        int width = labels.stream().mapToInt(String::length).reduce(Math.max(1, title.length()), Math::max);
        String margin = "  %-" + width + "s";
        StringBuilder heading = new StringBuilder(String.format(Locale.ROOT, margin, title));
        for (int j = 0; j < values.cols(); j++) {
            String name = data.targetNames().isEmpty()
                    ? (values.cols() == 1 ? symbol : symbol + (j + 1))
                    : data.targetNames().get(j);
            heading.append(String.format(Locale.ROOT, "  %18s", printable(name)));
            standardErrors.ifPresent(errors -> heading.append("  standard error"));
        }
        List<String> lines = new ArrayList<>(List.of(heading.toString()));
        for (int i = 0; i < values.rows(); i++) {
            StringBuilder line = new StringBuilder(String.format(Locale.ROOT, margin, labels.get(i)));
            for (int j = 0; j < values.cols(); j++) {
                line.append(String.format(Locale.ROOT, "  %18.10g", values.get(i, j)));
                if (standardErrors.isPresent()) {
                    line.append(String.format(
                            Locale.ROOT, "  %14.4g", standardErrors.get().get(i, j)));
                }
            }
            lines.add(line.toString());
        }
        return List.copyOf(lines);
    }

    private String label(int row) {
        if (row == data.problem().cols()) {
            return "(intercept)";
        }
        return data.featureNames().isEmpty()
                ? "column " + (row + 1)
                : printable(data.featureNames().get(row));
    }

    private static String printable(String name) {
        String plain = name.replaceAll("\\p{Cc}", " ");
        return plain.length() <= WIDEST_NAME ? plain : plain.substring(0, WIDEST_NAME - 3) + "...";
    }
}
