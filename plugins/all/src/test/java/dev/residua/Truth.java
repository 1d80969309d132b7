package dev.residua;

import dev.residua.api.Matrix;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.Lapack;
import java.util.Arrays;

/** Judges answers with LAPACK's SVD and exact arithmetic, and none of the solvers' code. */
final class Truth {
    private final Matrix a;
    private final Lapack.Svd svd;

    Truth(StoredMatrix a) {
        this(a.toDense(), Lapack.svd(a.toDense()));
    }

    /** For a matrix whose decomposition is known. The backward error needs no left vectors. */
    Truth(Matrix a, Lapack.Svd svd) {
        this.a = a;
        this.svd = svd;
    }

    /** The matrix that a problem with these options stands for: weighted rows, a column of ones, ridge rows. */
    static Matrix explicit(StoredMatrix a, double[] weights, boolean intercept, double ridge) {
        Matrix c = Matrix.zeros(a.rows() + (ridge > 0 ? a.cols() : 0), a.cols() + (intercept ? 1 : 0));
        for (int i = 0; i < c.rows(); i++) {
            for (int j = 0; j < c.cols(); j++) {
                if (i < a.rows()) {
                    c.set(i, j, Math.sqrt(weights[i]) * (j < a.cols() ? a.get(i, j) : 1));
                } else if (j == i - a.rows()) {
                    c.set(i, j, Math.sqrt(ridge));
                }
            }
        }
        return c;
    }

    /** The right-hand side that goes with {@link #explicit}. */
    double[] explicit(double[] b, double[] weights) {
        double[] d = new double[a.rows()];
        for (int i = 0; i < b.length; i++) {
            d[i] = Math.sqrt(weights[i]) * b[i];
        }
        return d;
    }

    double condition(int rank) {
        return svd.values().get(0, 0) / svd.values().get(rank - 1, 0);
    }

    /** The pseudo-inverse of the given rank, applied to b. */
    double[] solve(double[] b, int rank) {
        double[] x = new double[a.cols()];
        double[][] v = svd.vt().toRows();
        for (int k = 0; k < rank; k++) {
            Problems.addTo(x, Problems.dot(svd.u().column(k), b) / svd.values().get(k, 0), v[k]);
        }
        return x;
    }

    /** Karlson and Walden's estimate for a change to A alone, over the Frobenius norm, from error-free residuals. */
    double backwardError(double[] b, double[] x) {
        double[] r = new double[a.rows()];
        Arrays.setAll(r, i -> -accurateDot(a.rowRange(i, i + 1).toArray(), x, -b[i]));
        double[] g = new double[a.cols()];
        Arrays.setAll(g, j -> accurateDot(a.column(j), r, 0));
        double mu = Problems.norm(r) / Problems.norm(x);
        double[][] v = svd.vt().toRows();
        double[] parts = new double[v.length];
        Arrays.setAll(
                parts,
                k -> mu == 0
                        ? 0
                        : Problems.dot(v[k], g) / Math.hypot(svd.values().get(k, 0), mu));
        return Problems.norm(parts)
                / Problems.norm(x)
                / Problems.norm(svd.values().toArray());
    }

    static double accurateDot(double[] x, double[] y, double start) {
        double sum = start;
        double lost = 0;
        for (int i = 0; i < x.length; i++) {
            double product = x[i] * y[i];
            double next = sum + product;
            lost += Math.fma(x[i], y[i], -product)
                    + (Math.abs(sum) >= Math.abs(product) ? (sum - next) + product : (product - next) + sum);
            sum = next;
        }
        return sum + lost;
    }
}
