package dev.residua.blockjacobi;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Parallel;
import dev.residua.api.Preconditioner;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.RandomFills;
import dev.residua.problems.Partition;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockJacobiTest {
    private static Operator inverse(StoredMatrix a, String blocks, int size) {
        return Fixtures.CATALOG
                .resolve(Preconditioner.SLOT, "block-jacobi", Map.of("blocks", blocks, "size", Integer.toString(size)))
                .create()
                .approximate(Operators.of(a), Run.of(0));
    }

    private static String refusal(Matrix a, String blocks, int size) {
        return assertThrows(InputException.class, () -> inverse(a, blocks, size))
                .getMessage();
    }

    @ParameterizedTest
    @ValueSource(strings = {"uniform", "supervariable", "clustering", "segmentation", "cnn"})
    void invertsExactlyTheDetectedBlocks(String name) {
        for (int size : new int[] {1, 5, 32}) {
            Matrix a = RandomFills.gaussian(Key.of(size), 70, 70);
            Elementwise.add(20, Matrix.identity(70), a);
            int[] labels = Fixtures.detect(name, a, size).labels();
            Matrix kept = a.copy();
            for (int i = 0; i < 70; i++) {
                for (int j = 0; j < 70; j++) {
                    kept.set(i, j, labels[i] == labels[j] ? a.get(i, j) : 0);
                }
            }
            for (StoredMatrix given : List.of(a, SparseMatrix.of(a))) {
                assertArrayEquals(
                        Matrix.identity(70).toArray(),
                        inverse(given, name, size).times(kept).toArray(),
                        1e-13);
            }
        }
    }

    @Test
    void pivotsWithinABlock() {
        Matrix a = Matrix.ofRows(new double[] {0, 2}, new double[] {4, 0});
        assertArrayEquals(
                new double[] {2, 1},
                inverse(a, "clustering", 2).times(Matrix.ofColumn(2, 8)).toArray());
    }

    @Test
    void namesTheFirstSingularBlock() {
        Matrix a = Matrix.identity(8);
        a.block(2, 2, 2, 2).fill(3);
        a.set(7, 7, 0);
        assertTrue(refusal(a, "uniform", 2).contains("block 2 (rows 3 to 4) is singular"));
        assertTrue(refusal(a, "uniform", 1).contains("block 8 (row 8) is singular"));
        Matrix scattered = Matrix.ofRows(new double[] {1, 0, 1}, new double[] {0, 1, 0}, new double[] {1, 0, 1});
        assertTrue(refusal(scattered, "clustering", 2).contains("block 1 (rows 1, 3) is singular"));
    }

    @Test
    void refusesWhatItCannotTake() {
        assertTrue(refusal(Matrix.zeros(3, 2), "cnn", 2).contains("3 x 2"));
        assertTrue(refusal(Matrix.ofColumn(Double.NaN), "cnn", 2).contains("NaN"));
        assertTrue(refusal(Matrix.identity(2), "cnn", 257).contains("size"));
        Preconditioner greedy = new BlockJacobi((a, largest, run) -> Partition.ofLabels(0, 0, 0), 2);
        assertThrows(InputException.class, () -> greedy.approximate(Operators.of(Matrix.identity(3)), Run.of(0)));
        assertThrows(InputException.class, () -> greedy.approximate(Operators.diagonal(new double[3]), Run.of(0)));
    }

    /** An arrow: a full first row and column would make a careless detector quadratic. */
    @ParameterizedTest
    @ValueSource(strings = {"uniform", "supervariable", "clustering", "segmentation", "cnn"})
    void aLargeMatrixGivesTheSameBitsOnAnyThreads(String name) {
        int n = 30_000;
        int[] rows = IntStream.range(0, 3 * n).map(k -> k / n == 1 ? 0 : k % n).toArray();
        int[] cols = IntStream.range(0, 3 * n).map(k -> k / n == 2 ? 0 : k % n).toArray();
        double[] values = IntStream.range(0, 3 * n)
                .mapToDouble(k -> k < n ? 2 : 0.01 * Math.sin(k))
                .toArray();
        SparseMatrix a = SparseMatrix.ofTriplets(n, n, rows, cols, values);
        Matrix x = RandomFills.gaussian(Key.of(1), n, 1);
        Supplier<double[]> work = () -> inverse(a, name, 32).times(x).toArray();
        assertArrayEquals(Parallel.withThreads(1, work), Parallel.withThreads(3, work));
    }
}
