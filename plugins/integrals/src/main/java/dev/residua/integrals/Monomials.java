package dev.residua.integrals;

import java.util.Arrays;

/**
 * The monomials up to a total degree, in order of degree. Each but the first is an earlier one times a coordinate.
 *
 * @param ends how many have each degree or less
 */
record Monomials(int[] parents, int[] axes, int[] ends) {
    /** How many there are, as a double so that no size overflows. */
    static double count(int dimension, int degree) {
        double count = 1;
        for (int k = 1; k <= degree; k++) {
            count = count * (dimension + k) / k;
        }
        return count;
    }

    static Monomials of(int dimension, int degree) {
        int[] parents = new int[(int) count(dimension, degree)];
        int[] axes = new int[parents.length];
        int next = 1;
        for (int parent = 0; next < parents.length; parent++) {
            for (int axis = axes[parent]; axis < dimension; axis++) {
                parents[next] = parent;
                axes[next++] = axis;
            }
        }
        int[] ends = new int[degree + 1];
        Arrays.setAll(ends, k -> (int) count(dimension, k));
        return new Monomials(parents, axes, ends);
    }

    int size() {
        return parents.length;
    }

    /** Writes monomial t of point i to {@code terms[t][i]}. */
    void evaluate(double[][] points, int count, double[][] terms) {
        Arrays.fill(terms[0], 0, count, 1);
        for (int t = 1; t < parents.length; t++) {
            double[] parent = terms[parents[t]];
            double[] u = points[axes[t]];
            double[] term = terms[t];
            for (int i = 0; i < count; i++) {
                term[i] = parent[i] * u[i];
            }
        }
    }
}
