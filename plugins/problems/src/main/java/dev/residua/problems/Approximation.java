package dev.residua.problems;

import dev.residua.api.Approximator;
import dev.residua.api.Matrix;
import java.util.Optional;
import dev.residua.api.Slot;
import dev.residua.api.Transposable;

/**
 * What an approximate solver of least squares hands to a {@link Corrector}, for a {@link Design} min |C x - d|. A poor
 * one costs passes, or convergence; it never decides the error that is reported.
 *
 * @param start the approximate answer, in working units, with a column for each target
 * @param preconditioner a P with a row for each unknown, such that the columns of C P are nearly orthonormal and span
 *     the range of C
 * @param distortion the expected 2-norm of P'C'C P - I, which must be positive; 1 if nothing is known
 */
public record Approximation(Matrix start, Transposable preconditioner, double distortion) {
    /** The first stage of the template. A solver gives nothing if it can tell that its approximation would be unsound. */
    public static final Slot<Approximator<Design, Optional<Approximation>>> SOLVERS = new Slot<>("approximate-solver");
}
