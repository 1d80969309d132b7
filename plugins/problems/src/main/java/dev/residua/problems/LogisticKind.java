package dev.residua.problems;

import dev.residua.api.Method;
import dev.residua.api.Option;
import dev.residua.api.Options;
import dev.residua.api.ProblemKind;
import dev.residua.api.Report;
import dev.residua.api.Slot;
import dev.residua.api.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The {@code logistic} command. It reads files and names coefficients as {@code lstsq} does. */
final class LogisticKind implements ProblemKind<Logistic, LogisticFit> {
    private static final Option<List<String>> TARGET = Option.listOf(
            Option.text("target", "a column's name or number", "The one column of labels, in place of B."));
    private static final Option<String> WEIGHTS = Option.text(
            "weights", "a file, or a column of the table", "A weight for each row, which multiplies its loss.");

    @Override
    public String name() {
        return "logistic";
    }

    @Override
    public String summary() {
        return "Logistic regression: the log-odds of the greater of two labels, with an optional ridge penalty.";
    }

    @Override
    public Slot<Method<Logistic, LogisticFit>> methods() {
        return Logistic.METHODS;
    }

    @Override
    public List<Input> inputs() {
        return List.of(LeastSquaresKind.A, LeastSquaresKind.B);
    }

    @Override
    public List<Option<?>> options() {
        return List.of(TARGET, LeastSquaresKind.INTERCEPT, LeastSquaresKind.RIDGE, WEIGHTS, LeastSquaresKind.PREDICT);
    }

    @Override
    public Map<String, String> outputs() {
        Map<String, String> outputs = new LinkedHashMap<>();
        outputs.put("x", "The coefficients.");
        outputs.put("predictions", "With --predict, each new row's probability of the greater label.");
        return outputs;
    }

    @Override
    public Loaded<Logistic, LogisticFit> load(Request request) {
        Options options = request.options();
        Observations data = Observations.read(request);
        LeastSquares regression = data.problem().withRidge(options.get(LeastSquaresKind.RIDGE));
        Logistic problem =
                new Logistic(options.get(LeastSquaresKind.INTERCEPT) ? regression.withIntercept() : regression);
        FitReport linear = new FitReport(
                data, options.find(LeastSquaresKind.PREDICT).map(name -> data.readNewRows(request.file(name))));
        return new Loaded<>(problem, result -> report(linear, result.bestEffort()));
    }

    private static Report report(FitReport linear, LogisticFit fit) {
        Report report = linear.of(fit.logOdds());
        Map<String, Table> outputs = new LinkedHashMap<>(report.outputs());
        outputs.computeIfPresent(
                "predictions",
                (name, scores) -> new Table(
                        LogisticFit.probabilities(scores.values().toDense()), scores.columnNames(), scores.rowNames()));
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("objective", fit.objective());
        values.put("positive_label", fit.positiveLabel());
        List<String> summary = new ArrayList<>(report.summary());
        summary.set(
                0,
                String.format(
                        Locale.ROOT,
                        "%d rows, %d coefficients for the log-odds of label %s, objective %.8g",
                        linear.data().problem().rows(),
                        fit.coefficients().rows(),
                        fit.positiveLabel(),
                        fit.objective()));
        return new Report(outputs, values, summary, report.warnings());
    }
}
