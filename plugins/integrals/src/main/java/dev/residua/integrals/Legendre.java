package dev.residua.integrals;

/** Legendre polynomials on [-1, 1], and Gauss quadrature for the mean over that interval. */
record Legendre(double[] nodes, double[] weights) {
    private static final int NEWTON_STEPS = 8;

    /** The rule that is exact up to a degree. Its weights sum to 1. */
    static Legendre exactTo(int degree) {
        int n = degree / 2 + 1;
        double[] nodes = new double[n];
        double[] weights = new double[n];
        double[] p = new double[n + 1];
        p[0] = 1;
        for (int k = 0; k < n; k++) {
            double u = Math.cos(Math.PI * (k + 0.75) / (n + 0.5));
            for (int step = 0; step < NEWTON_STEPS; step++) {
                values(u, 1, n, p, 1);
                double slope = n * (u * p[n] - p[n - 1]) / (u * u - 1);
                weights[k] = 1 / ((1 - u * u) * slope * slope);
                u -= p[n] / slope;
            }
            nodes[k] = u;
        }
        return new Legendre(nodes, weights);
    }

    /** Writes {@code factor} times the polynomials of degrees 1 to {@code degree} at u, from {@code at} on. */
    static void values(double u, double factor, int degree, double[] target, int at) {
        double before = factor;
        double current = factor * u;
        for (int k = 1; k <= degree; k++) {
            target[at + k - 1] = current;
            double next = ((2 * k + 1) * u * current - k * before) / (k + 1);
            before = current;
            current = next;
        }
    }

    /** The coefficients of 1, u, u^2, ... in a combination of the polynomials of degrees 1 to {@code degree}. */
    static double[] toPowers(double[] coefficients, int at, int degree) {
        double[] powers = new double[degree + 1];
        double[] before = new double[degree + 2];
        double[] current = new double[degree + 2];
        before[0] = 1;
        current[1] = 1;
        for (int k = 1; k <= degree; k++) {
            double[] next = new double[degree + 2];
            for (int p = 0; p <= k; p++) {
                powers[p] += coefficients[at + k - 1] * current[p];
                next[p + 1] += (2 * k + 1) * current[p] / (k + 1);
                next[p] -= k * before[p] / (k + 1);
            }
            before = current;
            current = next;
        }
        return powers;
    }
}
