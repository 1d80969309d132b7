package dev.residua.integrals;

import dev.residua.api.InputException;
import dev.residua.numerics.Formula;
import dev.residua.numerics.Variables;
import dev.residua.problems.Integral;
import java.util.OptionalLong;

/** Integrals of formulas. */
public final class Formulas {
    private Formulas() {}

    /**
     * The integral of a formula in {@code x1} to {@code xd}, {@code sum_x} and {@code sumsq_x}.
     *
     * @throws InputException naming the position of a fault in the formula
     */
    public static Integral integral(String text, int dimension) {
        // The dimension is checked first, since a sum has a step for each coordinate.
        Integral.requireDimension(dimension);
        Formula formula = Formula.parse(text, Variables.ofPoint(dimension));
        return new Integral(capacity -> formula.evaluator(capacity)::evaluate, dimension, 1, OptionalLong.empty());
    }
}
