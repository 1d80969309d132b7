package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Operator;
import dev.residua.api.Refinement;
import dev.residua.api.Run;
import dev.residua.api.Slot;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Vectors;
import java.util.Arrays;

/**
 * The problem A x = b for a square A. The answer has a column for each of b, and its error is the largest true
 * |b - A x| / |b| among them.
 */
public record LinearSystem(Operator a, Matrix b) {
    /** The methods of {@code solve}. */
    public static final Slot<Method<LinearSystem, Matrix>> METHODS = new Slot<>("solve");

    /** The error to reach when the caller names none. */
    public static final double DEFAULT_TOLERANCE = 1e-8;

    /**
     * b - A x, column by column.
     *
     * @param errors the length of each column over that of b; the length itself where b is zero
     */
    public record Residual(double[][] columns, double[] errors) implements Refinement.Residual {
        @Override
        public double error() {
            return Arrays.stream(errors).max().orElse(0);
        }
    }

    public LinearSystem {
        if (a.rows() != a.cols() || a.rows() == 0) {
            throw new InputException("solve needs a square matrix with at least one row, but A is " + a.rows() + " x "
                    + a.cols() + "; use lstsq for other shapes");
        }
        if (b.rows() != a.rows() || b.cols() == 0) {
            throw new InputException("A has " + a.rows() + " rows but b is " + b.shape());
        }
        a.entries().ifPresent(entries -> entries.requireFinite("A", 0));
        b.requireFinite("b", 0);
    }

    public static LinearSystem of(StoredMatrix a, double[] b) {
        return new LinearSystem(Operators.of(a), Matrix.ofColumn(b));
    }

    /** Recomputes the residual of an answer, in one pass. */
    public Residual residual(Matrix x, Run run) {
        run.countPass();
        Matrix difference = a.times(x);
        Elementwise.combine(1, b, -1, difference);
        return measure(difference);
    }

    /** The residual of the answer 0, which takes no pass. */
    public Residual residualOfZero() {
        return measure(b);
    }

    private Residual measure(Matrix difference) {
        double[][] columns = columns(difference);
        double[][] sides = columns(b);
        double[] errors = new double[b.cols()];
        for (int j = 0; j < columns.length; j++) {
            double size = Vectors.norm(sides[j]);
            errors[j] = Vectors.norm(columns[j]) / (size == 0 ? 1 : size);
        }
        return new Residual(columns, errors);
    }

    private static double[][] columns(Matrix matrix) {
        if (matrix.cols() == 1) {
            return new double[][] {matrix.toArray()};
        }
        double[][] columns = new double[matrix.cols()][matrix.rows()];
        matrix.transposeTo(Matrix.ofRows(columns));
        return columns;
    }
}
