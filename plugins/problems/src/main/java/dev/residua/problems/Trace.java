package dev.residua.problems;

import dev.residua.api.Estimate;
import dev.residua.api.InputException;
import dev.residua.api.Method;
import dev.residua.api.Operator;
import dev.residua.api.Slot;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.Operators;
import java.util.OptionalLong;

/**
 * The problem of finding tr f(A). The answer's interval is at 95% and includes any quadrature error; the result's error
 * is its half-width over the size of the estimate.
 *
 * @param products the most products of A itself with a vector. Without a tolerance in the settings they are all spent,
 *     unless the exact answer is cheaper. If empty, the solve runs to its tolerance, 1e-3 by default.
 */
public record Trace(Operator a, MatrixFunction function, OptionalLong products) {
    /** The methods of {@code trace}. */
    public static final Slot<Method<Trace, Estimate>> METHODS = new Slot<>("trace");

    public Trace {
        requireValid("trace", a, products);
    }

    public static Trace of(Operator a, MatrixFunction function) {
        return new Trace(a, function, OptionalLong.empty());
    }

    public static Trace of(StoredMatrix a, MatrixFunction function) {
        return of(Operators.of(a), function);
    }

    public Trace withProducts(long count) {
        return new Trace(a, function, OptionalLong.of(count));
    }

    static void requireValid(String job, Operator a, OptionalLong products) {
        if (a.rows() != a.cols() || a.rows() == 0) {
            throw new InputException(
                    job + " needs a square matrix with at least one row, but A is " + a.rows() + " x " + a.cols());
        }
        if (products.orElse(1) < 1) {
            throw new InputException("the number of products must be at least 1, not " + products.orElseThrow());
        }
    }
}
