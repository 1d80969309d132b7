package dev.residua;

import dev.residua.api.Matrix;
import dev.residua.api.RowBlock;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Operators;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Seeded least-squares problems with a chosen spectrum, made by textbook loops. */
final class Problems {
    private Problems() {}

    /** A problem whose exact answer, before A and b were rounded, is x. */
    record Planted(Matrix a, double[] b, double[] x) {}

    static Matrix gaussian(Random random, int rows, int cols) {
        return Matrix.wrap(rows, cols, gaussian(random, rows * cols));
    }

    static double[] gaussian(Random random, int length) {
        return DoubleStream.generate(random::nextGaussian).limit(length).toArray();
    }

    /** Rows of mutually orthonormal vectors, by Gram and Schmidt's method, twice. */
    private static double[][] orthonormal(Random random, int count, int length) {
        double[][] q = gaussian(random, count, length).toRows();
        for (int i = 0; i < count; i++) {
            for (int k = 0; k < 2 * i; k++) {
                addTo(q[i], -dot(q[i], q[k % i]), q[k % i]);
            }
            addTo(q[i], 1 / norm(q[i]) - 1, q[i].clone());
        }
        return q;
    }

    /** Singular values spaced evenly in the logarithm from 1 down, |x| = 1, and a residual of the given norm if tall. */
    static Planted planted(long seed, int rows, int cols, double condition, double residual) {
        Random random = new Random(seed);
        int rank = Math.min(rows, cols);
        double[][] u = orthonormal(random, Math.min(rows, rank + 1), rows);
        double[][] v = orthonormal(random, rank, cols);
        double[][] a = new double[rows][cols];
        double[] x = new double[cols];
        for (int k = 0; k < rank; k++) {
            double value = Math.pow(condition, -k / Math.max(1.0, rank - 1));
            for (int i = 0; i < rows; i++) {
                addTo(a[i], value * u[k][i], v[k]);
            }
            addTo(x, (random.nextBoolean() ? 1 : -1) / Math.sqrt(rank), v[k]);
        }
        double[] b = Arrays.stream(a).mapToDouble(row -> dot(row, x)).toArray();
        if (rows > rank) {
            addTo(b, residual, u[rank]);
        }
        return new Planted(Matrix.ofRows(a).copy(), b, x);
    }

    static SparseMatrix sparse(Random random, int rows, int cols, int perRow) {
        int[] rowIndices =
                IntStream.range(0, rows * perRow).map(k -> k / perRow).toArray();
        int[] colIndices = random.ints((long) rows * perRow, 0, cols).toArray();
        return SparseMatrix.ofTriplets(rows, cols, rowIndices, colIndices, gaussian(random, rows * perRow));
    }

    static Matrix ofColumns(double[]... columns) {
        return Matrix.ofRows(columns).transposed();
    }

    /** The same map with its entries hidden. */
    static Transposable opaque(StoredMatrix a) {
        return Operators.of(a.rows(), a.cols(), Operators.of(a)::times, Operators.of(a)::transposeTimes);
    }

    /** The same rows in uneven blocks, summed in two parts that are then merged. */
    static RowSource split(StoredMatrix a, Matrix b) {
        RowSource whole = RowSource.of(a, b);
        return new RowSource() {
            @Override
            public long rows() {
                return whole.rows();
            }

            @Override
            public int cols() {
                return whole.cols();
            }

            @Override
            public int targets() {
                return whole.targets();
            }

            @Override
            public long storedEntries() {
                return whole.storedEntries();
            }

            @Override
            public <S> S sum(RowTask<S> task, Run run) {
                run.countPass();
                List<S> parts = List.of(task.start(), task.start());
                RowBlock all = new RowBlock(0, a, b);
                for (int top = 0, count = 0; top < a.rows(); top += 1 + top / 3, count++) {
                    task.add(all.rowRange(top, Math.min(a.rows(), top + 1 + top / 3)), parts.get(count % 2));
                }
                task.merge(parts.get(1), parts.get(0));
                return parts.get(0);
            }
        };
    }

    static double dot(double[] x, double[] y) {
        double sum = 0;
        for (int i = 0; i < x.length; i++) {
            sum += x[i] * y[i];
        }
        return sum;
    }

    static double norm(double[] x) {
        return Math.sqrt(dot(x, x));
    }

    static double distance(double[] x, double[] y) {
        double[] difference = x.clone();
        addTo(difference, -1, y);
        return norm(difference);
    }

    static void addTo(double[] y, double alpha, double[] x) {
        for (int i = 0; i < y.length; i++) {
            y[i] += alpha * x[i];
        }
    }
}
