package dev.residua.kernels;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.RowBlock;
import dev.residua.api.SparseMatrix;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SampledTransformTest {
    private static final Key SIGNS = Key.of(1);

    private static double entry(boolean cosine, long k, long i, long order) {
        if (!cosine) {
            return Long.bitCount(k & i) % 2 == 0 ? 1 : -1;
        }
        long reversed = 0;
        for (long bit = 1; bit < order; bit *= 2) {
            reversed = 2 * reversed + i / bit % 2;
        }
        // The textbook DCT-II, whose even columns come first and whose odd ones follow backwards.
        long column = 2 * reversed < order ? 2 * reversed : 2 * (order - 1 - reversed) + 1;
        return (k == 0 ? 1 : Math.sqrt(2)) * Math.cos(Math.PI * (k * (2 * column + 1) % (4 * order)) / (2.0 * order));
    }

    @ParameterizedTest
    @CsvSource({
        "1, 1, 0, 1, 0",
        "2, 3, 1, 2, 0",
        "3, 0, 2, 4, 0",
        "37, 5, 1, 64, 0",
        "700, 63, 3, 20, 0",
        "1100, 130, 0, 600, 0",
        "9000, 9, 1, 12, 0",
        "300, 8, 1, 30, 1000000123"
    })
    void matchesTheDefinitionHoweverTheRowsAreCut(int rows, int cols, int targets, int size, long firstRow) {
        long order = SampledTransform.order(firstRow + rows);
        long[] picks = new long[size];
        Arrays.setAll(picks, k -> size == order || k == 0 ? k : Key.of(2).below(k, order));
        Matrix all = RandomFills.gaussian(Key.of(3), rows, cols + targets);
        Matrix a = all.columnRange(0, cols);
        Matrix b = all.columnRange(cols, all.cols());
        for (boolean cosine : new boolean[] {false, true}) {
            Matrix s = Matrix.zeros(size, rows);
            for (int k = 0; k < size; k++) {
                for (int i = 0; i < rows; i++) {
                    double sign = SIGNS.sign(firstRow + i);
                    s.set(k, i, sign * entry(cosine, picks[k], firstRow + i, order) / Math.sqrt(size));
                }
            }
            Matrix expected = Products.times(s, all);
            SampledTransform transform =
                    cosine ? SampledTransform.cosine(SIGNS, picks, order) : SampledTransform.hadamard(SIGNS, picks);
            for (int height : new int[] {rows, 77, 3}) {
                RowBlock block = new RowBlock(firstRow, height == 77 ? SparseMatrix.of(a) : a, b);
                Matrix sum = Matrix.zeros(size, all.cols());
                for (int top = 0; top < rows; top += height) {
                    transform.add(block.rowRange(top, Math.min(rows, top + height)), sum);
                }
                double bound = (rows + 16) * Math.ulp(1.0) * Elementwise.norm(all);
                assertEquals(0, Elementwise.norm(Elementwise.plus(sum, -1, expected)), bound);
            }
        }
    }
}
