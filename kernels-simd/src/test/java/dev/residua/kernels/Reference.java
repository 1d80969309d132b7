package dev.residua.kernels;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.residua.api.Matrix;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleSupplier;

/** Textbook loops and seeded matrices that owe nothing to the kernels. */
final class Reference {
    static final double EPSILON = Math.ulp(1.0);

    /** Lengths on both sides of every vector, tile, panel and block size. */
    static final int[] AWKWARD = {1, 2, 3, 4, 5, 7, 8, 9, 15, 17, 23, 24, 25, 31, 33, 47, 49, 65, 97, 129, 257, 300};

    private Reference() {}

    static int awkward(Random random) {
        return AWKWARD[random.nextInt(AWKWARD.length)];
    }

    /** Small integers, whose sums of products are exact in any order, stored flat, as a view or as rows. */
    static Matrix integers(Random random, int rows, int cols) {
        return filled(random, rows, cols, () -> random.nextInt(15) - 7);
    }

    static Matrix gaussian(Random random, int rows, int cols) {
        return filled(random, rows, cols, random::nextGaussian);
    }

    static SparseMatrix sparse(Random random, int rows, int cols, double share) {
        return SparseMatrix.of(
                        filled(random, rows + 2, cols, () -> random.nextDouble() < share ? random.nextInt(15) - 7 : 0))
                .rowRange(1, rows + 1);
    }

    private static Matrix filled(Random random, int rows, int cols, DoubleSupplier entries) {
        Matrix surround = Matrix.zeros(rows + 3, cols + 5);
        surround.fill(Double.NaN);
        Matrix matrix = switch (random.nextInt(3)) {
            case 0 -> Matrix.zeros(rows, cols);
            case 1 -> surround.block(2, 3, rows, cols);
            default -> Matrix.ofRows(new double[rows][cols]);
        };
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                matrix.set(i, j, entries.getAsDouble());
            }
        }
        return matrix;
    }

    /** C + alpha A B. */
    static Matrix product(double alpha, StoredMatrix a, StoredMatrix b, Matrix c) {
        double[][] left = a.toDense().toRows();
        double[][] right = b.toDense().toRows();
        double[][] sum = c.toRows();
        for (int i = 0; i < sum.length; i++) {
            for (int k = 0; k < right.length; k++) {
                for (int j = 0; j < right[k].length; j++) {
                    sum[i][j] += alpha * left[i][k] * right[k][j];
                }
            }
        }
        return Matrix.ofRows(sum);
    }

    static Matrix product(StoredMatrix a, StoredMatrix b) {
        return product(1, a, b, Matrix.zeros(a.rows(), b.cols()));
    }

    static Matrix gram(StoredMatrix a) {
        return product(a.transposed(), a);
    }

    static void assertClose(Matrix expected, Matrix actual, double tolerance) {
        assertEquals(expected.shape(), actual.shape());
        // Adding zero makes -0.0 and 0.0 alike.
        assertArrayEquals(
                Arrays.stream(expected.toArray()).map(entry -> entry + 0.0).toArray(),
                Arrays.stream(actual.toArray()).map(entry -> entry + 0.0).toArray(),
                tolerance,
                expected.shape());
    }
}
