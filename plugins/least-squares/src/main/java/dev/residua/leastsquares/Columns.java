package dev.residua.leastsquares;

import dev.residua.api.Matrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.problems.Design;
import java.util.Arrays;
import java.util.stream.IntStream;

/** What correctors do to each target's column on its own. */
final class Columns {
    private Columns() {}

    static double[] reducedNorms(Matrix columns, double[] reductions) {
        double[] norms = Elementwise.columnNorms(columns);
        Arrays.setAll(norms, j -> norms[j] * reductions[j]);
        return norms;
    }

    /** Also true of NaN, which no further step would mend. */
    static boolean areWithin(Matrix columns, double[] targets) {
        double[] norms = Elementwise.columnNorms(columns);
        return IntStream.range(0, norms.length).noneMatch(j -> norms[j] > targets[j]);
    }

    /**
     * Moves {@code step} to the least residual along P P' times the gradient, and updates the gradient. One pass.
     *
     * @param gradient C'(r - C step)
     */
    static void descend(Design design, Transposable p, Matrix gradient, Matrix step) {
        Matrix y = p.transposeTimes(gradient);
        Matrix direction = p.times(y);
        Matrix product = design.normalProduct(direction);
        double[] curvatures = Elementwise.columnDots(y, p.transposeTimes(product));
        double[] lengths = Elementwise.columnSquares(y);
        Arrays.setAll(lengths, j -> curvatures[j] > 0 ? lengths[j] / curvatures[j] : 0);
        Elementwise.scaleColumns(lengths, direction);
        Elementwise.scaleColumns(lengths, product);
        Elementwise.add(1, direction, step);
        Elementwise.add(-1, product, gradient);
    }
}
