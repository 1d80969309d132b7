package org.example.residua;

import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Arithmetic on blocks of vectors, written for clarity. */
final class Blocks {
    private Blocks() {}

    static void requireSquare(Operator a) {
        if (a.rows() != a.cols()) {
            throw new InputException("A must be square, but is " + a.rows() + " x " + a.cols());
        }
    }

    /** alpha X + beta Y. */
    static Matrix combine(double alpha, Matrix x, double beta, Matrix y) {
        double[] sum = x.toArray();
        double[] other = y.toArray();
        Arrays.setAll(sum, k -> alpha * sum[k] + beta * other[k]);
        return Matrix.wrap(x.rows(), x.cols(), sum);
    }

    static double dot(Matrix x, Matrix y) {
        double[] left = x.toArray();
        double[] right = y.toArray();
        return IntStream.range(0, left.length)
                .mapToDouble(k -> left[k] * right[k])
                .sum();
    }

    static double norm(Matrix x) {
        return Math.sqrt(dot(x, x));
    }

    /** Independent columns of length sqrt(rows) in uniformly random directions. */
    static Matrix onSphere(int rows, int count, Key key) {
        Matrix block = Matrix.zeros(rows, count);
        for (int k = 0; k < count; k++) {
            Random random = new Random(key.bits(k));
            Matrix normal = Matrix.ofColumn(
                    DoubleStream.generate(random::nextGaussian).limit(rows).toArray());
            combine(Math.sqrt(rows) / norm(normal), normal, 0, normal).copyTo(block.columnRange(k, k + 1));
        }
        return block;
    }
}
