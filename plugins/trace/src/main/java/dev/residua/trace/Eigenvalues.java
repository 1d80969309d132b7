package dev.residua.trace;

import dev.residua.api.InputException;
import dev.residua.problems.MatrixFunction;
import dev.residua.problems.Spectrum;
import java.util.Arrays;

/** Applies a function to eigenvalues or Ritz values, and refuses those outside its domain. */
final class Eigenvalues {
    /** Below this share of the largest, a value is lost in the rounding of the products. */
    private static final double LOST = 4 * Math.ulp(1.0);

    private Eigenvalues() {}

    /** f of each value. Ritz values lie within the spectrum, so one outside the domain proves that an eigenvalue is. */
    static double[] map(MatrixFunction function, double[] values) {
        boolean entire = function.isPolynomial() || function.form() == MatrixFunction.Form.EXP;
        double[] mapped = Arrays.stream(entire ? values : positive(function, values))
                .map(function::at)
                .toArray();
        if (!Arrays.stream(mapped).allMatch(Double::isFinite)) {
            throw new InputException(function + " of A is too large for double precision; scale A");
        }
        return mapped;
    }

    private static double[] positive(MatrixFunction function, double[] values) {
        double largest = Arrays.stream(values).map(Math::abs).max().orElse(0);
        double least = Arrays.stream(values).min().orElse(0);
        if (function.isSingularAtZero() ? least <= LOST * largest : least < -Spectrum.ROUNDING * largest) {
            throw notDefinite(function);
        }
        return Arrays.stream(values).map(value -> Math.max(0, value)).toArray();
    }

    static InputException notDefinite(MatrixFunction function) {
        return new InputException(function + " needs a positive "
                + (function.isSingularAtZero()
                        ? "definite matrix, but A has an eigenvalue that is negative or, to rounding, zero"
                        : "semidefinite matrix, but A has a negative eigenvalue"));
    }

    static void requireSymmetry(Metered a, MatrixFunction function) {
        if (!a.isSymmetric()) {
            throw notSymmetric(function);
        }
    }

    static InputException notSymmetric(MatrixFunction function) {
        return new InputException(function + " needs a symmetric matrix, but A is not; whole powers take any matrix");
    }
}
