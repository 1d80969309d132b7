package dev.residua.problems;

import dev.residua.api.Matrix;
import dev.residua.api.Run;
import dev.residua.api.Slot;

/**
 * The last stage of the template for least squares: finds the step from an iterate towards the answer. Implementations
 * are immutable and thread-safe, and write to none of their arguments.
 */
@FunctionalInterface
public interface Corrector {
    Slot<Corrector> SLOT = new Slot<>("corrector");

    /**
     * Approximately minimises |C step - r|, where r is the residual of x.
     *
     * @param gradient C'r
     * @param reductions for each target, by what factor the error should fall; at least 1 if it is small enough
     */
    Matrix step(Design design, Approximation model, Matrix x, Matrix gradient, double[] reductions, Run run);
}
