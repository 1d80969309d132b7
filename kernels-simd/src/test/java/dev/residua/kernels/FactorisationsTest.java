package dev.residua.kernels;

import static dev.residua.kernels.Reference.EPSILON;
import static dev.residua.kernels.Reference.assertClose;
import static dev.residua.kernels.Reference.gaussian;
import static dev.residua.kernels.Reference.gram;
import static dev.residua.kernels.Reference.product;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.SparseMatrix;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Tolerances are a small multiple of n u times the size of the entries compared, the usual backward error bound. */
class FactorisationsTest {
    private final Random random = new Random(2);

    private static void assertUpper(Matrix r) {
        for (int i = 0; i < r.rows(); i++) {
            for (int j = 0; j < i; j++) {
                assertEquals(0, r.get(i, j));
            }
        }
    }

    @Test
    void qrKeepsTheGramMatrixAndTheProductsWithTargets() {
        for (int n : IntStream.concat(Arrays.stream(Reference.AWKWARD), IntStream.of(530))
                .toArray()) {
            for (int m : new int[] {Math.max(1, n / 2), n + 3, n < 100 ? 2500 : 600}) {
                Matrix a = gaussian(random, m, n + n % 3);
                Matrix triangle = RowQr.of(a, n);
                assertUpper(triangle);
                assertClose(gram(a).rowRange(0, n), gram(triangle).rowRange(0, n), 8.0 * (n + 8) * (m + 8) * EPSILON);
            }
        }
    }

    @Test
    void qrTakesZeroColumnsAndSparseRows() {
        SparseMatrix a = Reference.sparse(random, 700, 90, 0.002);
        assertClose(gram(a), gram(RowQr.of(a, 90)), 90 * 500 * EPSILON);
    }

    @Test
    void choleskyAndTriangularSolvesInvertTheirProducts() {
        for (int n : Reference.AWKWARD) {
            Matrix g = gram(gaussian(random, 3 * n + 5, n));
            double tolerance = 8.0 * n * (3 * n + 5) * EPSILON;
            Matrix r = Cholesky.factorInPlace(g.copy()).orElseThrow();
            assertUpper(r);
            assertClose(g, gram(r), tolerance);
            for (int vectors : new int[] {1, 3, 30}) {
                Matrix b = gaussian(random, n, vectors);
                Matrix x = b.copy();
                Triangular.solve(r, x);
                assertClose(b, product(r, x), tolerance);
                b.copyTo(x);
                Triangular.solveTransposed(r, x);
                assertClose(b, product(r.transposed(), x), tolerance);
            }
        }
    }

    @Test
    void choleskyRefusesAnIndefiniteMatrix() {
        Matrix g = Matrix.identity(200);
        g.set(150, 150, -1);
        assertTrue(Cholesky.factorInPlace(g).isEmpty());
    }

    @Test
    void pivotedQrRevealsTheRankAndRebuildsTheMatrix() {
        Matrix m = product(gaussian(random, 60, 17), gaussian(random, 17, 45));
        PivotedQr qr = new PivotedQr(m.transposed(), 1e-11);
        assertEquals(17, qr.steps());
        Matrix r = Matrix.zeros(60, 45);
        qr.upper().copyTo(r.rowRange(0, 17));
        Matrix rebuilt = qr.times(r);
        for (int j = 0; j < 45; j++) {
            assertArrayEquals(m.column(qr.order()[j]), rebuilt.column(j), 1e-11);
        }
        assertClose(r, qr.transposeTimes(rebuilt), 1e-11);
    }

    @Test
    void lapackDecomposesRowMajorMatrices() {
        for (int[] shape : new int[][] {{1, 1}, {7, 3}, {3, 7}, {40, 40}, {200, 30}}) {
            Matrix a = gaussian(random, shape[0], shape[1]);
            Lapack.Svd svd = Lapack.svd(a);
            Matrix scaled = svd.u().copy();
            Elementwise.scaleColumns(svd.values().toArray(), scaled);
            assertClose(a, product(scaled, svd.vt()), 1e-12);
            assertClose(Matrix.identity(svd.u().cols()), gram(svd.u()), 1e-13);
        }
        Matrix a = Matrix.ofRows(new double[] {2, 1, 0}, new double[] {1, 2, 1}, new double[] {0, 1, 2});
        Lapack.Eigen eigen = Lapack.symmetricEigen(a);
        assertArrayEquals(
                new double[] {2 - Math.sqrt(2), 2, 2 + Math.sqrt(2)},
                eigen.values().toArray(),
                1e-14);
        Matrix scaled = eigen.vectors().copy();
        Elementwise.scaleColumns(eigen.values().toArray(), scaled);
        assertClose(product(a, eigen.vectors()), scaled, 1e-14);
        assertThrows(InputException.class, () -> Lapack.svd(Matrix.ofColumn(Double.NaN)));
    }
}
