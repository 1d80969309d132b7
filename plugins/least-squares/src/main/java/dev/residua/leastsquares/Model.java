package dev.residua.leastsquares;

import dev.residua.api.Matrix;
import dev.residua.api.Transposable;
import dev.residua.problems.Design;
import java.util.function.UnaryOperator;

/**
 * What an approximate solver hands to a corrector.
 *
 * @param start the approximate answer, in working units
 * @param distortion the expected 2-norm of P'C'C P - I, with P the factor's preconditioner; a guide, never relied on
 */
record Model(Factor factor, Matrix start, double distortion) {
    /** y to P'C'C P y, factor by factor: forming any part of it would square the condition number's effect. */
    static UnaryOperator<Matrix> preconditionedGram(Design design, Factor factor) {
        Transposable p = factor.preconditioner();
        return y -> p.transposeTimes(design.normalProduct(p.times(y)));
    }
}
