package dev.residua.trace;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Operator;
import dev.residua.api.Report;
import dev.residua.api.Slot;
import dev.residua.api.Table;
import dev.residua.problems.Diagonal;
import dev.residua.problems.MatrixFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;

/** The {@code diagonal} command. */
final class DiagonalKind extends FunctionKind<Diagonal, Diagonal.Entries> {
    private static final int SHOWN = 20;

    @Override
    public String name() {
        return "diagonal";
    }

    @Override
    public String summary() {
        return "Estimates the diagonal of a matrix or of a function of it, with an interval for each entry.";
    }

    @Override
    public Slot<Method<Diagonal, Diagonal.Entries>> methods() {
        return Diagonal.METHODS;
    }

    @Override
    public Map<String, String> outputs() {
        return new TreeMap<>(
                Map.of("diagonal", "The entries.", "half_width", "How far each one's 95% interval reaches."));
    }

    @Override
    Loaded<Diagonal, Diagonal.Entries> load(Operator a, MatrixFunction function, OptionalLong products, Table input) {
        return new Loaded<>(new Diagonal(a, function, products), result -> {
            double[] values = result.bestEffort().values();
            double[] halfWidths = result.bestEffort().halfWidths();
            List<String> lines = new ArrayList<>(List.of("                  entry  half-width"));
            for (int i = 0; i < Math.min(SHOWN, values.length); i++) {
                lines.add(String.format(Locale.ROOT, "%4d %18.11g  %.1e", i + 1, values[i], halfWidths[i]));
            }
            if (values.length > SHOWN) {
                lines.add("  and " + (values.length - SHOWN) + " more");
            }
            Map<String, Table> outputs = new TreeMap<>(Map.of(
                    "diagonal", new Table(Matrix.ofColumn(values), List.of(), input.rowNames()),
                    "half_width", new Table(Matrix.ofColumn(halfWidths), List.of(), input.rowNames())));
            return new Report(outputs, Map.of("sum", Arrays.stream(values).sum()), lines, input.warnings());
        });
    }
}
