package dev.residua.kernels;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.RowBlock;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RandomKernelsTest {
    @Test
    void vectorLoopsAgreeWithScalarOnes() {
        for (int length : Reference.AWKWARD) {
            double[] fast = new double[2 * length];
            double[] plain = new double[2 * length];
            Loops.BEST.gaussianPairs(Key.of(length), 3, fast, 0, fast, length, length);
            ScalarLoops.PLAIN.gaussianPairs(Key.of(length), 3, plain, 0, plain, length, length);
            assertArrayEquals(plain, fast, 1e-13);
            assertEquals(
                    ScalarLoops.PLAIN.dot(plain, 0, plain, length, length),
                    Loops.BEST.dot(plain, 0, plain, length, length),
                    4.0 * length * length * Reference.EPSILON);
            fast = plain.clone();
            Loops.BEST.signs(Key.of(1).bits(length), fast, 1, Math.min(64, length));
            ScalarLoops.PLAIN.signs(Key.of(1).bits(length), plain, 1, Math.min(64, length));
            assertArrayEquals(plain, fast);
        }
    }

    /** Each bound is five standard errors, so a correct generator fails one of them once in 400000 keys. */
    @Test
    void fillsHaveTheRightMoments() {
        double[] normal = RandomFills.gaussian(Key.of(0), 1000, 301).toArray();
        double unit = 5 / Math.sqrt(normal.length);
        assertEquals(0, moment(normal, 1), unit);
        assertEquals(1, moment(normal, 2), Math.sqrt(2) * unit);
        assertEquals(3, moment(normal, 4), Math.sqrt(96) * unit);
        Matrix signs = Matrix.zeros(1000, 301);
        RandomFills.signs(Key.of(0), 0, signs);
        assertEquals(0, moment(signs.toArray(), 1), unit);
        assertEquals(1, moment(signs.toArray(), 2));
    }

    private static double moment(double[] values, int power) {
        return Arrays.stream(values)
                .map(value -> Math.pow(value, power))
                .average()
                .orElseThrow();
    }

    @Test
    void rowsOfAFillCanBeRedrawn() {
        Matrix part = Matrix.zeros(5, 37);
        RandomFills.gaussian(Key.of(4), 10, part);
        assertArrayEquals(
                RandomFills.gaussian(Key.of(4), 20, 37).rowRange(10, 15).toArray(), part.toArray());
    }

    @Test
    void sparseSignsAreOneMatrixForAnyStorageAndAnyCutOfTheRows() {
        Random random = new Random(3);
        int rows = 300;
        Matrix s = Matrix.zeros(41, rows);
        SparseSigns.add(Key.of(2), 4, new RowBlock(0, Matrix.identity(rows), Matrix.zeros(rows, 0)), s);
        for (int j = 0; j < rows; j++) {
            assertEquals(
                    4,
                    Arrays.stream(s.column(j))
                            .filter(entry -> Math.abs(entry) == 0.5)
                            .count());
        }
        Matrix whole = Reference.integers(random, rows, 35);
        for (StoredMatrix a : List.of(whole.columnRange(0, 33), SparseMatrix.of(whole.columnRange(0, 33)))) {
            RowBlock block = new RowBlock(0, a, whole.columnRange(33, 35));
            Matrix sum = Matrix.zeros(41, 35);
            SparseSigns.add(Key.of(2), 4, block.rowRange(0, 77), sum);
            SparseSigns.add(Key.of(2), 4, block.rowRange(77, rows), sum);
            Reference.assertClose(Reference.product(s, whole), sum, 0);
        }
    }

    /** Sparse rows take the plain loop, and many dense ones are sorted by where they go. */
    @Test
    void countSketchIsTheSameForDenseAndSparseRows() {
        Matrix whole = Reference.integers(new Random(4), 1001, 45);
        Matrix dense = Matrix.zeros(37, 45);
        Matrix sparse = Matrix.zeros(37, 45);
        Matrix b = whole.columnRange(43, 45);
        SparseSigns.add(Key.of(2), 1, new RowBlock(5, whole.columnRange(0, 43), b), dense);
        SparseSigns.add(Key.of(2), 1, new RowBlock(5, SparseMatrix.of(whole.columnRange(0, 43)), b), sparse);
        Reference.assertClose(sparse, dense, 0);
    }
}
