package dev.residua.linearsystems;

import dev.residua.api.Memory;
import dev.residua.api.Refinement;
import dev.residua.api.Stop;
import dev.residua.kernels.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * GMRES (Saad and Schultz, 1986), preconditioned on the right so that it minimises the residual itself. A round is one
 * cycle of at most {@code restart} products and as many vectors. Short cycles can stagnate.
 *
 * <p>Under an inverse that is not linear, the preconditioned vectors are kept too and the step is made of those (Saad's
 * flexible GMRES, 1993), for twice the memory.
 */
record Gmres(int restart) implements Krylov {
    static final int DEFAULT_RESTART = 100;
    private static final double SINGULAR = 1e-15;

    @Override
    public String name() {
        return "gmres";
    }

    @Override
    public Refinement refinement(double tolerance, int limit) {
        return new Refinement(tolerance, tolerance, limit, 0.999, 3);
    }

    @Override
    public Correction solve(Preconditioned system, double[] r, double target, int limit) {
        int most = Math.min(r.length, Math.min(restart, limit));
        List<double[]> basis = new ArrayList<>();
        basis.add(r);
        List<double[]> directions = system.linear() ? basis : new ArrayList<>();
        Hessenberg projected = new Hessenberg(most);
        double[] z = new double[r.length];
        Stop stop = Stop.CONVERGED;
        int steps = 0;
        while (steps < most && projected.residual() > target) {
            Memory.require((system.linear() ? 8.0 : 16.0) * r.length, "another vector of the GMRES basis, which a lower restart would spare,");
            double[] w = new double[r.length];
            double[] column = new double[steps + 2];
            system.inverse().map(basis.get(steps), z);
            if (!system.linear()) {
                directions.add(z.clone());
            }
            column[0] = system.multiply(z, w, r);
            for (int i = 0; i <= steps; i++) {
                column[i + 1] = Vectors.addAndDot(-column[i], basis.get(i), w, i < steps ? basis.get(i + 1) : z);
            }
            double length = Vectors.norm(w);
            column[++steps] = length;
            if (!projected.append(column)) {
                stop = Stop.BREAKDOWN;
                break;
            }
            Vectors.combine(0, r, 1 / length, w);
            basis.add(w);
        }
        double[] weights = projected.solve();
        double[] sum = new double[r.length];
        for (int i = 0; i < weights.length; i++) {
            Vectors.combine(weights[i], directions.get(i), 1, sum);
        }
        if (!system.linear()) {
            return new Correction(sum, steps, stop);
        }
        system.inverse().map(sum, z);
        return new Correction(z, steps, stop);
    }

    /** The small least-squares problem, kept triangular by rotations. */
    private static final class Hessenberg {
        private final List<double[]> columns = new ArrayList<>();
        private final double[] cos;
        private final double[] sin;
        private final double[] right;
        private double size;

        Hessenberg(int most) {
            cos = new double[most];
            sin = new double[most];
            right = new double[most + 1];
            right[0] = 1;
        }

        double residual() {
            return Math.abs(right[columns.size()]);
        }

        /** Takes a column unless it depends on the earlier ones. */
        boolean append(double[] column) {
            int k = columns.size();
            size = Math.max(size, Vectors.norm(column));
            for (int i = 0; i < k; i++) {
                double upper = cos[i] * column[i] + sin[i] * column[i + 1];
                column[i + 1] = cos[i] * column[i + 1] - sin[i] * column[i];
                column[i] = upper;
            }
            double pivot = Math.hypot(column[k], column[k + 1]);
            if (!(pivot > SINGULAR * size)) {
                return false;
            }
            cos[k] = column[k] / pivot;
            sin[k] = column[k + 1] / pivot;
            column[k] = pivot;
            right[k + 1] = -sin[k] * right[k];
            right[k] *= cos[k];
            columns.add(column);
            return true;
        }

        double[] solve() {
            double[] y = Arrays.copyOf(right, columns.size());
            for (int k = y.length - 1; k >= 0; k--) {
                double[] column = columns.get(k);
                y[k] /= column[k];
                for (int i = 0; i < k; i++) {
                    y[i] -= y[k] * column[i];
                }
            }
            return y;
        }
    }
}
