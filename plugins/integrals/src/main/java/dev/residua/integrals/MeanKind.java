package dev.residua.integrals;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.MatrixStore;
import dev.residua.api.Method;
import dev.residua.api.Option;
import dev.residua.api.ProblemKind;
import dev.residua.api.Report;
import dev.residua.api.Slot;
import dev.residua.api.Table;
import dev.residua.problems.PredictedMean;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The {@code mean} command. */
final class MeanKind implements ProblemKind<PredictedMean, PredictedMean.Answer> {
    private static final Input TABLE =
            new Input("TABLE", true, "True values and their predictions: two columns in that order, unless named.");
    private static final Input MORE =
            new Input("MORE", true, "Predictions of other cases: one column, or one with the predictions' name.");
    private static final Option<String> TRUTH =
            Option.text("truth", "a column's name or number", "The column of true values in TABLE.");
    private static final Option<String> PREDICTION =
            Option.text("prediction", "a column's name or number", "The column of predictions in TABLE.");

    @Override
    public String name() {
        return "mean";
    }

    @Override
    public String summary() {
        return "Estimates a mean from a few true values and a model's many predictions, with a 95% interval.";
    }

    @Override
    public Slot<Method<PredictedMean, PredictedMean.Answer>> methods() {
        return PredictedMean.METHODS;
    }

    @Override
    public List<Input> inputs() {
        return List.of(TABLE, MORE);
    }

    @Override
    public List<Option<?>> options() {
        return List.of(TRUTH, PREDICTION);
    }

    @Override
    public Map<String, String> outputs() {
        return Map.of();
    }

    @Override
    public Loaded<PredictedMean, PredictedMean.Answer> load(Request request) {
        Table pairs = readPairs(request);
        String file = request.argument(MORE).orElseThrow();
        Table more = request.store().readCompanion(request.file(file));
        int column = more.values().cols() == 1
                ? 0
                : pairs.columnNames().isEmpty()
                        ? -1
                        : more.columnNames().indexOf(pairs.columnNames().get(1));
        if (column < 0) {
            throw new InputException(file + " has " + more.values().cols()
                    + " columns; it needs one, or one that is named like the column of predictions");
        }
        Matrix values = pairs.values().toDense();
        List<String> warnings = Stream.concat(pairs.warnings().stream(), more.warnings().stream())
                .toList();
        PredictedMean problem = new PredictedMean(
                values.column(0), values.column(1), more.values().toDense().column(column));
        return new Loaded<>(problem, result -> report(problem, result.bestEffort(), warnings));
    }

    /** The true values and then their predictions. */
    private static Table readPairs(Request request) {
        String file = request.argument(TABLE).orElseThrow();
        List<String> named = Stream.of(TRUTH, PREDICTION)
                .flatMap(option -> request.options().find(option).stream())
                .toList();
        if (named.size() == 1) {
            throw new InputException("give both --truth and --prediction, or neither");
        }
        if (named.isEmpty()) {
            Table table = request.store().read(request.file(file));
            if (table.values().cols() != 2) {
                throw new InputException(file + " has " + table.values().cols()
                        + " columns, not two; name two of them with --truth and --prediction");
            }
            return table;
        }
        MatrixStore.Dataset data = request.store().readDataset(request.file(file), List.of(named));
        Table pairs = data.groups().get(0);
        return new Table(
                pairs.values(),
                pairs.columnNames(),
                List.of(),
                List.of(),
                data.features().warnings());
    }

    private static Report report(PredictedMean problem, PredictedMean.Answer answer, List<String> warnings) {
        Map<String, Object> values = AverageReport.values(answer.average());
        values.put("weight", answer.weight());
        values.put("plain_estimate", answer.plain().value());
        values.put("plain_low", answer.plain().low());
        values.put("plain_high", answer.plain().high());
        List<String> summary = List.of(
                "mean     " + AverageReport.describe(answer.average().estimate()),
                "plain    " + AverageReport.describe(answer.plain()) + ", ignoring the model",
                String.format(
                        Locale.ROOT,
                        "gain     %.3g in variance, from %d true values and %d more predictions with weight %.3g",
                        answer.average().gain(),
                        problem.truths().length,
                        problem.morePredictions().length,
                        answer.weight()));
        return new Report(Map.of(), values, summary, warnings);
    }
}
