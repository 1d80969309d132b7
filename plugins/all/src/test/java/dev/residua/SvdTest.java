package dev.residua;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Factory;
import dev.residua.api.Matrix;
import dev.residua.api.Result;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.Settings;
import dev.residua.api.SparseMatrix;
import dev.residua.api.Stop;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Lapack;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Products;
import dev.residua.problems.ColumnSubset;
import dev.residua.problems.SvdProblem;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SvdTest {
    private static final List<String> CORRECTING = List.of("auto", "block-krylov", "epsi");

    private static Settings method(String name) {
        return Settings.defaults().withMethod(name);
    }

    /** Rows in uneven blocks, with passes so dear that the Gram matrix is formed, or with no room to return it. */
    private static SvdProblem streamed(StoredMatrix a, int rank, boolean gram) {
        RowSource rows = Problems.split(a, Matrix.zeros(a.rows(), 0));
        return SvdProblem.of(gram ? rows : new NoRoom(rows), rank);
    }

    private record NoRoom(RowSource all, long rows, int cols, int targets, long storedEntries) implements RowSource {
        NoRoom(RowSource all) {
            this(all, all.rows(), all.cols(), 0, all.storedEntries());
        }

        @Override
        public <S> S sum(RowTask<S> task, Run run) {
            return all.sum(task, run);
        }

        @Override
        public Optional<Cluster> cluster() {
            return Optional.of(new Cluster(1, 0));
        }
    }

    @ParameterizedTest
    @CsvSource({"900, 120, 1e3, 7", "60, 200, 1e3, 7", "400, 12, 1e14, 12", "400, 40, 1e30, 30", "12, 40, 10, 12"})
    void streamedRowsGiveTheSameTriplets(int rows, int cols, double condition, int rank) {
        Matrix tall = Problems.planted(3, Math.max(rows, cols), Math.min(rows, cols), condition, 0)
                .a();
        Matrix a = rows >= cols ? tall : tall.transposed();
        for (String name : CORRECTING) {
            for (boolean gram : new boolean[] {true, false}) {
                check(a, Residua.svd(streamed(a, rank, gram), method(name)).answer(), 1e-8);
            }
        }
        check(
                a,
                Residua.svd(streamed(a, rank, true), method("auto").withTolerance(1e-13))
                        .answer(),
                1e-13);
    }

    @Test
    void streamedRowsOfLowRankStillGetOrthonormalVectors() {
        Matrix ones = Matrix.zeros(300, 6);
        ones.fill(1);
        Matrix oneEntry = Matrix.zeros(5, 5);
        oneEntry.set(2, 3, -4);
        Random random = new Random(5);
        Matrix product = Products.times(Problems.gaussian(random, 300, 2), Problems.gaussian(random, 2, 9));
        for (Matrix a : List.of(ones, oneEntry, product, Matrix.zeros(300, 6))) {
            check(a, Residua.svd(streamed(a, 5, true), method("auto")).answer(), 1e-8);
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "1, 1e5", "1e200, 3", "1e-200, 3"})
    void streamedComponentsAreThoseOfTheRowsInMemory(double scale, double mean) {
        Matrix a = Problems.sparse(new Random(6), 2000, 150, 4).toDense();
        for (int i = 0; i < a.rows(); i++) {
            a.add(i, 7, mean);
        }
        Elementwise.scale(scale, a);
        SvdProblem.Triplets held =
                Residua.svd(SvdProblem.of(a, 4).withCentring(), method("auto")).answer();
        SvdProblem.Components expected = held.components().orElseThrow();
        for (StoredMatrix stored : List.of(a, SparseMatrix.of(a))) {
            for (boolean gram : new boolean[] {true, false}) {
                SvdProblem.Triplets found = Residua.svd(
                                streamed(stored, 4, gram).withCentring(), method("auto"))
                        .answer();
                SvdProblem.Components components = found.components().orElseThrow();
                assertArrayEquals(held.values(), found.values(), 1e-8 * held.values()[0]);
                // The values lie about 1% apart, which magnifies the residuals a hundredfold in the vectors.
                assertArrayEquals(held.u().toArray(), found.u().toArray(), 1e-5);
                assertArrayEquals(expected.means(), components.means(), 1e-13 * scale * (1 + mean));
                assertArrayEquals(expected.shares(), components.shares(), 1e-9);
            }
        }
    }

    @Test
    void theRandomizedSvdDrawsTheSameSketchOfStreamedRows() {
        Matrix a = Problems.planted(4, 700, 90, 1e4, 0).a();
        for (SvdProblem problem :
                List.of(SvdProblem.of(a, 6), SvdProblem.of(a, 6).withCentring())) {
            Settings settings = method("randomized").with("power-steps", 1);
            SvdProblem rows = new SvdProblem(streamed(a, 6, true).data(), 6, problem.centred());
            SvdProblem.Triplets held = Residua.svd(problem, settings).answer();
            SvdProblem.Triplets found = Residua.svd(rows, settings).answer();
            assertArrayEquals(held.residualNorms(), found.residualNorms(), 1e-12);
            assertArrayEquals(held.u().toArray(), found.u().toArray(), 1e-11);
        }
    }

    /** Checks values against LAPACK's, and recomputes orthonormality and both residuals. */
    private static void check(Matrix a, SvdProblem.Triplets triplets, double tolerance) {
        int rank = triplets.values().length;
        double[] values = Lapack.svd(a).values().toArray();
        assertArrayEquals(Arrays.copyOf(values, rank), triplets.values(), tolerance * values[0]);
        Matrix v = triplets.vt().transposed();
        for (Matrix vectors : List.of(triplets.u(), v)) {
            assertArrayEquals(
                    Matrix.identity(rank).toArray(),
                    Products.transposeTimes(vectors, vectors).toArray(),
                    1e-12);
        }
        for (int i = 0; i < rank; i++) {
            double[] left = Products.times(a, v).column(i);
            double[] right = Products.transposeTimes(a, triplets.u()).column(i);
            Problems.addTo(left, -triplets.values()[i], triplets.u().column(i));
            Problems.addTo(right, -triplets.values()[i], v.column(i));
            assertEquals(0, Math.hypot(Problems.norm(left), Problems.norm(right)), tolerance * values[0]);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "300, 200, 1e3, 7",
        "200, 300, 1e3, 7",
        "40, 12, 10, 12",
        "12, 40, 10, 12",
        "250, 220, 1e200, 20",
        "60, 30, 1e15, 30"
    })
    void tripletsMeetTightTolerancesOnAnyShapeAndDecay(int rows, int cols, double condition, int rank) {
        Matrix a = Problems.planted(1, rows, cols, condition, 0).a();
        for (String name : CORRECTING) {
            for (double tolerance : new double[] {1e-8, 1e-12}) {
                check(
                        a,
                        Residua.svd(SvdProblem.of(a, rank), method(name).withTolerance(tolerance))
                                .answer(),
                        tolerance);
            }
        }
    }

    @Test
    void flatSpectraConverge() {
        Matrix gaussian = Problems.gaussian(new Random(2), 100_000, 20);
        check(gaussian, Residua.svd(gaussian, 1).answer(), 1e-8);
        double[] even = IntStream.range(0, 1500)
                .mapToDouble(i -> 500 - 250 * (i / 1499.0))
                .toArray();
        double[] found = Residua.svd(new SvdProblem(Operators.diagonal(even), 50, false), Settings.defaults())
                .answer()
                .values();
        assertArrayEquals(Arrays.copyOf(even, 50), found, 1e-8);
    }

    @Test
    void zeroAndLowRankMatricesGiveOrthonormalVectors() {
        Random random = new Random(3);
        Matrix lowRank = Products.times(Problems.gaussian(random, 300, 3), Problems.gaussian(random, 3, 250));
        for (Matrix a : List.of(Matrix.zeros(300, 250), lowRank)) {
            for (Factory<?> factory : Residua.catalog().factories(SvdProblem.METHODS)) {
                check(
                        a,
                        Residua.svd(SvdProblem.of(a, 6), method(factory.name())).answer(),
                        1e-8);
            }
        }
    }

    @Test
    void centringIsImplicitAndGivesTheExplainedVariance() {
        Random random = new Random(4);
        for (int[] shape : new int[][] {{400, 150}, {30, 200}}) {
            Matrix a = Problems.sparse(random, shape[0], shape[1], 20).toDense();
            IntStream.range(0, a.rows()).forEach(i -> a.add(i, 0, 1e5));
            double[] means = IntStream.range(0, a.cols())
                    .mapToDouble(j -> Arrays.stream(a.column(j)).average().orElseThrow())
                    .toArray();
            double[][] rows = a.toRows();
            Arrays.stream(rows).forEach(row -> Problems.addTo(row, -1, means));
            Matrix centred = Matrix.ofRows(rows);
            for (StoredMatrix stored : List.of(a, SparseMatrix.of(a))) {
                SvdProblem.Triplets triplets = Residua.svd(
                                SvdProblem.of(stored, 4).withCentring(), Settings.defaults())
                        .answer();
                check(centred, triplets, 1e-8);
                SvdProblem.Components components = triplets.components().orElseThrow();
                assertArrayEquals(means, components.means(), 1e-9);
                double first = Math.pow(triplets.values()[0], 2);
                assertEquals(first / (a.rows() - 1), components.variances()[0], 1e-12);
                assertEquals(
                        first / Math.pow(Problems.norm(centred.toArray()), 2),
                        components.shares()[0],
                        1e-12);
            }
        }
    }

    @Test
    void powerStepsSharpenTheRandomizedSvdAndAFixedErrorChoosesItsRank() {
        Matrix a = Problems.planted(5, 300, 200, 1e6, 0).a();
        SvdProblem problem = SvdProblem.of(a, 10);
        Result<SvdProblem.Triplets> rough =
                Residua.svd(problem, method("randomized").with("power-steps", 0));
        Result<SvdProblem.Triplets> sharp = Residua.svd(problem, method("randomized"));
        assertEquals(Stop.APPROXIMATE, rough.stop());
        assertTrue(sharp.error() < rough.error() / 20);
        check(a, sharp.answer(), sharp.error() * 1.001);

        // The values fall by 1e6 over 199 steps, and so does the tail: 1e-2 needs 66.3 of them.
        assertEquals(
                67,
                Residua.svd(SvdProblem.of(a, 200), method("randomized").with("error", 1e-2))
                        .answer()
                        .values()
                        .length);
    }

    @Test
    void chosenColumnsComeWithTheirTrueProjectionError() {
        Matrix a = Problems.planted(6, 120, 90, 1e5, 0).a();
        double best = Problems.norm(Arrays.copyOfRange(Lapack.svd(a).values().toArray(), 15, 90));
        for (String name : List.of("auto", "leverage")) {
            ColumnSubset.Selection selection =
                    Residua.columns(ColumnSubset.of(a, 15), method(name)).answer();
            assertEquals(15, Arrays.stream(selection.columns()).distinct().count());
            Matrix chosen = Problems.ofColumns(
                    Arrays.stream(selection.columns()).mapToObj(a::column).toArray(double[][]::new));
            assertEquals(Residua.leastSquares(chosen, a).answer().residualNorm(), selection.projectionError(), 1e-12);
            // Some 15 columns come within sqrt(15 + 1) of the best subspace (Deshpande and Vempala, 2006).
            assertTrue(selection.projectionError() < 4 * best, name);
        }
    }
}
