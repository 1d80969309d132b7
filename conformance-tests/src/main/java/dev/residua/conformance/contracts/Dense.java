package dev.residua.conformance.contracts;

import dev.residua.api.Matrix;
import dev.residua.api.Transposable;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Plain loops over small dense matrices: the kit's own arithmetic. */
final class Dense {
    private Dense() {}

    /** An entry by row and column. */
    interface Entry {
        double at(int row, int col);
    }

    /** Asks for the entries row after row. */
    static Matrix of(int rows, int cols, Entry entry) {
        Matrix matrix = Matrix.zeros(rows, cols);
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                matrix.set(i, j, entry.at(i, j));
            }
        }
        return matrix;
    }

    /** Standard normal entries, from a generator that no plugin's key is related to. */
    static Matrix gaussian(int rows, int cols, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return of(rows, cols, (i, j) -> random.nextGaussian());
    }

    static Matrix scaled(double factor, Matrix a) {
        return of(a.rows(), a.cols(), (i, j) -> factor * a.get(i, j));
    }

    /** A + factor B. */
    static Matrix plus(Matrix a, double factor, Matrix b) {
        a.requireShapeOf(b);
        return of(a.rows(), a.cols(), (i, j) -> a.get(i, j) + factor * b.get(i, j));
    }

    static Matrix times(Matrix a, Matrix b) {
        double[][] left = a.toRows();
        double[][] right = columns(b);
        return of(a.rows(), b.cols(), (i, j) -> dot(left[i], right[j]));
    }

    /** A' B. */
    static Matrix transposeTimes(Matrix a, Matrix b) {
        double[][] left = columns(a);
        double[][] right = columns(b);
        return of(a.cols(), b.cols(), (i, j) -> dot(left[i], right[j]));
    }

    static double[][] columns(Matrix a) {
        return IntStream.range(0, a.cols()).mapToObj(a::column).toArray(double[][]::new);
    }

    static double dot(double[] x, double[] y) {
        double sum = 0;
        for (int k = 0; k < x.length; k++) {
            sum += x[k] * y[k];
        }
        return sum;
    }

    /** The Frobenius norm, safe from overflow and underflow. */
    static double norm(Matrix a) {
        double[] entries = a.toArray();
        double largest = Arrays.stream(entries).map(Math::abs).max().orElse(0);
        if (largest == 0) {
            return 0;
        }
        Arrays.setAll(entries, k -> entries[k] / largest);
        return largest * Math.sqrt(dot(entries, entries));
    }

    static double trace(Matrix a) {
        return IntStream.range(0, a.rows()).mapToDouble(i -> a.get(i, i)).sum();
    }

    static boolean isFinite(Matrix a) {
        return Arrays.stream(a.toArray()).allMatch(Double::isFinite);
    }

    /** Orthonormal columns that span the same nested spaces, by Gram-Schmidt done twice. */
    static Matrix orthonormal(Matrix a) {
        double[][] q = columns(a);
        for (int j = 0; j < q.length; j++) {
            double[] column = q[j];
            for (int step = 0; step < 2 * j; step++) {
                double[] earlier = q[step % j];
                double overlap = dot(earlier, column);
                Arrays.setAll(column, i -> column[i] - overlap * earlier[i]);
            }
            double length = Math.sqrt(dot(column, column));
            Arrays.setAll(column, i -> column[i] / length);
        }
        return of(a.rows(), a.cols(), (i, j) -> q[j][i]);
    }

    /** Whether a symmetric matrix has a Cholesky factor. */
    static boolean isPositiveDefinite(Matrix a) {
        double[][] factor = new double[a.rows()][a.rows()];
        for (int i = 0; i < a.rows(); i++) {
            for (int j = 0; j <= i; j++) {
                double rest = a.get(i, j) - dot(factor[i], factor[j]);
                factor[i][j] = j < i ? rest / factor[j][j] : Math.sqrt(rest);
            }
            if (!(factor[i][i] > 0)) {
                return false;
            }
        }
        return true;
    }

    /** The matrix as an operator that shows no entries. */
    static Transposable opaque(Matrix a) {
        Matrix transpose = a.transposed();
        return new Transposable() {
            @Override
            public int rows() {
                return a.rows();
            }

            @Override
            public int cols() {
                return a.cols();
            }

            @Override
            public void apply(Matrix x, Matrix y) {
                Dense.times(a, x).copyTo(y);
            }

            @Override
            public void applyTransposed(Matrix y, Matrix x) {
                Dense.times(transpose, y).copyTo(x);
            }
        };
    }
}
