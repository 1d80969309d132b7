package dev.residua.leastsquares;

import dev.residua.api.Matrix;
import dev.residua.api.Run;
import dev.residua.problems.Design;

/** The last stage of the template for least squares: finds the step from an iterate towards the answer. */
@FunctionalInterface
interface Corrector {
    /**
     * Approximately minimises |C step - r|, where r is the residual of x.
     *
     * @param gradient C'r
     * @param reductions for each target, by what factor the error should fall; at least 1 if it is small enough
     */
    Matrix step(Design design, Model model, Matrix x, Matrix gradient, double[] reductions, Run run);
}
