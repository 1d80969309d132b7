package dev.residua.numerics;

import com.ezylang.evalex.parser.ASTNode;
import com.ezylang.evalex.parser.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Turns one formula's tree into steps on numbered arrays. It folds constants, and reuses an array once it is read. */
final class FormulaCompiler {
    /** Whole powers up to this are products, which cost a small part of a call of pow. */
    private static final int LARGEST_PRODUCT = 8;

    private static final Map<String, Operation> INFIX = Map.of(
            "+", Operation.ADD,
            "-", Operation.SUBTRACT,
            "*", Operation.MULTIPLY,
            "/", Operation.DIVIDE,
            "^", Operation.POWER);

    private final FormulaSyntax syntax;
    private final Variables variables;
    private final List<Formula.Step> steps = new ArrayList<>();
    private final Map<Double, Integer> constants = new HashMap<>();
    private final Map<String, Value> sums = new HashMap<>();
    private final Deque<Integer> free = new ArrayDeque<>();
    private int slots;

    /** A constant, which has no slot until a step needs it, or the contents of a slot. */
    private record Value(int slot, boolean temporary, double constant) {
        static Value of(double constant) {
            return new Value(-1, false, constant);
        }

        static Value kept(int slot) {
            return new Value(slot, false, Double.NaN);
        }

        boolean isConstant() {
            return slot < 0;
        }
    }

    FormulaCompiler(FormulaSyntax syntax, Variables variables) {
        this.syntax = syntax;
        this.variables = variables;
        this.slots = variables.inputs();
    }

    Formula compile() {
        // A long sum is a tree as deep as it has terms, so it is walked without recursion.
        Deque<ASTNode> operandsFirst = new ArrayDeque<>();
        Deque<ASTNode> waiting = new ArrayDeque<>(List.of(syntax.tree()));
        while (!waiting.isEmpty()) {
            ASTNode node = waiting.pop();
            operandsFirst.push(node);
            node.getParameters().forEach(waiting::push);
        }
        Deque<Value> values = new ArrayDeque<>();
        for (ASTNode node : operandsFirst) {
            Value[] operands = new Value[node.getParameters().size()];
            for (int k = operands.length - 1; k >= 0; k--) {
                operands[k] = values.pop();
            }
            values.push(translate(node.getToken(), operands));
        }
        int result = slot(values.pop());
        Map<Integer, Double> filled = new HashMap<>();
        constants.forEach((value, slot) -> filled.put(slot, value));
        return new Formula(variables, steps, filled, slots, result);
    }

    private Value translate(Token token, Value[] operands) {
        String word = token.getValue();
        return switch (token.getType()) {
            case NUMBER_LITERAL -> number(token);
            case VARIABLE_OR_CONSTANT -> variable(token);
            case PREFIX_OPERATOR -> word.equals("-") ? emit(Operation.NEGATE, operands[0], operands[0]) : operands[0];
            case INFIX_OPERATOR ->
                word.equals("^")
                        ? power(operands[0], operands[1])
                        : emit(Objects.requireNonNull(INFIX.get(word)), operands[0], operands[1]);
            default -> call(token, operands);
        };
    }

    private Value number(Token token) {
        String word = token.getValue();
        if (!word.matches("([0-9]++\\.?[0-9]*+|\\.[0-9]++)([eE][+-]?[0-9]++)?")
                || Double.isInfinite(Double.parseDouble(word))) {
            throw syntax.fault(token.getStartPosition(), "this is not a finite decimal number");
        }
        return Value.of(Double.parseDouble(word));
    }

    private Value variable(Token token) {
        String name = token.getValue();
        if (name.equals("pi")) {
            return Value.of(Math.PI);
        }
        OptionalInt input = variables.input(name);
        if (input.isPresent()) {
            return Value.kept(input.getAsInt());
        }
        int vector = variables.vectors().indexOf(name.substring(name.indexOf('_') + 1));
        if (vector >= 0 && (name.startsWith("sum_") || name.startsWith("sumsq_"))) {
            return sums.computeIfAbsent(
                    name, unused -> sum(vector, name.startsWith("sum_") ? Operation.ADD : Operation.ADD_SQUARE));
        }
        throw syntax.fault(
                token.getStartPosition(),
                FormulaSyntax.FUNCTIONS.containsKey(name)
                        ? name + " needs its argument in brackets"
                        : "unknown variable '" + name + "'; known: " + variables.describe());
    }

    private Value sum(int vector, Operation accumulate) {
        int zero = slot(Value.of(0));
        int total = slots++;
        for (int j = 0; j < variables.dimension(); j++) {
            steps.add(new Formula.Step(accumulate, j == 0 ? zero : total, vector * variables.dimension() + j, total));
        }
        return Value.kept(total);
    }

    private Value call(Token token, Value[] arguments) {
        Operation function = FormulaSyntax.FUNCTIONS.get(token.getValue());
        if (function == null) {
            throw syntax.fault(token.getStartPosition(), "the names of functions are in lower case");
        }
        boolean several = function == Operation.MIN || function == Operation.MAX;
        if (several == (arguments.length == 1)) {
            throw syntax.fault(
                    token.getStartPosition(),
                    token.getValue() + " takes " + (several ? "two or more arguments" : "one argument") + ", not "
                            + arguments.length);
        }
        return several
                ? Arrays.stream(arguments)
                        .reduce((left, right) -> emit(function, left, right))
                        .orElseThrow()
                : emit(function, arguments[0], arguments[0]);
    }

    private Value power(Value base, Value exponent) {
        int whole = (int) exponent.constant();
        if (base.isConstant() || whole != exponent.constant() || whole < 2 || whole > LARGEST_PRODUCT) {
            return emit(Operation.POWER, base, exponent);
        }
        Value factor = Value.kept(base.slot());
        Value product = factor;
        for (int k = 2; k < whole; k++) {
            product = emit(Operation.MULTIPLY, product, factor);
        }
        return emit(Operation.MULTIPLY, product, base);
    }

    private Value emit(Operation operation, Value left, Value right) {
        if (left.isConstant() && right.isConstant()) {
            double[] folded = {left.constant()};
            operation.apply(folded, new double[] {right.constant()}, folded, 1);
            return Value.of(folded[0]);
        }
        int a = slot(left);
        int b = slot(right);
        Stream.of(left, right)
                .filter(Value::temporary)
                .map(Value::slot)
                .distinct()
                .forEach(free::push);
        int target = free.isEmpty() ? slots++ : free.pop();
        steps.add(new Formula.Step(operation, a, b, target));
        return new Value(target, true, Double.NaN);
    }

    private int slot(Value value) {
        return value.isConstant() ? constants.computeIfAbsent(value.constant(), unused -> slots++) : value.slot();
    }
}
