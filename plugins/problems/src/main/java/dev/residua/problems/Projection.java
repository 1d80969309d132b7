package dev.residua.problems;

import dev.residua.api.Sketch;

/**
 * How the regressions on A are solved. It changes their cost, not their answers.
 *
 * @param sketch draws the preconditioner of {@link Way#SKETCH}
 * @param factor the rows of that sketch, as a multiple of the columns of A
 */
public record Projection(Way way, Sketch sketch, double factor) {
    /** The approximate solver. */
    public enum Way {
        /** Whichever should be cheapest. */
        AUTO,
        /** Cholesky's factor of A'A where that is accurate, otherwise pivoted QR. */
        DIRECT,
        /** Conjugate gradients, preconditioned by QR of a sketch. */
        SKETCH,
        /** Conjugate gradients with scaled columns, which stores no factor. */
        ITERATIVE
    }
}
