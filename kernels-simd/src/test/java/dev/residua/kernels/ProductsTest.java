package dev.residua.kernels;

import static dev.residua.kernels.Reference.assertClose;
import static dev.residua.kernels.Reference.awkward;
import static dev.residua.kernels.Reference.integers;
import static dev.residua.kernels.Reference.product;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.RowBlock;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ProductsTest {
    private final Random random = new Random(1);

    private void checkProducts(StoredMatrix a, int vectors) {
        Matrix x = integers(random, a.cols(), vectors);
        Matrix y = integers(random, a.rows(), vectors);
        Matrix expected = product(-2, a, x, y);
        Products.add(-2, a, x, y);
        assertClose(expected, y, 0);

        Matrix z = integers(random, a.cols(), vectors);
        expected = product(3, a.transposed(), y, z);
        Products.addTransposed(3, a, y, z);
        assertClose(expected, z, 0);

        Matrix residual = product(-1, a, x, y);
        assertClose(product(a.transposed(), residual), Products.residual(a, x, y), 0);
        assertClose(residual, y, 0);
    }

    @Test
    void denseProductsAreExactOnIntegersAtAwkwardSizes() {
        for (int trial = 0; trial < 120; trial++) {
            checkProducts(integers(random, awkward(random), awkward(random)), awkward(random));
        }
        checkProducts(integers(random, 3001, 40), 11);
        checkProducts(integers(random, 30, 2100), 420);
        checkProducts(integers(random, 9001, 70), 1);
        checkProducts(integers(random, 75, 2100), 21);
        checkProducts(integers(random, 7, 40_001), 2);
        checkProducts(integers(random, 3, 6), 9001);
        checkProducts(Matrix.ofRows(integers(random, 75, 600).toRows()), 17);
    }

    @Test
    void sparseProductsAreExactOnIntegers() {
        for (int trial = 0; trial < 80; trial++) {
            checkProducts(Reference.sparse(random, awkward(random), awkward(random), 0.1), 1 + trial % 19);
        }
        checkProducts(Reference.sparse(random, 9001, 100, 0.2), 1);
        checkProducts(Reference.sparse(random, 9001, 100, 0.001), 9);
    }

    @Test
    void productWithATransposeIsExactOnIntegers() {
        for (int trial = 0; trial < 40; trial++) {
            Matrix a = integers(random, awkward(random), awkward(random));
            Matrix b = integers(random, awkward(random), a.cols());
            Matrix c = integers(random, a.rows(), b.rows());
            Matrix expected = product(2, a, b.transposed(), c);
            Products.addTimesTranspose(2, a, b, c);
            assertClose(expected, c, 0);
        }
    }

    @Test
    void gramMatricesAreExactOnIntegers() {
        for (int trial = 0; trial < 60; trial++) {
            int rows = trial == 2 ? 70_000 : trial % 10 == 0 ? 1100 : awkward(random);
            int cols = trial == 2 ? 9 : trial == 1 ? 610 : awkward(random);
            Matrix dense = integers(random, rows, cols);
            for (StoredMatrix a : List.of(dense, Reference.sparse(random, rows, cols, trial % 2 == 0 ? 0.03 : 0.5))) {
                Matrix sum = Matrix.zeros(cols, cols);
                Gram.add(a, sum);
                Gram.mirror(sum);
                assertClose(Reference.gram(a), sum, 0);
            }
            double[] scales = random.ints(cols, 1, 3).asDoubleStream().toArray();
            Matrix sum = Matrix.zeros(cols, cols);
            Gram.addInFloat(dense, scales, sum);
            Gram.mirror(sum);
            Elementwise.scaleColumns(scales, dense);
            assertClose(Reference.gram(dense), sum, 0);
        }
    }

    @Test
    void twofoldResidualSurvivesCancellation() {
        for (int cols : Reference.AWKWARD) {
            Matrix a = Reference.gaussian(random, 20, cols + 1);
            Matrix x = Reference.gaussian(random, cols + 1, 1);
            // b is A x rounded, so the residual is nothing but rounding error.
            Matrix b = product(a, x);
            BigDecimal[] exact = new BigDecimal[cols + 1];
            Arrays.fill(exact, BigDecimal.ZERO);
            for (int i = 0; i < a.rows(); i++) {
                BigDecimal r = new BigDecimal(b.get(i, 0));
                for (int j = 0; j <= cols; j++) {
                    r = r.subtract(new BigDecimal(a.get(i, j)).multiply(new BigDecimal(x.get(j, 0))));
                }
                for (int j = 0; j <= cols; j++) {
                    exact[j] = exact[j].add(r.multiply(new BigDecimal(a.get(i, j))));
                }
            }
            for (StoredMatrix left : List.of(a.columnRange(0, cols), SparseMatrix.of(a.columnRange(0, cols)))) {
                Twofold sum = new Twofold(cols + 1);
                sum.addRows(left, a.columnRange(cols, cols + 1), b, x.toArray());
                for (int j = 0; j <= cols; j++) {
                    assertEquals(
                            exact[j].doubleValue(), sum.product(j), 20 * Math.pow((cols + 1) * Reference.EPSILON, 2));
                }
            }
        }
    }

    @Test
    void threadCountChangesNoBit() {
        Matrix tall = Reference.gaussian(random, 5000, 70);
        Matrix broad = Reference.gaussian(random, 700, 333);
        SparseMatrix sparse = Reference.sparse(random, 5000, 300, 0.05);
        Matrix vector = Reference.gaussian(random, 5000, 1);
        Supplier<List<Matrix>> work = () -> {
            Matrix gram = Matrix.zeros(333, 333);
            Gram.add(broad, gram);
            Matrix sketch = Matrix.zeros(701, 71);
            SparseSigns.add(Key.of(1), 8, new RowBlock(0, tall, vector), sketch);
            return List.of(
                    Products.transposeTimes(tall, tall),
                    Products.times(broad, tall.block(0, 0, 333, 20)),
                    Products.transposeTimes(broad, tall.block(0, 0, 700, 20)),
                    Products.times(broad, broad.transposed()),
                    Products.residual(tall, vector.rowRange(0, 70), vector.copy()),
                    Products.residual(sparse, vector.rowRange(0, 300), vector.copy()),
                    RowQr.of(tall, 70),
                    RowQr.of(broad, 333),
                    new PivotedQr(broad.transposed(), 0).upper(),
                    sketch,
                    gram);
        };
        List<Matrix> alone = Parallel.withThreads(1, work);
        for (int threads : new int[] {2, 5}) {
            List<Matrix> together = Parallel.withThreads(threads, work);
            for (int i = 0; i < alone.size(); i++) {
                assertArrayEquals(alone.get(i).toArray(), together.get(i).toArray(), "result " + i);
            }
        }
    }

    @Test
    void mismatchedShapesAreShown() {
        var refusal = assertThrows(
                IllegalArgumentException.class, () -> Products.times(Matrix.zeros(2, 3), Matrix.zeros(4, 5)));
        assertTrue(refusal.getMessage().contains("2 x 3 and 4 x 5"));
    }
}
