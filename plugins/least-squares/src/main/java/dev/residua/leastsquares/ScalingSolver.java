package dev.residua.leastsquares;

import dev.residua.problems.Approximation;
import dev.residua.api.Approximator;
import dev.residua.problems.Design;
import dev.residua.api.Matrix;
import dev.residua.kernels.Operators;
import java.util.Optional;
import dev.residua.api.Run;

/**
 * The weakest approximate solver: it starts from zero and only scales the columns to unit length, at no cost. A
 * corrector's passes then grow with the condition number.
 */
record ScalingSolver() implements Approximator<Design, Optional<Approximation>> {
    @Override
    public Optional<Approximation> approximate(Design design, Run run) {
        return Optional.of(new Approximation(
                Matrix.zeros(design.unknowns(), design.targets()), Operators.diagonal(design.unitScales()), 1));
    }
}
