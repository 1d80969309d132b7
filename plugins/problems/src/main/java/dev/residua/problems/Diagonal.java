package dev.residua.problems;

import dev.residua.api.Method;
import dev.residua.api.Operator;
import dev.residua.api.Slot;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.Operators;
import java.util.Arrays;
import java.util.OptionalLong;

/**
 * The problem of finding the diagonal of f(A).
 *
 * @param products as for {@link Trace}, but the default tolerance is 1e-2
 */
public record Diagonal(Operator a, MatrixFunction function, OptionalLong products) {
    /** The methods of {@code diagonal}. */
    public static final Slot<Method<Diagonal, Entries>> METHODS = new Slot<>("diagonal");

    /**
     * The answer.
     *
     * @param halfWidths of each entry's own 95% interval; 0 for an entry that was computed and not sampled
     */
    public record Entries(double[] values, double[] halfWidths) {
        /** The length of the half-widths over that of the values, which is the result's error. */
        public double relativeHalfWidth() {
            double width = Arrays.stream(halfWidths).reduce(0, Math::hypot);
            return width == 0 ? 0 : width / Arrays.stream(values).reduce(0, Math::hypot);
        }
    }

    public Diagonal {
        Trace.requireValid("diagonal", a, products);
    }

    public static Diagonal of(Operator a, MatrixFunction function) {
        return new Diagonal(a, function, OptionalLong.empty());
    }

    public static Diagonal of(StoredMatrix a, MatrixFunction function) {
        return of(Operators.of(a), function);
    }

    public Diagonal withProducts(long count) {
        return new Diagonal(a, function, OptionalLong.of(count));
    }
}
