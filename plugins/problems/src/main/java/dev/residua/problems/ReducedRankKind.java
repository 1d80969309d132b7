package dev.residua.problems;

import dev.residua.api.Figure;
import dev.residua.api.Method;
import dev.residua.api.Option;
import dev.residua.api.Options;
import dev.residua.api.ProblemKind;
import dev.residua.api.Report;
import dev.residua.api.Slot;
import dev.residua.api.Table;
import dev.residua.kernels.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The {@code rrr} command: a {@link ReducedRank} problem from files, and its factors in their terms. */
public final class ReducedRankKind implements ProblemKind<ReducedRank, ReducedRank.Factors> {
    private static final String OPERAND = "a matrix, a table or operator:NAME,OPTION=VALUE.";
    private static final Input A = new Input("A", true, "The features: " + OPERAND);
    private static final Input B = new Input("B", true, "The targets, one in each column: " + OPERAND);
    private static final Option<Integer> RANK =
            Option.integer("rank", 1, Integer.MAX_VALUE, "The most that X may have. Required.");
    private static final Option<String> NORM = Option.choice(
                    "norm", List.of("operator", "frobenius"), "The norm in which AX - B is minimised.")
            .withDefault("operator");
    private static final Option<Double> EPSILON = Option.real(
                    "epsilon", ReducedRank.LEAST_EPSILON, 1, "The operator error may be 1 + this times the optimum.")
            .withDefault(ReducedRank.DEFAULT_EPSILON);
    private static final Option<Double> RIDGE = Option.real(
                    "ridge", 0, Double.POSITIVE_INFINITY, "With --norm frobenius, add this times |X|^2.")
            .withDefault(0);

    @Override
    public String name() {
        return "rrr";
    }

    @Override
    public String summary() {
        return "Reduced-rank regression: the X of limited rank that minimises |AX - B|.";
    }

    @Override
    public Slot<Method<ReducedRank, ReducedRank.Factors>> methods() {
        return ReducedRank.METHODS;
    }

    @Override
    public List<Input> inputs() {
        return List.of(A, B);
    }

    @Override
    public List<Option<?>> options() {
        return List.of(RANK, NORM, EPSILON, RIDGE, LeastSquaresKind.PREDICT);
    }

    @Override
    public Map<String, String> outputs() {
        Map<String, String> outputs = new LinkedHashMap<>();
        outputs.put("left", "The first factor of X, with a row for each column of A.");
        outputs.put("right", "The second factor, with a column for each column of B.");
        outputs.put("predictions", "With --predict, the fitted values of the new rows.");
        return outputs;
    }

    @Override
    public Loaded<ReducedRank, ReducedRank.Factors> load(Request request) {
        Options options = request.options();
        int rank = options.get(RANK);
        ReducedRankFiles files = ReducedRankFiles.read(
                request, request.argument(A).orElseThrow(), request.argument(B).orElseThrow());
        ReducedRank problem = new ReducedRank(
                files.a(),
                files.b(),
                rank,
                ReducedRank.Norm.valueOf(options.get(NORM).toUpperCase(Locale.ROOT)),
                options.get(RIDGE),
                options.get(EPSILON));
        Optional<Table> newRows =
                options.find(LeastSquaresKind.PREDICT).map(name -> files.readNewRows(request.file(name)));
        return new Loaded<>(problem, result -> report(result.bestEffort(), files, newRows));
    }

    private static Report report(ReducedRank.Factors factors, ReducedRankFiles files, Optional<Table> newRows) {
        Map<String, Table> outputs = new LinkedHashMap<>();
        outputs.put("left", new Table(factors.left(), List.of(), files.featureNames()));
        outputs.put("right", new Table(factors.right(), files.targetNames(), List.of()));
        List<String> warnings = new ArrayList<>(files.warnings());
        newRows.ifPresent(rows -> {
            outputs.put("predictions", new Table(factors.predict(rows.values()), files.targetNames(), rows.rowNames()));
            warnings.addAll(rows.warnings());
        });
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("operator_error", factors.operatorError());
        values.put("frobenius_error", factors.frobeniusError());
        values.put("lower_bound", factors.lowerBound());
        values.put("ratio", factors.ratio());
        List<String> summary = List.of(
                "X is the product of left, " + factors.left().shape() + ", and right, "
                        + factors.right().shape(),
                String.format(Locale.ROOT, "operator error   %.7g", factors.operatorError()),
                String.format(Locale.ROOT, "lower bound      %.7g (ratio %.6f)", factors.lowerBound(), factors.ratio()),
                String.format(Locale.ROOT, "Frobenius error  %.7g", factors.frobeniusError()));
        return new Report(outputs, values, summary, warnings).withFigures(() -> List.of(strengths(factors)));
    }

    private static Figure strengths(ReducedRank.Factors factors) {
        double[] lengths = Arrays.stream(factors.right().toRows())
                .mapToDouble(Vectors::norm)
                .toArray();
        double[] components =
                IntStream.rangeClosed(1, lengths.length).asDoubleStream().toArray();
        double[] errors = new double[lengths.length];
        Arrays.fill(errors, factors.operatorError());
        return new Figure(
                "What each component explains",
                new Figure.Axis("component", Figure.Scale.LINEAR),
                new Figure.Axis("norm", Figure.Scale.LOGARITHMIC),
                false,
                List.of(
                        new Figure.Series("fit", Figure.Mark.LINE_AND_POINTS, components, lengths),
                        new Figure.Series("operator error", Figure.Mark.LINE, components, errors)));
    }
}
