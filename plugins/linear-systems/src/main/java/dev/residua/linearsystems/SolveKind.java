package dev.residua.linearsystems;

import java.util.function.Supplier;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Operator;
import dev.residua.api.Option;
import dev.residua.api.ProblemKind;
import dev.residua.api.Report;
import dev.residua.api.Result;
import dev.residua.api.Slot;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Table;
import dev.residua.kernels.Operators;
import dev.residua.problems.LinearSystem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The {@code solve} command. */
final class SolveKind implements ProblemKind<LinearSystem, Matrix> {
    private static final Input A = new Input("A", true, "A square matrix, or operator:NAME,OPTION=VALUE.");
    private static final Input B = new Input("B", false, "A column for each right-hand side; by default A times ones.");
    private static final int ROWS_SHOWN = 10;
    private static final int COLUMNS_SHOWN = 4;

    @Override
    public String name() {
        return "solve";
    }

    @Override
    public String summary() {
        return "Solves a square linear system A x = b.";
    }

    @Override
    public Slot<Method<LinearSystem, Matrix>> methods() {
        return LinearSystem.METHODS;
    }

    @Override
    public List<Input> inputs() {
        return List.of(A, B);
    }

    @Override
    public List<Option<?>> options() {
        return List.of();
    }

    @Override
    public Map<String, String> outputs() {
        return Map.of("x", "The solution, a column for each right-hand side.");
    }

    @Override
    public Loaded<LinearSystem, Matrix> load(Request request) {
        List<String> warnings = new ArrayList<>();
        String argument = request.argument(A).orElseThrow();
        Operator a = request.operator(argument)
                .orElseGet(() -> Operators.of(values(request.store().read(request.file(argument)), warnings)));
        Matrix b = request.argument(B)
                .map(name -> values(request.store().readCompanion(request.file(name)), warnings)
                        .toDense())
                .map(given -> given.rows() == 1 && given.cols() == a.rows() ? given.transposed() : given)
                .orElseGet(() -> rowSums(a));
        return new Loaded<>(
                new LinearSystem(a, b),
                result -> new Report(Map.of("x", Table.of(result.bestEffort())), Map.of(), lines(result), warnings)
                        .withFigures(() -> result.figures().stream().map(Supplier::get).toList()));
    }

    private static StoredMatrix values(Table table, List<String> warnings) {
        warnings.addAll(table.warnings());
        return table.values();
    }

    private static Matrix rowSums(Operator a) {
        Matrix ones = Matrix.zeros(a.cols(), 1);
        ones.fill(1);
        return a.times(ones);
    }

    private static List<String> lines(Result<Matrix> result) {
        Matrix x = result.bestEffort();
        List<String> lines = new ArrayList<>();
        lines.add("x is " + x.shape() + (x.rows() > ROWS_SHOWN || x.cols() > COLUMNS_SHOWN ? ", and begins" : ""));
        for (int i = 0; i < Math.min(x.rows(), ROWS_SHOWN); i++) {
            lines.add(Arrays.stream(x.rowRange(i, i + 1).toArray())
                    .limit(COLUMNS_SHOWN)
                    .mapToObj(value -> String.format(Locale.ROOT, "%18.10g", value))
                    .collect(Collectors.joining()));
        }
        return lines;
    }
}
