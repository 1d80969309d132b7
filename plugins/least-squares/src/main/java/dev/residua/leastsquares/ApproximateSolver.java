package dev.residua.leastsquares;

import dev.residua.api.Approximator;
import dev.residua.problems.Design;
import java.util.Optional;

/** The first stage of the template for least squares. It gives no model if it can tell that its own would be unsound. */
interface ApproximateSolver extends Approximator<Design, Optional<Model>> {
    /** The name under which a result records it. */
    String name();
}
