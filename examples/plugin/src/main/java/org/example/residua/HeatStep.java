package org.example.residua;

import dev.residua.api.Factory;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Option;
import dev.residua.api.Transposable;
import java.util.List;

/** The matrix of an implicit step of the heat equation on a line: I + diffusion tridiag(-1, 2, -1), never stored. */
record HeatStep(int size, double diffusion) implements Transposable {
    private static final Option<Integer> SIZE = Option.integer("size", 1, Integer.MAX_VALUE, "The number of points.");
    private static final Option<Double> DIFFUSION = Option.real(
                    "diffusion", 0, 1e12, "The time step over the squared spacing.")
            .withDefault(1);

    static final Factory<Operator> FACTORY = new Factory<>(
            Operator.SLOT,
            "heat-step",
            "An implicit step of the heat equation on a line.",
            List.of(SIZE, DIFFUSION),
            options -> new HeatStep(options.get(SIZE), options.get(DIFFUSION)));

    @Override
    public int rows() {
        return size;
    }

    @Override
    public int cols() {
        return size;
    }

    @Override
    public void apply(Matrix x, Matrix y) {
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < x.cols(); j++) {
                double neighbours = (i > 0 ? x.get(i - 1, j) : 0) + (i + 1 < size ? x.get(i + 1, j) : 0);
                y.set(i, j, (1 + 2 * diffusion) * x.get(i, j) - diffusion * neighbours);
            }
        }
    }

    @Override
    public void applyTransposed(Matrix y, Matrix x) {
        apply(y, x);
    }
}
