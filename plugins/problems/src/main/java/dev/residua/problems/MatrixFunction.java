package dev.residua.problems;

import dev.residua.api.InputException;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A function f of a square matrix. Whole powers from 0 up take any matrix; the others are applied to the eigenvalues of
 * a symmetric one.
 *
 * @param exponent of a power; 0 for the other forms
 */
public record MatrixFunction(Form form, double exponent) {
    public static final MatrixFunction IDENTITY = power(1);
    public static final MatrixFunction INVERSE = power(-1);
    public static final MatrixFunction LOG = new MatrixFunction(Form.LOG, 0);
    public static final MatrixFunction EXP = new MatrixFunction(Form.EXP, 0);

    /** What {@link #parse} takes. */
    public static final String NAMES = "identity, inverse, log, exp or power:P";

    private static final int LARGEST_EXPONENT = 1000;

    /** The families of functions. */
    public enum Form {
        POWER,
        LOG,
        EXP
    }

    public MatrixFunction {
        if (!(Math.abs(exponent) <= LARGEST_EXPONENT)) {
            throw new InputException("a power must lie between -1000 and 1000, not " + exponent);
        }
    }

    public static MatrixFunction power(double exponent) {
        return new MatrixFunction(Form.POWER, exponent + 0.0);
    }

    /** Reads one of {@link #NAMES}. */
    public static MatrixFunction parse(String name) {
        if (name.matches("power:[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?")) {
            return power(Double.parseDouble(name.substring("power:".length())));
        }
        return Stream.of(IDENTITY, INVERSE, LOG, EXP)
                .filter(function -> function.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> new InputException("the function must be " + NAMES + ", not '" + name + "'"));
    }

    /** Whether f(A) is a product of copies of A. */
    public boolean isPolynomial() {
        return form == Form.POWER && exponent >= 0 && exponent == Math.rint(exponent);
    }

    /** Whether f is infinite at 0. */
    public boolean isSingularAtZero() {
        return form == Form.LOG || exponent < 0;
    }

    public double at(double x) {
        return switch (form) {
            case POWER -> StrictMath.pow(x, exponent);
            case LOG -> StrictMath.log(x);
            case EXP -> StrictMath.exp(x);
        };
    }

    @Override
    public String toString() {
        if (form != Form.POWER) {
            return form.name().toLowerCase(Locale.ROOT);
        }
        if (Math.abs(exponent) == 1) {
            return exponent > 0 ? "identity" : "inverse";
        }
        return "power:" + Double.toString(exponent).replaceFirst("\\.0$", "");
    }
}
