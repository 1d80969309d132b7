package dev.residua;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Preconditioner;
import dev.residua.api.Result;
import dev.residua.api.Settings;
import dev.residua.api.Solver;
import dev.residua.api.SparseMatrix;
import dev.residua.api.Stop;
import dev.residua.api.StoredMatrix;
import dev.residua.formats.MatrixFiles;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.problems.LinearSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Square systems, with every residual recomputed by plain loops. */
class SolveTest {
    private static final Settings AUTO = Settings.defaults();

    private static Settings using(String method, String preconditioner) {
        return AUTO.withMethod(method).with("preconditioner", preconditioner);
    }

    private static Result<Matrix> solve(StoredMatrix a, double[] b, Settings settings) {
        return Solver.of(Residua.catalog(), LinearSystem.METHODS, settings).solve(LinearSystem.of(a, b));
    }

    private static double[] random(int length, long seed) {
        return new SplittableRandom(seed).doubles(length, -1, 1).toArray();
    }

    private static double[] times(StoredMatrix stored, double[] x) {
        SparseMatrix a = stored instanceof SparseMatrix sparse ? sparse : SparseMatrix.of(stored.toDense());
        double[] y = new double[x.length];
        for (int i = 0; i < y.length; i++) {
            for (int k = a.start(i); k < a.start(i + 1); k++) {
                y[i] += a.values()[k] * x[a.columns()[k]];
            }
        }
        return y;
    }

    private static double error(StoredMatrix a, double[] b, Matrix x) {
        double[] y = times(a, x.toArray());
        return IntStream.range(0, b.length).mapToDouble(i -> b[i] - y[i]).reduce(0, Math::hypot)
                / Arrays.stream(b).reduce(0, Math::hypot);
    }

    private static Result<Matrix> assertSolves(StoredMatrix a, double[] b, Settings settings) {
        Result<Matrix> result = solve(a, b, settings);
        assertEquals(Stop.CONVERGED, result.stop(), result.details().toString());
        double error = error(a, b, result.answer());
        assertTrue(error <= settings.tolerance().orElse(1e-8), "the residual is " + error);
        return result;
    }

    private static int steps(Result<Matrix> result) {
        return Integer.parseInt(result.details().get("steps"));
    }

    /** The five-point stencil on a square grid. */
    private static SparseMatrix grid(int side, double diagonal, double drift) {
        int order = side * side;
        int[] starts = new int[order + 1];
        int[] columns = new int[5 * order];
        double[] values = new double[5 * order];
        int count = 0;
        for (int i = 0; i < order; i++) {
            for (int j : new int[] {i - side, i - 1, i, i + 1, i + side}) {
                if (j >= 0 && j < order && (j / side == i / side || j % side == i % side)) {
                    columns[count] = j;
                    values[count++] = i == j ? diagonal : drift * Integer.signum(j - i) - 1;
                }
            }
            starts[i + 1] = count;
        }
        return SparseMatrix.wrap(order, order, starts, columns, values);
    }

