package dev.residua.linearsystems;

import dev.residua.api.InputException;
import dev.residua.api.Operator;
import dev.residua.api.Preconditioner;
import dev.residua.api.Run;
import dev.residua.api.Refinement;
import dev.residua.api.Stop;

/** An inner solver: turns a residual into a correction. Its own view of its accuracy is never reported. */
interface Krylov {
    /**
     * A correction, and why the inner loop ended.
     *
     * @param stop {@link Stop#CONVERGED} for any ordinary end of a round
     */
    record Correction(double[] step, int steps, Stop stop) {}

    String name();

    /**
     * Approximately solves A d = r from zero.
     *
     * @param r of length 1; may be overwritten
     * @param target the length of r - A d at which to stop
     */
    Correction solve(Preconditioned system, double[] r, double target, int limit);

    /** Whether the matrix must be symmetric and the preconditioner positive definite. */
    default boolean needsSymmetry() {
        return false;
    }

    /** Whether each step brings the iterate closer to the answer in the norm of a positive definite A. */
    default boolean reducesEnergy() {
        return false;
    }

    /** Refuses a preconditioner that the recurrence cannot use. */
    default void requireSuitable(Preconditioner preconditioner) {
        if (needsSymmetry() && !preconditioner.preservesSymmetry()) {
            throw new InputException(name() + " needs a symmetric positive definite preconditioner, such as jacobi or ic;"
                    + " use gmres or bicgstab with this one");
        }
    }

    /** Refuses a matrix that the recurrence cannot use, which may take a pass. */
    default void requireSuitable(Operator a, Run run) {
        if (needsSymmetry() && !Structure.isSymmetric(a, run)) {
            throw new InputException(name() + " needs a symmetric matrix, and A is not; use auto, gmres or bicgstab");
        }
    }

    /** The outer loop. By default a round aims at the tolerance itself, so one that gains little is the last. */
    default Refinement refinement(double tolerance, int limit) {
        return new Refinement(tolerance, tolerance, limit, 0.5, 1);
    }
}
