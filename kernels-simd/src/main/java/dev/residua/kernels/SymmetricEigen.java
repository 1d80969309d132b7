package dev.residua.kernels;

import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Parallel;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * All eigenpairs of a dense symmetric matrix, by Householder reduction and the implicit QL iteration (Golub and Van
 * Loan, section 8.3), in about 9 n^3 vectorised operations. Krylov methods need one at every step, and at their orders
 * of a few hundred netlib's scalar code would take longer than the products.
 *
 * @param values in descending order
 * @param vectors orthonormal columns
 */
public record SymmetricEigen(double[] values, Matrix vectors) {
    private static final Loops LOOPS = Loops.BEST;

    /** QL converges cubically, so this many sweeps for one value means that something is wrong. */
    private static final int MOST_SWEEPS = 100;

    /**
     * Decomposes the symmetric part of A, which is left as it was.
     *
     * @throws dev.residua.api.InputException if an entry is not finite
     */
    public static SymmetricEigen of(Matrix a) {
        a.requireFinite("a projection of the matrix", 0);
        int n = a.rows();
        Matrix work = a.transposed();
        Elementwise.combine(0.5, a, 0.5, work);
        double largest = 0;
        for (int i = 0; i < n; i++) {
            for (int j = i; j < n; j++) {
                largest = Math.max(largest, Math.abs(work.get(i, j)));
            }
        }
        double unit = largest == 0 ? 1 : Math.scalb(1.0, Math.max(-1022, Math.getExponent(largest)));
        Elementwise.scale(1 / unit, work);
        double[] diagonal = new double[n];
        double[] beside = new double[n];
        double[] taus = reduce(work, diagonal, beside);
        Rotations rotations = new Rotations(n);
        for (int i = 0; i < n; i++) {
            isolate(i, diagonal, beside, rotations);
        }
        int[] order = IntStream.range(0, n)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -diagonal[i]))
                .mapToInt(Integer::intValue)
                .toArray();
        Matrix rows = rotations.rows(order);
        reflectBack(work, taus, rows);
        return new SymmetricEigen(
                Arrays.stream(order).mapToDouble(i -> diagonal[i] * unit).toArray(), rows.transposed());
    }

    /** To tridiagonal form, in the upper triangle. Row k is left holding reflector k after the diagonal. */
    private static double[] reduce(Matrix a, double[] diagonal, double[] beside) {
        int n = a.rows();
        double[] taus = new double[n];
        double[] w = new double[n];
        for (int k = 0; k < n; k++) {
            double[] v = a.array(k);
            int at = a.offset(k);
            diagonal[k] = v[at + k];
            int first = k + 1;
            if (first == n) {
                break;
            }
            double alpha = v[at + first];
            double squares = LOOPS.dot(v, at + first + 1, v, at + first + 1, n - first - 1);
            beside[k] = alpha;
            if (squares < 1e-200) {
                continue;
            }
            beside[k] = -Math.copySign(Math.sqrt(alpha * alpha + squares), alpha);
            taus[k] = (beside[k] - alpha) / beside[k];
            LOOPS.combine(1 / (alpha - beside[k]), v, at + first, 0, v, at + first, n - first);
            v[at + first] = 1;
            Arrays.fill(w, 0);
            for (int i = first; i < n; i++) {
                w[i] += LOOPS.dot(a.array(i), a.offset(i) + i, v, at + i, n - i);
                LOOPS.axpy(v[at + i], a.array(i), a.offset(i) + i + 1, w, i + 1, n - i - 1);
            }
            double along = taus[k] * taus[k] / 2 * LOOPS.dot(w, first, v, at + first, n - first);
            LOOPS.combine(-along, v, at + first, taus[k], w, first, n - first);
            Parallel.forRanges(n - first, n - first, (from, to) -> {
                for (int i = first + from; i < first + to; i++) {
                    LOOPS.axpy(-v[at + i], w, i, a.array(i), a.offset(i) + i, n - i);
                    LOOPS.axpy(-w[i], v, at + i, a.array(i), a.offset(i) + i, n - i);
                }
            });
        }
        return taus;
    }

    /** Sweeps with Wilkinson's shift until nothing couples entry {@code top} to those after it. */
    private static void isolate(int top, double[] d, double[] e, Rotations rotations) {
        for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
            int end = top;
            // The largest entry is near 1, so dropping one this small is within rounding of the whole matrix.
            while (Math.abs(e[end]) > Math.ulp(0.5) * Math.max(1, Math.abs(d[end]))) {
                end++;
            }
            if (end == top) {
                return;
            }
            double ratio = (d[top + 1] - d[top]) / (2 * e[top]);
            double g = d[end] - d[top] + e[top] / (ratio + Math.copySign(Math.sqrt(ratio * ratio + 1), ratio));
            double s = 1;
            double c = 1;
            double p = 0;
            for (int i = end - 1; i >= top; i--) {
                double f = s * e[i];
                double b = c * e[i];
                double r = Math.sqrt(f * f + g * g);
                r = r < 1e-140 ? Math.hypot(f, g) : r;
                e[i + 1] = r;
                s = r == 0 ? 0 : f / r;
                c = r == 0 ? 1 : g / r;
                g = d[i + 1] - p;
                r = (d[i] - g) * s + 2 * c * b;
                p = s * r;
                d[i + 1] = g + p;
                g = c * r - b;
                rotations.add(i, c, s);
            }
            d[top] -= p;
            e[top] = g;
            e[end] = 0;
        }
        throw new ArithmeticException("the symmetric eigenvalue iteration did not converge");
    }

    private static void reflectBack(Matrix reflectors, double[] taus, Matrix rows) {
        int n = rows.cols();
        Parallel.forRanges(n, (long) n * n, (from, to) -> {
            for (int k = n - 3; k >= 0; k--) {
                double[] v = reflectors.array(k);
                int at = reflectors.offset(k) + k + 1;
                for (int i = from; i < to && taus[k] != 0; i++) {
                    double along = taus[k] * LOOPS.dot(v, at, rows.array(i), rows.offset(i) + k + 1, n - k - 1);
                    LOOPS.axpy(-along, v, at, rows.array(i), rows.offset(i) + k + 1, n - k - 1);
                }
            }
        });
    }

    /** A product of rotations of neighbouring rows. They are applied in batches, to strips of columns that fit the cache. */
    private static final class Rotations {
        private static final int STRIP = 64;

        private final int order;
        private final double[][] strips;
        private final int[] rows;
        private final double[] cosines;
        private final double[] sines;
        private int count;

        Rotations(int order) {
            this.order = order;
            Memory.require(24.0 * order * order, "the eigenvectors of a matrix of order " + order);
            strips = new double[(order + STRIP - 1) / STRIP][order * STRIP];
            for (int i = 0; i < order; i++) {
                strips[i / STRIP][i * STRIP + i % STRIP] = 1;
            }
            rows = new int[32 * order];
            cosines = new double[rows.length];
            sines = new double[rows.length];
        }

        void add(int row, double c, double s) {
            rows[count] = row;
            cosines[count] = c;
            sines[count] = s;
            if (++count == rows.length) {
                flush();
            }
        }

        private void flush() {
            Parallel.forEach(strips.length, strip -> {
                int width = Math.min(STRIP, Gram.roundUp(order - strip * STRIP, 8));
                for (int k = 0; k < count; k++) {
                    LOOPS.rotate(cosines[k], sines[k], strips[strip], rows[k] * STRIP, (rows[k] + 1) * STRIP, width);
                }
            });
            count = 0;
        }

        Matrix rows(int[] wanted) {
            flush();
            Matrix product = Matrix.zeros(order, order);
            for (int i = 0; i < order; i++) {
                for (int j = 0; j < order; j += STRIP) {
                    int length = Math.min(STRIP, order - j);
                    System.arraycopy(
                            strips[j / STRIP], wanted[i] * STRIP, product.array(i), product.offset(i) + j, length);
                }
            }
            return product;
        }
    }
}
