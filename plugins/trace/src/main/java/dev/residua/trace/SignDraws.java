package dev.residua.trace;

import dev.residua.api.Draws;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Run;
import dev.residua.kernels.Products;
import java.util.Arrays;
import java.util.function.Function;

/**
 * Draws of a quadratic form in random signs.
 *
 * @param remainders from rows of signs, which it may overwrite, to a draw for each
 */
record SignDraws(Applied b, double exactPart, Function<Matrix, double[]> remainders) implements Draws {
    /** The skewness of a squared normal variable, which is what a form that one eigenvalue dominates comes to. */
    static final double SKEWNESS = Math.sqrt(8);

    /** Hutchinson's estimator (1989), which has no model. */
    static Draws hutchinson(Operator operator, Run run) {
        Applied b = Applied.of(operator, run);
        return new SignDraws(b, 0, b::forms);
    }

    /** Hutch++ (Meyer, Musco, Musco and Woodruff, 2021): the trace on a sketch of the range, and draws from the rest. */
    static Draws deflated(Operator operator, int rank, Run run) {
        Applied b = Applied.of(operator, run);
        Matrix basis = b.range(Math.min(rank, b.mostRank()), run.key());
        return new SignDraws(b, Arrays.stream(b.forms(basis)).sum(), signs -> {
            Products.add(-1, Products.timesTranspose(basis, signs).transposed(), basis, signs);
            return b.forms(signs);
        });
    }

    @Override
    public double[] draw(Key key, int count) {
        double[] draws = new double[count];
        Applied.inBlocks(
                count,
                b.batch(),
                (from, to) -> System.arraycopy(
                        remainders.apply(b.signs(key.child(from), to - from)), 0, draws, from, to - from));
        return draws;
    }

    @Override
    public double skewness() {
        return SKEWNESS;
    }
}
