package dev.residua.leastsquares;

import dev.residua.problems.Approximation;
import dev.residua.api.Matrix;
import dev.residua.api.Transposable;
import dev.residua.problems.Design;
import java.util.function.UnaryOperator;

/**
 * An {@link Approximation} whose factor is good enough to measure the error and decide the rank as well.
 *
 * @param start the approximate answer, in working units
 * @param distortion the expected 2-norm of P'C'C P - I, with P the factor's preconditioner; a guide, never relied on
 */
record Model(Factor factor, Matrix start, double distortion) {
    Approximation approximation() {
        return new Approximation(start, factor.preconditioner(), distortion);
    }

    /** y to P'C'C P y, factor by factor: forming any part of it would square the condition number's effect. */
    static UnaryOperator<Matrix> preconditionedGram(Design design, Transposable p) {
        return y -> p.transposeTimes(design.normalProduct(p.times(y)));
    }
}
