package dev.residua.trace;

import dev.residua.api.Matrix;
import dev.residua.kernels.Elementwise;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * An independent Lanczos recurrence for each column of a block, all advanced by one product. Nothing is
 * reorthogonalised: lost orthogonality delays Gauss quadrature but does not spoil it.
 */
final class Lanczos {
    private final UnaryOperator<Matrix> product;
    private final double[] lengths;
    private final double[][] diagonals;
    private final double[][] besides;

    /** The step at which each column's space became invariant. */
    private final int[] ends;

    private Matrix previous;
    private Matrix current;
    private double unit;
    private int steps;

    /** Starts from a block, which is overwritten. */
    Lanczos(UnaryOperator<Matrix> product, Matrix block, int mostSteps) {
        this.product = product;
        lengths = Elementwise.columnNorms(block);
        Elementwise.scaleColumns(reciprocals(lengths), block);
        diagonals = new double[block.cols()][mostSteps];
        besides = new double[block.cols()][mostSteps];
        ends = Arrays.stream(lengths)
                .mapToInt(length -> length == 0 ? 0 : mostSteps)
                .toArray();
        current = block;
        previous = block;
    }

    private static double[] reciprocals(double[] values) {
        return Arrays.stream(values).map(value -> value == 0 ? 0 : 1 / value).toArray();
    }

    /** Takes a step, and returns the vectors that it multiplied, which stay as they are. */
    Matrix step() {
        Matrix next = product.apply(current);
        if (steps == 0) {
            double largest = Elementwise.largestMagnitude(next);
            unit = largest > 1e100 || (largest < 1e-100 && largest > Double.MIN_NORMAL) ? largest : 1;
        }
        if (unit != 1) {
            Elementwise.scale(1 / unit, next);
        }
        double[] ones = new double[lengths.length];
        Arrays.fill(ones, 1);
        double[] before = Arrays.stream(besides)
                .mapToDouble(beside -> steps == 0 ? 0 : -beside[steps - 1] / unit)
                .toArray();
        Elementwise.combineColumns(before, previous, ones, next);
        double[] along = Elementwise.columnDots(current, next);
        Elementwise.combineColumns(Arrays.stream(along).map(value -> -value).toArray(), current, ones, next);
        double[] left = Elementwise.columnNorms(next);
        for (int j = 0; j < left.length; j++) {
            if (left[j] <= 1e-14 * (Math.abs(along[j]) - before[j])) {
                left[j] = 0;
                ends[j] = Math.min(ends[j], steps + 1);
            }
            diagonals[j][steps] = along[j] * unit;
            besides[j][steps] = left[j] * unit;
        }
        Elementwise.scaleColumns(reciprocals(left), next);
        previous = current;
        current = next;
        steps++;
        return previous;
    }

    int steps() {
        return steps;
    }

    /** The length of a starting column. */
    double length(int column) {
        return lengths[column];
    }

    /** Whether a column's rule is exact after this many steps. */
    boolean isExact(int column, int order) {
        return ends[column] <= order && (ends[column] == 0 || besides[column][ends[column] - 1] == 0);
    }

    /** The rule of a nonzero column after this many steps. */
    GaussRule rule(int column, int order, boolean recording) {
        return new GaussRule(diagonals[column], besides[column], Math.min(order, ends[column]), recording);
    }

    /** The relative residual that conjugate gradients would have on the first column; NaN if T is not definite. */
    double residual() {
        double residual = 1;
        double pivot = 1;
        for (int i = 0; i < Math.min(steps, ends[0]); i++) {
            pivot = diagonals[0][i] - (i == 0 ? 0 : besides[0][i - 1] / pivot * besides[0][i - 1]);
            residual *= pivot > 0 ? besides[0][i] / pivot : Double.NaN;
        }
        return residual;
    }
}
