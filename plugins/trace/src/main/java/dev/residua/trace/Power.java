package dev.residua.trace;

import dev.residua.api.Matrix;
import dev.residua.kernels.Elementwise;
import dev.residua.problems.MatrixFunction;

/** A whole power of A. If A is symmetric, z'A^p z takes only half the products, rounded up. */
final class Power extends Applied {
    private final int exponent;
    private final boolean halved;

    Power(Metered a, MatrixFunction function) {
        super(a, function);
        exponent = (int) function.exponent();
        halved = exponent > 1 && a.isSymmetric();
    }

    @Override
    int formCost() {
        return halved ? (exponent + 1) / 2 : exponent;
    }

    @Override
    int imageCost() {
        return exponent;
    }

    @Override
    double[] blockForms(Matrix block) {
        if (!halved) {
            return Elementwise.columnDots(block, blockImages(block.copy()));
        }
        Matrix spare = Matrix.zeros(block.rows(), block.cols());
        Matrix half = raise(block, spare, exponent / 2);
        if (exponent % 2 == 0) {
            return Elementwise.columnSquares(half);
        }
        Matrix other = exponent / 2 % 2 == 0 ? spare : block;
        a.apply(half, other);
        return Elementwise.columnDots(half, other);
    }

    @Override
    Matrix blockImages(Matrix block) {
        return raise(block, Matrix.zeros(block.rows(), block.cols()), exponent);
    }

    /** Multiplies back and forth between two blocks, and returns the one that was written last. */
    private Matrix raise(Matrix block, Matrix spare, int times) {
        for (int i = 0; i < times; i++) {
            a.apply(i % 2 == 0 ? block : spare, i % 2 == 0 ? spare : block);
        }
        return times % 2 == 0 ? block : spare;
    }
}