    /** Q diag(values) Q' for a random orthogonal Q. */
    private static Matrix planted(int order, IntToDoubleFunction value) {
        Matrix q = RandomFills.gaussian(Key.of(1), order, order);
        Orthonormal.make(q, Key.of(2));
        Matrix scaled = q.copy();
        Elementwise.scaleColumns(IntStream.range(0, order).mapToDouble(value).toArray(), scaled);
        return Products.timesTranspose(scaled, q);
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "jacobi", "ic", "dic", "nystrom", "ilu", "ilut", "cholesky", "lu", "float-lu"})
    void everySolverTakesEveryPreconditionerThatSuitsIt(String name) {
        boolean symmetric = Residua.catalog().create(Preconditioner.SLOT, name).preservesSymmetry();
        double[] b = random(144, 1);
        for (String method : List.of("cg", "minres")) {
            if (symmetric) {
                assertSolves(grid(12, 4, 0), b, using(method, name));
            } else {
                assertThrows(InputException.class, () -> solve(grid(12, 4, 0), b, using(method, name)));
            }
        }
        for (String method : List.of("gmres", "bicgstab", "auto")) {
            assertSolves(grid(12, 4, symmetric ? 0 : 0.4), b, using(method, name));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"cg", "minres", "gmres", "bicgstab"})
    void needsAStepForEachDistinctEigenvalue(String method) {
        assertEquals(4, steps(assertSolves(planted(40, i -> 1 + i % 4), random(40, 1), using(method, "none"))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ic", "ilu", "ilut"})
    void factorsAreExactWhereNothingIsDropped(String name) {
        Matrix a = planted(12, i -> 1 + i);
        Settings settings = using("richardson", name).withTolerance(1e-13);
        assertEquals(
                1,
                steps(assertSolves(
                        a, random(12, 1), name.equals("ilut") ? settings.with("preconditioner.drop", 0) : settings)));
    }

    @Test
    void richardsonConvergesOrSaysThatItDiverges() {
        Settings settings = AUTO.withMethod("richardson");
        Result<Matrix> result = assertSolves(grid(8, 4, 0), random(64, 1), settings);
        // Jacobi's rate on this grid is cos(pi / 9).
        assertEquals(Math.cos(Math.PI / 9), result.error() / result.history().get(result.iterations() - 2), 1e-4);
        assertEquals(
                Stop.DIVERGED,
                solve(grid(8, 4, 0), random(64, 1), settings.with("damping", 3)).stop());
    }

    @ParameterizedTest
    @ValueSource(strings = {"richardson", "cg", "minres", "gmres", "bicgstab"})
    void stopsAtTheStepLimit(String method) {
        Result<Matrix> result =
                solve(grid(20, 4, 0), random(400, 1), AUTO.withMethod(method).with("steps", 7));
        assertEquals(Stop.ITERATION_LIMIT, result.stop());
        assertEquals(7, steps(result));
    }

    @Test
    void theSharedSweepsKeepTheirBitsAndTheirStrength() {
        SparseMatrix a = grid(260, 4, 0);
        double[] b = random(a.rows(), 1);
        Result<Matrix> one = assertSolves(a, b, AUTO.withThreads(1));
        assertEquals("cg + dic", one.details().get("solver"));
        assertArrayEquals(
                one.answer().toArray(),
                solve(a, b, AUTO.withThreads(3)).answer().toArray());
        assertTrue(2 * steps(one) < steps(assertSolves(a, b, using("cg", "ic"))));
        assertSolves(a, b, using("minres", "dic"));
        SparseMatrix skewed = grid(260, 5, 0.3);
        assertArrayEquals(
                assertSolves(skewed, b, AUTO.withThreads(1)).answer().toArray(),
                solve(skewed, b, AUTO.withThreads(3)).answer().toArray());
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "cg", "minres", "gmres", "bicgstab"})
    void claimsNothingThatTheResidualDenies(String method) {
        Matrix a = planted(30, i -> Math.pow(1e-10, i / 29.0));
        Result<Matrix> result = solve(a, random(30, 1), AUTO.withMethod(method).withTolerance(1e-10));
        // x is about 1e10 long, so rounding alone leaves a residual near 1e-7.
        assertFalse(result.stop().isSuccess());
        assertTrue(error(a, random(30, 1), result.bestEffort()) > 1e-10);
    }

    @Test
    void shortCyclesOnHilbertsMatrixReportTheirTrueResidual() {
        Matrix a = Matrix.zeros(48, 48);
        IntStream.range(0, 48 * 48).forEach(k -> a.set(k / 48, k % 48, 1.0 / (k / 48 + k % 48 + 1)));
        Result<Matrix> result = solve(a, random(48, 1), AUTO.withMethod("gmres").with("restart", 2));
        assertFalse(result.stop().isSuccess());
        assertEquals(error(a, random(48, 1), result.bestEffort()), result.error(), 1e-9);
    }

    @Test
    void indefiniteMatricesBreakCgButNotAuto() {
        Matrix a = Matrix.ofRows(new double[] {1, 0}, new double[] {0, -1});
        double[] b = {1, 1};
        Result<Matrix> result = solve(a, b, AUTO.withMethod("cg"));
        assertEquals(Stop.BREAKDOWN, result.stop());
        assertArrayEquals(new double[2], result.bestEffort().toArray());
        assertSolves(a, b, AUTO);
        assertSolves(SparseMatrix.of(a), b, AUTO);
        assertSolves(grid(15, 3.3, 0), random(225, 1), AUTO);
        assertSolves(grid(15, 3.3, 0), random(225, 1), using("minres", "jacobi"));
    }

    @Test
    void aZeroPivotIsNamedAndAutoRecovers() {
        SparseMatrix a = SparseMatrix.of(Matrix.ofRows(new double[] {0, 1}, new double[] {1, 0}));
        double[] b = {1, 2};
        assertTrue(assertThrows(InputException.class, () -> solve(a, b, using("gmres", "ilu")))
                .getMessage()
                .contains("row 1"));
        Result<Matrix> result = assertSolves(a, b, AUTO);
        assertTrue(result.details().get("attempts").contains("zero pivot in row 1"));
        assertEquals("gmres + ilut", result.details().get("solver"));
        assertTrue(assertSolves(a, b, using("auto", "jacobi")).warnings().get(0).contains("row 1"));
    }

    @Test
    void incompleteCholeskyShiftsOnKershawsMatrix() {
        Matrix a = Matrix.wrap(4, 4, new double[] {3, -2, 0, 2, -2, 3, -2, 0, 0, -2, 3, -2, 2, 0, -2, 3});
        assertTrue(Double.parseDouble(assertSolves(a, random(4, 1), using("cg", "ic"))
                        .details()
                        .get("ic_shift"))
                > 0);
    }

    @Test
    void nystromRemovesOutlyingEigenvalues() {
        Matrix a = planted(200, i -> 1e-4 + Math.pow(0.7, i));
        double[] b = random(200, 1);
        assertTrue(
                4 * steps(assertSolves(a, b, using("cg", "nystrom"))) < steps(assertSolves(a, b, using("cg", "none"))));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 9, 47, 48, 49, 301, 1301})
    void theFloatFactorIsRefinedToDoubleAccuracy(int order) {
        Matrix a = RandomFills.gaussian(Key.of(order), order, order);
        Result<Matrix> result = assertSolves(
                a, times(a, random(order, 1)), using("richardson", "float-lu").withTolerance(1e-14));
        assertTrue(result.history().get(0) > 1e-14 || order == 1);
        assertTrue(steps(result) <= 5);
    }

    @Test
    void aDenseSystemGetsAllItsDigitsByDefault() {
        Matrix a = Matrix.wrap(2, 2, new double[] {2.1, 1, 1, 3.1});
        assertArrayEquals(
                new double[] {1, 1},
                Residua.solve(a, new double[] {3.1, 4.1}).answer().toArray(),
                4e-15);
    }

    @Test
    void anInconsistentSystemEndsAtItsLeastResidual() {
        Matrix ones = Matrix.wrap(2, 2, new double[] {1, 1, 1, 1});
        for (StoredMatrix a : List.of(ones, SparseMatrix.of(ones))) {
            Result<Matrix> result = solve(a, new double[] {1, 0}, AUTO);
            assertFalse(result.stop().isSuccess());
            assertEquals(Math.sqrt(0.5), result.error(), 1e-6);
            assertTrue(result.warnings().get(0).contains("singular"));
            assertSolves(a, new double[] {3, 3}, AUTO);
        }
    }

    @Test
    void autoSolvesShuffledSparseSystemsInAnyUnits() {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            int order = 1 + random.nextInt(80);
            double unit = Math.pow(10, 100 * (seed % 5 - 2));
            List<Integer> places = IntStream.range(0, order).boxed().collect(Collectors.toCollection(ArrayList::new));
            Collections.shuffle(places, random);
            Matrix a = Matrix.zeros(order, order);
            for (int i = 0; i < order; i++) {
                a.add(i, places.get(i), 4 * unit);
                for (int k = 0; k < 3; k++) {
                    a.add(i, random.nextInt(order), unit * random.nextDouble(-1, 1));
                }
            }
            assertSolves(seed % 2 == 0 ? a : SparseMatrix.of(a), random(order, seed), AUTO);
            assertSolves(
                    grid(9, 4, 0)
                            .withValues(Arrays.stream(grid(9, 4, 0).values())
                                    .map(entry -> unit * entry)
                                    .toArray()),
                    random(81, seed),
                    AUTO);
        }
    }

    @Test
    void solvesSeveralRightHandSidesWithoutEntries() {
        for (SparseMatrix a : List.of(grid(10, 4, 0), grid(10, 3.3, 0), grid(10, 4, 0.5))) {
            Matrix b = RandomFills.gaussian(Key.of(1), 100, 3);
            Elementwise.scaleColumns(new double[] {1e-200, 0, 1e200}, b);
            Operator opaque = Operators.product(Operators.of(a), Operators.of(Matrix.identity(100)));
            Matrix x = Solver.of(Residua.catalog(), LinearSystem.METHODS, AUTO)
                    .solve(new LinearSystem(opaque, b))
                    .answer();
            assertTrue(error(a, b.column(0), x.columnRange(0, 1)) <= 1e-8);
            assertArrayEquals(new double[100], x.column(1));
            assertTrue(error(a, b.column(2), x.columnRange(2, 3)) <= 1e-8);
        }
    }

    @Test
    void refusesBadInput() {
        assertThrows(InputException.class, () -> LinearSystem.of(Matrix.zeros(3, 2), new double[3]));
        assertThrows(InputException.class, () -> LinearSystem.of(Matrix.identity(3), new double[2]));
        assertThrows(InputException.class, () -> LinearSystem.of(Matrix.ofColumn(Double.NaN), new double[1]));
        assertThrows(InputException.class, () -> LinearSystem.of(Matrix.identity(1), new double[] {Double.NaN}));
        assertThrows(InputException.class, () -> solve(grid(5, 4, 0.1), random(25, 1), AUTO.withMethod("cg")));
    }

    @Test
    void autoSolvesEveryPublicMatrix() throws IOException {
        String folder = System.getProperty("residua.data", "");
        assumeTrue(!folder.isEmpty(), "-Dresidua.data is not set");
        int solved = 0;
        try (Stream<Path> files = Files.list(Path.of(folder, "sparse"))) {
            for (Path file : files.toList()) {
                StoredMatrix a = MatrixFiles.read(file).values();
                if (a.rows() == a.cols()) {
                    assertSolves(
                            a,
                            times(
                                    a,
                                    DoubleStream.generate(() -> 1)
                                            .limit(a.rows())
                                            .toArray()),
                            AUTO);
                    assertSolves(a, times(a, random(a.rows(), 1)), AUTO);
                    solved++;
                }
            }
        }
        assertTrue(solved >= 20);
    }
}
