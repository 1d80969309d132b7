package dev.residua.kernels;

import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Transposable;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Operators made from stored matrices and from each other. Nothing is copied. */
public final class Operators {
    /** How many columns of an operator are formed by one product. */
    private static final int BLOCK = 32;

    private Operators() {}

    public static Transposable of(StoredMatrix matrix) {
        return new Stored(matrix);
    }

    /** An operator whose products are given as functions that return new matrices. */
    public static Transposable of(
            int rows, int cols, UnaryOperator<Matrix> times, UnaryOperator<Matrix> transposeTimes) {
        return new Functional(rows, cols, times, transposeTimes);
    }

    public static Transposable diagonal(double[] entries) {
        UnaryOperator<Matrix> scale = x -> {
            Matrix y = Matrix.zeros(x.rows(), x.cols());
            Elementwise.scaleRows(entries, 0, x, y);
            return y;
        };
        return of(entries.length, entries.length, scale, scale);
    }

    public static Transposable transpose(Transposable a) {
        return of(a.cols(), a.rows(), a::transposeTimes, a::times);
    }

    /** A B, which keeps A's fused residual product. */
    public static Transposable product(Transposable a, Transposable b) {
        return new Product(a, b);
    }

    /** Overwrites {@code target} with the columns of A from {@code first} on, by products with unit vectors. */
    public static void copyColumns(Operator a, int first, Matrix target) {
        for (int left = 0; left < target.cols(); left += BLOCK) {
            int width = Math.min(BLOCK, target.cols() - left);
            Matrix units = Matrix.zeros(a.cols(), width);
            for (int j = 0; j < width; j++) {
                units.set(first + left + j, j, 1);
            }
            a.times(units).copyTo(target.columnRange(left, left + width));
        }
    }

    /** All entries of an operator, in min(rows, cols) products. */
    public static Matrix toDense(Transposable a) {
        if (a.rows() < a.cols()) {
            return toDense(transpose(a)).transposed();
        }
        Matrix dense = Matrix.zeros(a.rows(), a.cols());
        copyColumns(a, 0, dense);
        return dense;
    }

    private record Stored(StoredMatrix matrix) implements Transposable {
        @Override
        public int rows() {
            return matrix.rows();
        }

        @Override
        public int cols() {
            return matrix.cols();
        }

        @Override
        public void apply(Matrix x, Matrix y) {
            y.fill(0);
            Products.add(1, matrix, x, y);
        }

        @Override
        public void applyTransposed(Matrix y, Matrix x) {
            x.fill(0);
            Products.addTransposed(1, matrix, y, x);
        }

        @Override
        public Matrix residualProduct(Matrix x, Matrix r) {
            return Products.residual(matrix, x, r);
        }

        @Override
        public Optional<StoredMatrix> entries() {
            return Optional.of(matrix);
        }
    }

    private record Functional(int rows, int cols, UnaryOperator<Matrix> forward, UnaryOperator<Matrix> backward)
            implements Transposable {
        @Override
        public Matrix times(Matrix x) {
            return forward.apply(x);
        }

        @Override
        public Matrix transposeTimes(Matrix y) {
            return backward.apply(y);
        }

        @Override
        public void apply(Matrix x, Matrix y) {
            times(x).copyTo(y);
        }

        @Override
        public void applyTransposed(Matrix y, Matrix x) {
            transposeTimes(y).copyTo(x);
        }
    }

    private record Product(Transposable left, Transposable right) implements Transposable {
        @Override
        public int rows() {
            return left.rows();
        }

        @Override
        public int cols() {
            return right.cols();
        }

        @Override
        public void apply(Matrix x, Matrix y) {
            left.apply(right.times(x), y);
        }

        @Override
        public void applyTransposed(Matrix y, Matrix x) {
            right.applyTransposed(left.transposeTimes(y), x);
        }

        @Override
        public Matrix residualProduct(Matrix x, Matrix r) {
            return right.transposeTimes(left.residualProduct(right.times(x), r));
        }
    }
}
