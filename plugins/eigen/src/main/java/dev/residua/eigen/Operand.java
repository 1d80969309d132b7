package dev.residua.eigen;

import dev.residua.api.InputException;
import dev.residua.api.Operator;
import dev.residua.api.Option;
import dev.residua.api.ProblemKind;
import dev.residua.api.Table;
import dev.residua.api.Transposable;
import dev.residua.problems.MatrixArgument;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The matrix A of a command, from a file or an operator plugin.
 *
 * @param table what the file said; no names for an operator
 */
record Operand(Operator operator, Table table) {
    static final ProblemKind.Input A =
            new ProblemKind.Input("A", true, "A matrix, table or graph, or operator:NAME,OPTION=VALUE.");

    /** How many lines of an answer a summary shows. */
    static final int LINES_SHOWN = 20;

    static Option<Integer> rank(String help) {
        return Option.integer("rank", 1, Integer.MAX_VALUE, help + " Required.");
    }

    static Operand read(ProblemKind.Request request) {
        MatrixArgument a = MatrixArgument.read(request, A);
        return new Operand(a.operator(), a.table());
    }

    Transposable transposable() {
        if (operator instanceof Transposable transposable) {
            return transposable;
        }
        throw new InputException("this command needs products with the transpose, which that operator does not offer");
    }

    /** A heading and a line for each item, as far as a summary has room. */
    static List<String> lines(String heading, int count, IntFunction<String> line) {
        List<String> lines = new ArrayList<>(List.of(heading));
        IntStream.range(0, Math.min(count, LINES_SHOWN)).mapToObj(line).forEach(lines::add);
        if (count > LINES_SHOWN) {
            lines.add("  and " + (count - LINES_SHOWN) + " more");
        }
        return lines;
    }

    static List<Double> list(double[] values) {
        return Arrays.stream(values).boxed().toList();
    }

    /** A map that keeps the order of its entries. */
    @SafeVarargs
    static <T> Map<String, T> ordered(Map.Entry<String, ? extends T>... entries) {
        Map<String, T> map = new LinkedHashMap<>();
        for (Map.Entry<String, ? extends T> entry : entries) {
            map.put(entry.getKey(), entry.getValue());
        }
        return map;
    }
}
