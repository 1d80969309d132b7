package dev.residua.kernels;

import dev.residua.api.Matrix;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Transposable;
import java.util.Optional;

/** Stored matrices as operators. */
public final class Operators {
    private Operators() {}

    /** Wraps a dense or sparse matrix without a copy. */
    public static Transposable of(StoredMatrix matrix) {
        return new Stored(matrix);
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
        public Optional<StoredMatrix> entries() {
            return Optional.of(matrix);
        }
    }
}
