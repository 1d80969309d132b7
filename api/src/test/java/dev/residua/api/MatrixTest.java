package dev.residua.api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class MatrixTest {
    @Test
    void wrappingAndViewsShareEntries() {
        double[][] rows = {{1, 2, 3}, {4, 5, 6}};
        Matrix view = Matrix.ofRows(rows).block(1, 1, 1, 2);
        view.set(0, 1, 9);
        assertEquals(9, rows[1][2]);
        assertArrayEquals(
                new double[] {1, 4, 2, 5, 3, 9},
                Matrix.ofRows(rows).transposed().toArray());
        assertThrows(IndexOutOfBoundsException.class, () -> view.get(0, 2));
    }

    @Test
    void raggedRowsAndImpossibleSizesAreRefused() {
        assertTrue(assertThrows(InputException.class, () -> Matrix.ofRows(new double[2], new double[3]))
                .getMessage()
                .contains("row 2 has 3"));
        assertTrue(assertThrows(InputException.class, () -> Matrix.zeros(Integer.MAX_VALUE, Integer.MAX_VALUE))
                .getMessage()
                .contains("GB of memory"));
    }

    @Test
    @Tag("slow")
    void rowsOnBothSidesOfAPanelBoundaryKeepTheirEntries() {
        Matrix large = Matrix.zeros(140_000, 1000);
        Matrix straddling = large.block(131_070, 998, 4, 2);
        assertFalse(large.isContiguous());
        Matrix.wrap(4, 2, new double[] {1, 2, 3, 4, 5, 6, 7, 8}).copyTo(straddling);
        assertEquals(4, large.get(131_071, 999));
        assertEquals(5, large.get(131_072, 998));
    }

    @Test
    void tripletsInAnyOrderSumToTheDenseMatrix() {
        Random random = new Random(1);
        for (int trial = 0; trial < 50; trial++) {
            int count = random.nextInt(60);
            int[] rows = random.ints(count, 0, 7).toArray();
            int[] cols = random.ints(count, 0, 5).toArray();
            double[] values = random.ints(count, 1, 9).asDoubleStream().toArray();
            Matrix dense = Matrix.zeros(7, 5);
            IntStream.range(0, count).forEach(k -> dense.add(rows[k], cols[k], values[k]));
            SparseMatrix sparse = SparseMatrix.ofTriplets(7, 5, rows, cols, values);
            assertArrayEquals(dense.toArray(), sparse.toDense().toArray());
            assertEquals(SparseMatrix.of(dense).storedEntries(), sparse.storedEntries());
            assertArrayEquals(
                    dense.rowRange(2, 6).transposed().toArray(),
                    sparse.rowRange(2, 6).transposed().toDense().toArray());
        }
    }

    @Test
    void unsortedCompressedRowsAreSortedInACopy() {
        int[] columns = {2, 0, 2};
        SparseMatrix sparse = SparseMatrix.wrap(1, 3, new int[] {0, 3}, columns, new double[] {1, 2, 3});
        assertArrayEquals(new double[] {2, 0, 4}, sparse.toDense().toArray());
        assertArrayEquals(new int[] {2, 0, 2}, columns);
        assertThrows(InputException.class, () -> SparseMatrix.wrap(1, 2, new int[] {0, 3}, columns, new double[3]));
    }
}
