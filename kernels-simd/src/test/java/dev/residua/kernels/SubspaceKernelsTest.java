package dev.residua.kernels;

import static dev.residua.kernels.Reference.EPSILON;
import static dev.residua.kernels.Reference.assertClose;
import static dev.residua.kernels.Reference.gaussian;
import static dev.residua.kernels.Reference.gram;
import static dev.residua.kernels.Reference.product;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SubspaceKernelsTest {
    private final Random random = new Random(4);

    @Test
    void eigenpairsRebuildFullLowRankAndScaledMatrices() {
        for (int n : Reference.AWKWARD) {
            Matrix half = gaussian(random, n, n);
            Matrix tiny = gram(gaussian(random, 2, n));
            Elementwise.scale(1e-300, tiny);
            for (Matrix a : List.of(
                    Elementwise.plus(half, 1, half.transposed()), tiny, Matrix.zeros(n, n), Matrix.identity(n))) {
                SymmetricEigen eigen = SymmetricEigen.of(a);
                assertClose(Matrix.identity(n), gram(eigen.vectors()), 8 * n * EPSILON);
                Matrix scaled = eigen.vectors().copy();
                Elementwise.scaleColumns(eigen.values(), scaled);
                double norm = Math.max(eigen.values()[0], -eigen.values()[n - 1]);
                assertClose(product(a, eigen.vectors()), scaled, 8 * n * EPSILON * norm);
                assertTrue(IntStream.range(1, n).allMatch(i -> eigen.values()[i - 1] >= eigen.values()[i]));
            }
        }
    }

    @Test
    void anyBlockBecomesOrthonormalAndIsAccountedFor() {
        Matrix basis = gaussian(random, 90, 20);
        Orthonormal.make(basis, Key.of(0));
        Matrix graded = gaussian(random, 90, 12);
        Elementwise.scaleColumns(
                IntStream.range(0, 12).mapToDouble(j -> Math.pow(30, -j)).toArray(), graded);
        Matrix spike = Matrix.zeros(90, 12);
        spike.rowRange(0, 1).fill(3);
        for (Matrix original : List.of(
                gaussian(random, 90, 70),
                product(graded, gaussian(random, 12, 12)),
                product(basis, gaussian(random, 20, 12)),
                spike,
                Matrix.zeros(90, 12))) {
            Matrix block = original.copy();
            Orthonormal made = Orthonormal.extend(basis, block, Key.of(1));
            assertClose(Matrix.identity(block.cols()), gram(block), 1000 * EPSILON);
            assertClose(Matrix.zeros(20, block.cols()), product(basis.transposed(), block), 1000 * EPSILON);
            assertClose(original, product(1, block, made.weights(), product(basis, made.overlap())), 1000 * EPSILON);
        }
    }
}
