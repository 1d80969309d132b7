package dev.residua.numerics;

import dev.residua.api.InputException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * An arithmetic formula that is evaluated over batches of points.
 *
 * <p>The language has numbers, {@code pi}, the given {@link Variables}, {@code + - * / ^}, brackets and a fixed list of
 * functions. The power binds tighter than a sign and groups from the right, so {@code -x1^2} is -(x1^2) and {@code
 * 2^3^2} is 512. A formula becomes a list of {@link Operation}s on arrays, so it cannot run code. Arithmetic is IEEE's:
 * a value outside a function's domain gives NaN or infinity. Formulas are immutable and thread-safe.
 */
public final class Formula {
    /** The most characters in a formula. */
    public static final int LONGEST = 20_000;

    /** The most brackets that may be open at once. */
    public static final int DEEPEST = 100;

    private final Variables variables;
    private final List<Step> steps;
    private final Map<Integer, Double> constants;
    private final int slots;
    private final int result;

    /** Operands and target are slots: first the inputs, then constants and intermediate values. */
    record Step(Operation operation, int left, int right, int target) {}

    Formula(Variables variables, List<Step> steps, Map<Integer, Double> constants, int slots, int result) {
        this.variables = variables;
        this.steps = List.copyOf(steps);
        this.constants = Map.copyOf(constants);
        this.slots = slots;
        this.result = result;
    }

    /**
     * Reads a formula.
     *
     * @throws InputException naming the fault and its position, counted from 1
     */
    public static Formula parse(String text, Variables variables) {
        return new FormulaCompiler(new FormulaSyntax(text), variables).compile();
    }

    /** Whether the value depends on any input from {@code from} up to {@code to}, in the order of {@link Variables}. */
    public boolean reads(int from, int to) {
        return IntStream.concat(
                        IntStream.of(result),
                        steps.stream().flatMapToInt(step -> IntStream.of(step.left(), step.right())))
                .anyMatch(slot -> slot >= from && slot < to);
    }

    /** Work space for one thread, for batches of up to {@code capacity} points. A few hundred stay in the cache. */
    public Evaluator evaluator(int capacity) {
        return new Evaluator(capacity);
    }

    /** Evaluates batches without allocating. Not thread-safe. */
    public final class Evaluator {
        private final double[][] arrays = new double[slots][];

        private Evaluator(int capacity) {
            Arrays.setAll(arrays, slot -> new double[slot < variables.inputs() ? 0 : capacity]);
            constants.forEach((slot, value) -> Arrays.fill(arrays[slot], value));
        }

        /**
         * Writes the value at each of the first {@code count} points. A value depends on its own point alone.
         *
         * @param inputs an array for each variable, in the order of {@link Variables}, with an entry for each point
         */
        public void evaluate(double[][] inputs, int count, double[] values) {
            System.arraycopy(inputs, 0, arrays, 0, variables.inputs());
            for (int k = 0; k < steps.size(); k++) {
                Step step = steps.get(k);
                step.operation().apply(arrays[step.left()], arrays[step.right()], arrays[step.target()], count);
            }
            System.arraycopy(arrays[result], 0, values, 0, count);
        }
    }
}
