package dev.residua;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import java.util.Arrays;
import org.junit.jupiter.params.provider.CsvSource;
import dev.residua.api.InputException;
import dev.residua.problems.LinearSystem;
import java.util.List;
import java.util.Map;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.kernels.Operators;
import org.junit.jupiter.params.ParameterizedTest;
import dev.residua.api.Preconditioner;
import java.util.Random;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Settings;
import dev.residua.api.Stop;
import dev.residua.api.StoredMatrix;
import org.junit.jupiter.api.Test;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.provider.ValueSource;

/** Solvers as preconditioners of solvers, with residuals recomputed from dense entries. */
class NestedSolveTest {
    private static final StoredMatrix DIFFUSION = matrix("poisson size=20");
    private static final StoredMatrix FLOW = matrix("poisson size=20 convection=1");
    private static final double[] B = Problems.gaussian(new Random(1), 400);

    private static StoredMatrix matrix(String choice) {
        return GeneratorsTest.generate(choice, 1).get("a").values();
    }

    /** The outer method, and then each one's preconditioner. */
    private static Settings chain(String names) {
        String[] each = names.split(" ", -1);
        Settings settings = Settings.defaults().withMethod(each[0]);
        for (int depth = 1; depth < each.length; depth++) {
            settings = settings.with("preconditioner" + ".preconditioner".repeat(depth - 1), each[depth]);
        }
        return settings;
    }

    private static Result<Matrix> assertSolves(StoredMatrix a, Settings settings) {
        Result<Matrix> result = Residua.solve(LinearSystem.of(a, B), settings);
        double[] x = result.answer().toArray();
        double[] image = Arrays.stream(a.toDense().toRows()).mapToDouble(row -> Problems.dot(row, x)).toArray();
        assertTrue(Problems.distance(B, image) <= 1e-8 * Problems.norm(B));
        return result;
    }

    private static int steps(Result<Matrix> result) {
        return Integer.parseInt(result.details().get("steps"));
    }

    /** Only a flexible method's recurrence stays equal to the true residual, so that one round is enough. */
    @ParameterizedTest
    @ValueSource(strings = {"cg cg", "cg cg cg ic", "cg cg dic", "gmres cg", "gmres minres jacobi", "bicgstab cg", "auto cg block-jacobi", "gmres richardson cg", "gmres gmres bicgstab cg jacobi"})
    void solvesASymmetricSystemInOneRoundOfFewSteps(String names) {
        Result<Matrix> result = assertSolves(DIFFUSION, chain(names));
        assertEquals(1, result.iterations());
        assertTrue(3 * steps(result) < steps(assertSolves(DIFFUSION, chain("cg"))));
        assertEquals(List.of(), result.warnings());
    }

    @ParameterizedTest
    @ValueSource(strings = {"gmres gmres", "gmres bicgstab ilu", "bicgstab gmres gmres jacobi", "richardson gmres ilu", "auto gmres", "gmres richardson"})
    void solvesAnUnsymmetricSystem(String names) {
        Result<Matrix> result = assertSolves(FLOW, chain(names));
        assertTrue(steps(result) < steps(assertSolves(FLOW, chain("gmres"))));
        assertTrue(result.passes() > 2L * steps(result), "inner products are counted");
    }

    /** An inverse that changes wildly stalls the usual recurrence, but cannot make flexible steps worse than steepest descent. */
    @Test
    void flexibleConjugateGradientsKeepEachDirectionConjugateToTheLast() {
        // In two dimensions, two conjugate directions end the solve whatever the preconditioner does.
        LinearSystem small = LinearSystem.of(Matrix.ofRows(new double[] {4, 1}, new double[] {1, 300}), new double[] {1, 2});
        Preconditioner varying = new Preconditioner() {
            @Override
            public Operator approximate(Operator a, Run run) {
                UnaryOperator<Matrix> cube = r -> Matrix.ofColumn(Arrays.stream(r.toArray()).map(value -> value * value * value).toArray());
                return Operators.of(2, 2, cube, cube);
            }

            @Override
            public boolean preservesSymmetry() {
                return true;
            }

            @Override
            public boolean isLinear() {
                return false;
            }
        };
        Result<Matrix> result = Residua.catalog().resolve(LinearSystem.METHODS, "cg", Map.of()).create(stage -> varying).solve(small, Run.of(0));
        assertArrayEquals(new double[] {298.0 / 1199, 7.0 / 1199}, result.answer().toArray(), 1e-12);
        assertEquals(2, steps(result));
    }

    @Test
    void richardsonStepsAreTheNeumannSeries() {
        Matrix a = Matrix.ofRows(new double[] {2, -1}, new double[] {-1, 2});
        Operator inverse = Residua.catalog().create(Preconditioner.SLOT, "richardson").approximate(Operators.of(a), Run.of(0));
        assertArrayEquals(new double[] {0.625, 0.25, 0.25, 0.625}, inverse.times(Matrix.identity(2)).toArray());
    }

    @ParameterizedTest
    @CsvSource({"minres cg, fixed preconditioner", "gmres minres cg, fixed preconditioner", "cg gmres, symmetric positive definite", "gmres cg ilu, symmetric positive definite", "gmres cg, symmetric matrix"})
    void refusesAPairThatWouldBeWrong(String names, String message) {
        String said = assertThrows(InputException.class, () -> assertSolves(FLOW, chain(names))).getMessage();
        assertTrue(said.contains(message), said);
    }

    @Test
    void anInnerBreakdownIsNoSuccess() {
        Result<Matrix> result = Residua.solve(LinearSystem.of(matrix("poisson size=20 shift=-10"), B), chain("gmres cg"));
        assertEquals(Stop.BREAKDOWN, result.stop());
    }
}
