package dev.residua.eigen;

import static java.util.Map.entry;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Option;
import dev.residua.api.ProblemKind;
import dev.residua.api.Report;
import dev.residua.api.Slot;
import dev.residua.api.Table;
import dev.residua.problems.ColumnSubset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The {@code columns} command. */
final class ColumnsKind implements ProblemKind<ColumnSubset, ColumnSubset.Selection> {
    private static final Option<Integer> RANK = Operand.rank("How many columns to choose.");

    @Override
    public String name() {
        return "columns";
    }

    @Override
    public String summary() {
        return "Chooses a few columns that together explain the rest.";
    }

    @Override
    public Slot<Method<ColumnSubset, ColumnSubset.Selection>> methods() {
        return ColumnSubset.METHODS;
    }

    @Override
    public List<Input> inputs() {
        return List.of(Operand.A);
    }

    @Override
    public List<Option<?>> options() {
        return List.of(RANK);
    }

    @Override
    public Map<String, String> outputs() {
        return Map.of("columns", "The chosen columns of A, counted from 1, in the order chosen.");
    }

    @Override
    public Loaded<ColumnSubset, ColumnSubset.Selection> load(Request request) {
        int rank = request.options().get(RANK);
        Operand a = Operand.read(request);
        return new Loaded<>(new ColumnSubset(a.transposable(), rank), result -> report(result.bestEffort(), a.table()));
    }

    private static Report report(ColumnSubset.Selection selection, Table input) {
        int[] numbers =
                Arrays.stream(selection.columns()).map(column -> column + 1).toArray();
        List<String> names = input.columnNames().isEmpty()
                ? List.of()
                : Arrays.stream(selection.columns())
                        .mapToObj(input.columnNames()::get)
                        .toList();
        return new Report(
                Map.of(
                        "columns",
                        new Table(
                                Matrix.ofColumn(
                                        Arrays.stream(numbers).asDoubleStream().toArray()),
                                List.of(),
                                names)),
                Operand.ordered(
                        entry("columns", Arrays.stream(numbers).boxed().toList()),
                        entry("projection_error", selection.projectionError())),
                Operand.lines(
                        String.format(
                                Locale.ROOT,
                                "Projection error %.6g, with these columns, counting from 1:",
                                selection.projectionError()),
                        numbers.length,
                        i -> "  " + numbers[i] + (names.isEmpty() ? "" : "  " + names.get(i))),
                input.warnings());
    }
}
