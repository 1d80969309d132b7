package dev.residua.leastsquares;

import dev.residua.api.Approximator;
import dev.residua.problems.Design;
import java.util.Optional;

/** An approximate solver whose model can also measure the error. It gives none if it can tell that it would be unsound. */
interface ApproximateSolver extends Approximator<Design, Optional<Model>> {
    /** The name under which a result records it. */
    String name();
}
