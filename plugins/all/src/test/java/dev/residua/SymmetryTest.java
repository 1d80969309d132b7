package dev.residua;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.problems.Symmetry;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SymmetryTest {
    private static final int ORDER = 60;

    /** The identity plus a skew part, for a ratio |A - A'| / |A| of twice its size to first order. */
    private static Matrix tilted(double skew, double scale) {
        Matrix a = Matrix.identity(ORDER);
        for (int i = 0; i < ORDER; i += 2) {
            a.set(i, i + 1, skew);
            a.set(i + 1, i, -skew);
        }
        Elementwise.scale(scale, a);
        return a;
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-200, 1, 1e200})
    void estimatesTheRelativeAsymmetryAtAnyScale(double scale) {
        Operator a = Operators.of(tilted(1e-6, scale));
        double meanSquare = IntStream.range(0, 800)
                .mapToDouble(seed -> Math.pow(Symmetry.defect(ORDER, a::times, Key.of(seed)) / 2e-6, 2))
                .average()
                .orElseThrow();
        // Six standard errors of a mean of squared normal numbers.
        assertEquals(1, meanSquare, 6 * Math.sqrt(2.0 / 800));
        assertEquals(0, Symmetry.defect(ORDER, Operators.of(tilted(0, scale))::times, Key.of(0)), 1e-14);
    }
}
