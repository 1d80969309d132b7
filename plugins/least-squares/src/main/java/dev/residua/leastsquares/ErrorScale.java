package dev.residua.leastsquares;

import dev.residua.api.Matrix;
import dev.residua.api.Refinement;
import dev.residua.api.Run;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.problems.Design;
import java.util.Arrays;
import java.util.OptionalDouble;

/**
 * The units of the backward error: the least change to C and d that makes x an exact answer, relative to C.
 *
 * <p>The change is measured with C's columns scaled to unit length and d weighted to match, so that no column is fitted
 * badly because it is small. It is then multiplied by max |c_j| / |C|_F, which makes it a bound on the usual normwise
 * backward error in the caller's units too. For columns of equal length the two are the same.
 */
final class ErrorScale {
    /** The default tolerance: two units in the last place. */
    private static final double ROUNDING_LEVEL = 2 * Factor.EPSILON;

    private final double[] columnNorms;
    private final double[] targetNorms;
    private final double relative;
    private final long columns;
    private final OptionalDouble tolerance;

    ErrorScale(Design design, Run run) {
        this(design.columnNorms(), design.relativeNorms(), design.targetNorms(), run);
    }

    ErrorScale(double[] columnNorms, double[] callerNorms, double[] targetNorms, Run run) {
        this.columnNorms = columnNorms;
        this.targetNorms = targetNorms;
        relative = Arrays.stream(callerNorms).max().orElseThrow() / Elementwise.norm(Matrix.ofColumn(callerNorms));
        columns = Arrays.stream(columnNorms).filter(norm -> norm > 0).count();
        tolerance = run.tolerance();
    }

    /** The size of each answer: a residual of length e is explained by a change of e over this. */
    double[] sizes(Matrix x) {
        return sizesOfScaled(Operators.diagonal(columnNorms).times(x));
    }

    /** The same for answers that are already multiplied by the column norms. */
    double[] sizesOfScaled(Matrix scaled) {
        double[] sizes = Elementwise.columnSquares(scaled);
        Arrays.setAll(sizes, j -> Math.sqrt(sizes[j] + targetNorms[j] * targetNorms[j] / columns));
        return sizes;
    }

    /** The backward error of an answer of the given size whose residual has this much that a change must explain. */
    double error(double unexplained, double size) {
        return unexplained == 0 ? 0 : relative * unexplained / size;
    }

    /** The inverse of {@link #error}. */
    double unexplained(double error, double size) {
        return error * size / relative;
    }

    /**
     * The stopping rule. By default it accepts rounding level but aims at one unit of the 2-norm, which can be far below
     * the Frobenius norm, and allows for singular values that were dropped as zero.
     *
     * @param norm the 2-norm of the scaled design
     * @param dropped the size, relative to that norm, up to which singular values were dropped
     */
    Refinement refinement(double norm, double dropped, int rounds) {
        if (tolerance.isPresent()) {
            return Refinement.to(tolerance.getAsDouble(), rounds);
        }
        double goal = Factor.EPSILON * Math.min(1, relative * norm);
        return new Refinement(ROUNDING_LEVEL + relative * norm * dropped, goal, rounds, 0.5, 2);
    }
}
