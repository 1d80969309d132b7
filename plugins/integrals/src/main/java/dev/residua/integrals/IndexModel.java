package dev.residua.integrals;

import dev.residua.problems.PointFunction;
import java.util.Arrays;

/**
 * g(s)^power, where the index s is a sum of one polynomial in each coordinate and the link g is a polynomial.
 *
 * @param axes for each coordinate x, the coefficients of the powers of 2x - 1
 * @param link the coefficients of the powers of s
 */
record IndexModel(double[][] axes, double[] link, int power) implements PointFunction {
    @Override
    public Evaluator evaluator(int capacity) {
        double[] index = new double[capacity];
        double[] u = new double[capacity];
        return (points, count, values) -> {
            Arrays.fill(index, 0, count, 0);
            for (int j = 0; j < axes.length; j++) {
                double[] x = points[j];
                for (int i = 0; i < count; i++) {
                    u[i] = 2 * x[i] - 1;
                }
                polynomial(axes[j], u, count, values);
                for (int i = 0; i < count; i++) {
                    index[i] += values[i];
                }
            }
            polynomial(link, index, count, values);
            Powers.raise(values, count, power);
        };
    }

    /** Horner's rule with the points innermost, which the compiler vectorises. */
    static void polynomial(double[] coefficients, double[] x, int count, double[] values) {
        Arrays.fill(values, 0, count, coefficients[coefficients.length - 1]);
        for (int k = coefficients.length - 2; k >= 0; k--) {
            double coefficient = coefficients[k];
            for (int i = 0; i < count; i++) {
                values[i] = values[i] * x[i] + coefficient;
            }
        }
    }

    /**
     * The exact integral. The terms of s are independent, so the series of E exp(ts) is the product of theirs, and each
     * of those takes a quadrature in one dimension.
     */
    double integral() {
        int order = (link.length - 1) * power;
        Legendre rule = Legendre.exactTo(order * (axes[0].length - 1));
        double[] series = {1};
        double[] values = new double[rule.nodes().length];
        for (double[] axis : axes) {
            polynomial(axis, rule.nodes(), values.length, values);
            double[] own = new double[order + 1];
            own[0] = 1;
            for (int i = 0; i < values.length; i++) {
                double term = rule.weights()[i];
                for (int k = 1; k <= order; k++) {
                    term *= values[i] / k;
                    own[k] += term;
                }
            }
            series = product(series, own, order);
        }
        double[] raised = {1};
        for (int k = 0; k < power; k++) {
            raised = product(raised, link, order);
        }
        double integral = 0;
        double factorial = 1;
        for (int k = 0; k <= order; k++) {
            integral += raised[k] * (series[k] * factorial);
            factorial *= k + 1;
        }
        return integral;
    }

    private static double[] product(double[] a, double[] b, int order) {
        double[] product = new double[order + 1];
        for (int i = 0; i < a.length; i++) {
            for (int j = 0; j < b.length && i + j <= order; j++) {
                product[i + j] += a[i] * b[j];
            }
        }
        return product;
    }
}
