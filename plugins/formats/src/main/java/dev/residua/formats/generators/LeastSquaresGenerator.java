package dev.residua.formats.generators;

import java.util.Arrays;
import dev.residua.kernels.Elementwise;
import dev.residua.api.Factory;
import dev.residua.api.Generator;
import dev.residua.api.InputException;
import dev.residua.api.Key;
import java.util.List;
import java.util.Map;
import dev.residua.api.Matrix;
import dev.residua.api.Option;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.api.Table;

/**
 * A dense problem with a known answer: b = A x + r, with x of length 1 in the row space of A and r orthogonal to its
 * range. So x is the least-squares answer of least norm, up to the effect of rounding A and b.
 */
record LeastSquaresGenerator(DenseGenerator matrix, double residual, int targets) implements Generator {
    private static final Option<Double> RESIDUAL = Option.real(
                    "residual", 0, 1e100, "The least |b - A x|, where |A| = |x| = 1.")
            .withDefault(0.1);
    private static final Option<Integer> TARGETS = Shapes.size("targets", 1, "The columns of b.");
    static final Factory<Generator> FACTORY = new Factory<>(
            SLOT,
            "least-squares",
            "A dense a and b with a chosen spectrum and residual, and their answer x.",
            Decay.after(Shapes.ROWS, Shapes.COLS, RESIDUAL, TARGETS, DenseGenerator.COHERENCE),
            options -> new LeastSquaresGenerator(DenseGenerator.of(options), options.get(RESIDUAL), options.get(TARGETS)));

    LeastSquaresGenerator {
        if (residual > 0 && matrix.rows() == matrix.decay().rank()) {
            throw new InputException("a matrix whose rank equals its " + matrix.rows() + " rows fits every b; set residual to 0, or ask for more rows");
        }
    }

    @Override
    public List<String> tables() {
        return List.of("a", "b", "x");
    }

    @Override
    public Map<String, Table> generate(Key key) {
        DenseGenerator.Drawn drawn = matrix.draw(key);
        Matrix left = drawn.left();
        Matrix x = Products.times(drawn.right(), RandomFills.gaussian(key.child("answer"), left.cols(), targets));
        setLengths(1, x);
        Matrix b = Matrix.zeros(left.rows(), targets);
        if (residual > 0) {
            RandomFills.gaussian(key.child("residual"), 0, b);
            // The second projection removes what rounding left of the first.
            for (int pass = 0; pass < 2; pass++) {
                Products.add(-1, left, Products.transposeTimes(left, b), b);
            }
            setLengths(residual, b);
        }
        Products.add(1, drawn.a(), x, b);
        return Map.of("a", Table.of(drawn.a()), "b", Table.of(b), "x", Table.of(x));
    }

    private static void setLengths(double length, Matrix columns) {
        Elementwise.scaleColumns(Arrays.stream(Elementwise.columnNorms(columns)).map(norm -> length / norm).toArray(), columns);
    }
}
