package dev.residua.conformance.contracts;

import dev.residua.api.Operator;
import dev.residua.api.Recipe;
import dev.residua.api.Slot;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import java.util.List;

/** An operator is a fixed linear map that respects views, and its transpose is its adjoint. */
public final class OperatorContract implements Contract<Operator> {
    /** The rounding of a sum of a million terms, at worst. */
    private static final double ROUNDING = 1e-10;

    @Override
    public Slot<Operator> slot() {
        return Operator.SLOT;
    }

    @Override
    public List<Check> checks(Recipe<Operator> subject) {
        return new OperatorChecks(subject::create, ROUNDING).checks();
    }
}
