package dev.residua.reducedrank;

import dev.residua.api.Matrix;
import dev.residua.api.Run;
import dev.residua.api.Transposable;
import dev.residua.numerics.Leading;
import dev.residua.problems.FitSpace;
import java.util.Locale;
import java.util.function.UnaryOperator;

/**
 * Finds the directions in the range of A that a fit should use.
 *
 * <p>With C = F'B, the Frobenius solution takes the leading eigenvectors of C C' (Izenman, 1975). An operator error below
 * beta needs those of C K C', with K from {@link Inverse} (Sou and Rantzer, 2012). Kacham and Woodruff (2021, arXiv
 * 2011.04564) show that a block Krylov space of depth about 1 / sqrt(epsilon) is enough, even with inexact products.
 */
record Directions(FitSpace space, Run run) {
    /** Each retry asks for this factor more accuracy. */
    private static final double TIGHTENING = 30;

    /** Of the Frobenius solution, with residuals below the tolerance times a singular value or {@code negligible}. */
    Matrix frobenius(double tolerance, double negligible, int round) {
        return leading(x -> x, tolerance / Math.pow(TIGHTENING, round), negligible, Leading.MOST_STEPS, round);
    }

    /** Aims half way to the error allowed. Each further round has twice the depth, and a sharpened lower bound. */
    Matrix weighted(Inverse inverse, int depth, int round) {
        double epsilon = Math.min(1, space.tolerance());
        double beta = (1 + epsilon / 2) * space.goal(round > 0);
        double accuracy = epsilon / Math.pow(TIGHTENING, round);
        int steps = (int) Math.min(Integer.MAX_VALUE, (long) depth << round);
        run.detail("inverse", inverse.name().toLowerCase(Locale.ROOT));
        run.detail("depth", steps);
        // If A explains nearly everything, K is the identity and the two norms agree.
        boolean uniform = space.unexplainedNorm() <= Math.sqrt(accuracy / 100) * beta;
        return leading(uniform ? x -> x : inverse.of(space, beta, accuracy), accuracy / 2, beta, steps, ~round);
    }

    private Matrix leading(UnaryOperator<Matrix> weight, double tolerance, double negligible, int steps, int draw) {
        Transposable c = space.explained();
        return new Leading(c.rows(), u -> c.times(weight.apply(c.transposeTimes(u))), space.economicalWidth())
                .vectors(
                        space.directions(),
                        tolerance,
                        negligible,
                        steps,
                        run.key().child(draw));
    }
}
