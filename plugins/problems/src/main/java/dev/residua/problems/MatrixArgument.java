package dev.residua.problems;

import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.ProblemKind;
import dev.residua.api.Table;
import dev.residua.kernels.Operators;

/**
 * The matrix that a command's argument names: a file, or {@code operator:NAME,OPTION=VALUE}.
 *
 * @param table what the file said; empty for an operator
 */
public record MatrixArgument(Operator operator, Table table) {
    /** Reads a required input. */
    public static MatrixArgument read(ProblemKind.Request request, ProblemKind.Input input) {
        String argument = request.argument(input).orElseThrow();
        return request.operator(argument)
                .map(operator -> new MatrixArgument(operator, Table.of(Matrix.zeros(0, 0))))
                .orElseGet(() -> {
                    Table table = request.store().read(request.file(argument));
                    return new MatrixArgument(Operators.of(table.values()), table);
                });
    }
}
