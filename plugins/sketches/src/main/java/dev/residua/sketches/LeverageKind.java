package dev.residua.sketches;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Option;
import dev.residua.api.ProblemKind;
import dev.residua.api.Report;
import dev.residua.api.RowSource;
import dev.residua.api.Slot;
import dev.residua.api.Table;
import dev.residua.problems.Leverage;
import dev.residua.problems.Leverage.Scores;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The {@code leverage} command. */
final class LeverageKind implements ProblemKind<Leverage, Scores> {
    private static final Input A = new Input("A", true, "A matrix or table, dense or sparse, of any rank.");
    private static final Option<Boolean> INTERCEPT =
            Option.flag("intercept", "Adds a column of ones, as a regression with an intercept does.");
    private static final int ROWS_SHOWN = 10;

    @Override
    public String name() {
        return "leverage";
    }

    @Override
    public String summary() {
        return "Finds the leverage of each row: how far it alone can move a least-squares fit.";
    }

    @Override
    public Slot<Method<Leverage, Scores>> methods() {
        return Leverage.METHODS;
    }

    @Override
    public List<Input> inputs() {
        return List.of(A);
    }

    @Override
    public List<Option<?>> options() {
        return List.of(INTERCEPT);
    }

    @Override
    public Map<String, String> outputs() {
        return Map.of("scores", "The leverage of each row, from 0 to 1.");
    }

    @Override
    public Loaded<Leverage, Scores> load(Request request) {
        Table table = request.store()
                .open(request.file(request.argument(A).orElseThrow()), List.of())
                .features();
        Matrix ones = Matrix.zeros(table.values().rows(), request.options().get(INTERCEPT) ? 1 : 0);
        ones.fill(1);
        return new Loaded<>(
                new Leverage(RowSource.of(table.values(), ones)),
                result -> report(result.bestEffort(), table.rowNames()));
    }

    private static Report report(Scores scores, List<String> rowNames) {
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("rank", scores.rank());
        values.put("sum", scores.sum());
        values.put("coherence", scores.coherence());
        List<String> summary = new ArrayList<>();
        summary.add("Rank " + scores.rank() + ". The rows of highest leverage, counting from 1:");
        for (int row : highest(scores.values())) {
            String name = rowNames.isEmpty() ? "" : " (" + rowNames.get(row) + ")";
            summary.add(String.format(
                    Locale.ROOT, "  %.6g  row %d%s", scores.values().get(row, 0), row + 1, name));
        }
        Table table = new Table(scores.values(), List.of("leverage"), rowNames);
        return new Report(Map.of("scores", table), values, summary, List.of());
    }

    private static List<Integer> highest(Matrix scores) {
        List<Integer> rows = new ArrayList<>();
        for (int i = 0; i < scores.rows(); i++) {
            if (rows.size() == ROWS_SHOWN && scores.get(i, 0) > scores.get(rows.get(ROWS_SHOWN - 1), 0)) {
                rows.subList(ROWS_SHOWN - 1, ROWS_SHOWN).clear();
            }
            if (rows.size() < ROWS_SHOWN) {
                rows.add(i);
                rows.sort(Comparator.comparingDouble(row -> -scores.get(row, 0)));
            }
        }
        return rows;
    }
}
