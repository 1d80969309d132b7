package dev.residua.trace;

import dev.residua.problems.MatrixFunction;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/**
 * The Gauss quadrature rule of a Lanczos tridiagonal T: its eigenvalues, and the first entries of its eigenvectors
 * (Golub and Welsch, 1969). The eigenvectors are never formed, so order q costs O(q^2) and not O(q^3).
 */
final class GaussRule {
    private final double[] nodes;
    private final double[] firsts;
    private final boolean recording;

    /** Row, cosine and sine of each rotation. */
    private double[] rotations = new double[0];

    private int recorded;

    /**
     * Diagonalises the leading part of T by implicit QR steps.
     *
     * @param recording whether {@link #firstColumn} will be called
     */
    GaussRule(double[] diagonal, double[] beside, int order, boolean recording) {
        this.recording = recording;
        double size = Double.MIN_NORMAL;
        for (int i = 0; i < order; i++) {
            size = Math.max(size, Math.max(Math.abs(diagonal[i]), i > 0 ? beside[i - 1] : 0));
        }
        double unit = size;
        nodes = Arrays.stream(diagonal, 0, order).map(value -> value / unit).toArray();
        double[] off =
                Arrays.stream(beside, 0, order).map(value -> value / unit).toArray();
        firsts = new double[order];
        firsts[0] = 1;
        int last = order - 1;
        for (int sweeps = 0; last > 0; sweeps++) {
            if (sweeps > 100L * order) {
                throw new ArithmeticException("the quadrature's eigenvalue iteration did not converge");
            }
            int top = last;
            while (top > 0 && Math.abs(off[top - 1]) > Math.ulp(0.25)) {
                top--;
            }
            if (top == last) {
                last--;
            } else {
                chase(off, top, last);
            }
        }
        Arrays.setAll(nodes, i -> nodes[i] * unit);
    }

    /** One step with Wilkinson's shift: a bulge is made at the top and chased off the bottom. */
    private void chase(double[] off, int top, int last) {
        double gap = (nodes[last - 1] - nodes[last]) / 2;
        double corner = off[last - 1] * off[last - 1];
        double lead = nodes[top] - nodes[last] + corner / (gap + Math.copySign(Math.sqrt(gap * gap + corner), gap));
        double bulge = off[top];
        for (int k = top; k < last; k++) {
            double length = Math.sqrt(lead * lead + bulge * bulge);
            double cosine = length == 0 ? 1 : lead / length;
            double sine = length == 0 ? 0 : bulge / length;
            if (k > top) {
                off[k - 1] = length;
            }
            double mixed = sine * (nodes[k + 1] - nodes[k]) + 2 * cosine * off[k];
            nodes[k] += sine * mixed;
            nodes[k + 1] -= sine * mixed;
            off[k] = cosine * mixed - off[k];
            lead = off[k];
            if (k + 1 < last) {
                bulge = sine * off[k + 1];
                off[k + 1] *= cosine;
            }
            rotate(firsts, k, cosine, sine);
            if (recording) {
                record(k, cosine, sine);
            }
        }
    }

    private void record(int row, double cosine, double sine) {
        if (recorded == rotations.length) {
            rotations = Arrays.copyOf(rotations, 2 * recorded + 48);
        }
        rotations[recorded++] = row;
        rotations[recorded++] = cosine;
        rotations[recorded++] = sine;
    }

    private static void rotate(double[] x, int k, double cosine, double sine) {
        double upper = x[k];
        x[k] = cosine * upper + sine * x[k + 1];
        x[k + 1] = cosine * x[k + 1] - sine * upper;
    }

    /** The rule's mean of g(f(x)). */
    double mean(MatrixFunction function, DoubleUnaryOperator g) {
        double[] values = Eigenvalues.map(function, nodes);
        double sum = 0;
        for (int i = 0; i < values.length; i++) {
            sum += firsts[i] * firsts[i] * g.applyAsDouble(values[i]);
        }
        return sum;
    }

    /** The first column of f(T). */
    double[] firstColumn(MatrixFunction function) {
        double[] column = Eigenvalues.map(function, nodes);
        Arrays.setAll(column, i -> column[i] * firsts[i]);
        for (int at = recorded - 3; at >= 0; at -= 3) {
            rotate(column, (int) rotations[at], rotations[at + 1], -rotations[at + 2]);
        }
        return column;
    }
}
