package dev.residua.integrals;

import dev.residua.api.InputException;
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
    private static final Input TABLE = new Input(
            "TABLE", true, "True values and their predictions. Of more columns, --columns names the predictions.");
    private static final Input MORE =
            new Input("MORE", true, "Predictions of other cases, found by the column's name if both files have names.");
    private static final Option<String> TRUTH = Option.text(
                    "truth", "a column's name or number", "The column of true values in TABLE.")
            .withDefault(1);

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
        return List.of(TRUTH);
    }

    @Override
    public Map<String, String> outputs() {
        return Map.of();
    }

    @Override
    public Loaded<PredictedMean, PredictedMean.Answer> load(Request request) {
        String file = request.argument(TABLE).orElseThrow();
        MatrixStore.Dataset data = request.store()
                .readDataset(
                        request.file(file), List.of(List.of(request.options().get(TRUTH))));
        Table paired = data.features();
        if (paired.values().cols() != 1) {
            throw new InputException(file + " has " + paired.values().cols()
                    + " columns besides the true values; name the true values with --truth and the predictions with"
                    + " --columns");
        }
        Table more = data.newRows().apply(request.file(request.argument(MORE).orElseThrow()));
        List<String> warnings = Stream.concat(paired.warnings().stream(), more.warnings().stream())
                .toList();
        PredictedMean problem = new PredictedMean(column(data.groups().get(0)), column(paired), column(more));
        return new Loaded<>(problem, result -> report(problem, result.bestEffort(), warnings));
    }

    private static double[] column(Table table) {
        return table.values().toDense().column(0);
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
