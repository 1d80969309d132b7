package dev.residua.eigen;

import static java.util.Map.entry;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Operator;
import dev.residua.api.Option;
import dev.residua.api.ProblemKind;
import dev.residua.api.Report;
import dev.residua.api.Slot;
import dev.residua.api.Table;
import dev.residua.problems.SvdProblem;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The {@code svd} command. */
final class SvdKind implements ProblemKind<SvdProblem, SvdProblem.Triplets> {
    private static final Option<Integer> RANK = Operand.rank("How many singular triplets.");
    private static final Option<Boolean> CENTER =
            Option.flag("center", "Takes out each column's mean, which gives principal components.");

    @Override
    public String name() {
        return "svd";
    }

    @Override
    public String summary() {
        return "Finds the leading singular values and vectors, or principal components.";
    }

    @Override
    public Slot<Method<SvdProblem, SvdProblem.Triplets>> methods() {
        return SvdProblem.METHODS;
    }

    @Override
    public List<Input> inputs() {
        return List.of(Operand.A);
    }

    @Override
    public List<Option<?>> options() {
        return List.of(RANK, CENTER);
    }

    @Override
    public Map<String, String> outputs() {
        return Operand.ordered(
                entry("u", "The left vectors, a column each."),
                entry("s", "The singular values, descending."),
                entry("vt", "The right vectors, a row each."),
                entry("means", "The column means, with --center."));
    }

    @Override
    public Loaded<SvdProblem, SvdProblem.Triplets> load(Request request) {
        int rank = request.options().get(RANK);
        String argument = request.argument(Operand.A).orElseThrow();
        Optional<Operator> operator = request.operator(argument);
        Table table = operator.isPresent()
                ? Table.of(Matrix.zeros(0, 0))
                : request.store().open(request.file(argument), List.of()).features();
        SvdProblem problem = operator.map(a -> new SvdProblem(new Operand(a, table).transposable(), rank, false))
                .orElseGet(() -> SvdProblem.of(table.values(), rank));
        return new Loaded<>(
                request.options().get(CENTER) ? problem.withCentring() : problem,
                result -> report(result.bestEffort(), table));
    }

    private static Report report(SvdProblem.Triplets triplets, Table input) {
        Map<String, Table> outputs = Operand.ordered(
                entry("u", new Table(triplets.left().beside(input.values()), List.of(), input.rowNames())),
                entry("s", Table.of(Matrix.ofColumn(triplets.values()))),
                entry("vt", new Table(triplets.vt(), input.columnNames(), List.of())));
        Map<String, Object> values = Operand.ordered(
                entry("singular_values", Operand.list(triplets.values())),
                entry("residual_norms", Operand.list(triplets.residualNorms())));
        triplets.components().ifPresent(components -> {
            outputs.put("means", new Table(Matrix.ofColumn(components.means()), List.of(), input.columnNames()));
            values.put("explained_variance", Operand.list(components.variances()));
            values.put("explained_variance_ratio", Operand.list(components.shares()));
        });
        List<String> summary = Operand.lines(
                "         singular value  residual" + (triplets.components().isPresent() ? "  of the variance" : ""),
                triplets.values().length,
                i -> String.format(
                                Locale.ROOT,
                                "%4d %18.11g  %.1e",
                                i + 1,
                                triplets.values()[i],
                                triplets.residualNorms()[i])
                        + triplets.components()
                                .map(components -> String.format(
                                        Locale.ROOT,
                                        "  %7.2f%%",
                                        100 * components.shares()[i]))
                                .orElse(""));
        return new Report(outputs, values, summary, input.warnings())
                .withFigures(() ->
                        List.of(SpectrumFigure.of("singular value", triplets.values(), triplets.residualNorms())));
    }
}
