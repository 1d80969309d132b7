package dev.residua.trace;

import dev.residua.api.Operator;
import dev.residua.api.Option;
import dev.residua.api.ProblemKind;
import dev.residua.api.Table;
import dev.residua.problems.MatrixArgument;
import dev.residua.problems.MatrixFunction;
import java.util.List;
import java.util.OptionalLong;

/** What the {@code trace} and {@code diagonal} commands share: a matrix, a function of it and a budget. */
abstract class FunctionKind<P, A> implements ProblemKind<P, A> {
    private static final Input MATRIX =
            new Input("A", true, "A square matrix or graph, or operator:NAME,OPTION=VALUE.");
    private static final Option<String> FUNCTION =
            Option.text("function", MatrixFunction.NAMES, "The function of A.").withDefault("identity");
    private static final Option<Integer> PRODUCTS = Option.integer(
            "products",
            1,
            Integer.MAX_VALUE,
            "The most products of A with a vector. Without --tol, all are used unless the exact answer is cheaper.");

    /** The problem and its report. {@code input} has the file's names and warnings. */
    abstract Loaded<P, A> load(Operator a, MatrixFunction function, OptionalLong products, Table input);

    @Override
    public final List<Input> inputs() {
        return List.of(MATRIX);
    }

    @Override
    public final List<Option<?>> options() {
        return List.of(FUNCTION, PRODUCTS);
    }

    @Override
    public final Loaded<P, A> load(Request request) {
        MatrixFunction function = MatrixFunction.parse(request.options().get(FUNCTION));
        OptionalLong products = request.options().find(PRODUCTS).stream()
                .mapToLong(Integer::longValue)
                .findFirst();
        MatrixArgument a = MatrixArgument.read(request, MATRIX);
        return load(a.operator(), function, products, a.table());
    }
}
