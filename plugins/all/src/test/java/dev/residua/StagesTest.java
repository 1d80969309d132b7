package dev.residua;

import java.util.Map;
import dev.residua.api.Table;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertEquals;
import dev.residua.problems.Approximation;
import java.util.Arrays;
import dev.residua.api.Catalog;
import dev.residua.problems.Design;
import dev.residua.kernels.Elementwise;
import dev.residua.api.Factory;
import dev.residua.problems.Fit;
import java.util.function.Function;
import java.util.stream.IntStream;
import dev.residua.problems.LeastSquares;
import java.util.List;
import dev.residua.api.Matrix;
import dev.residua.kernels.Operators;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import dev.residua.api.Plugin;
import java.util.Random;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Settings;
import dev.residua.api.Solver;
import dev.residua.api.Stop;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.ValueSource;

/** Least squares from freely joined stages, against planted answers. */
class StagesTest {
    private static final List<String> CORRECTORS = List.of("cg", "lsqr", "damped", "momentum", "chebyshev", "newton");
    private static final Settings REFINE = Settings.defaults().withMethod("refine");

    /** A hundred roundings times the condition number of 30, plus its square times the residual of 0.01. */
    private static final double FORWARD = 100 * 2.2e-16 * 39;

    private static final Problems.Planted PLAIN = Problems.planted(1, 1500, 12, 30, 0.01);

    private static Result<Fit> solve(Problems.Planted problem, Settings settings) {
        return Residua.leastSquares(LeastSquares.of(problem.a(), problem.b()), settings);
    }

    /** Solves with an approximate solver from outside. */
    private static Result<Fit> solve(Problems.Planted problem, Settings settings, Function<Design, Approximation> outside) {
        Catalog catalog = Residua.catalog().with(new Plugin() {
            @Override
            public List<Factory<?>> factories() {
                return List.of(new Factory<>(Approximation.SOLVERS, "outside", "Made by a test.", List.of(), options -> (design, run) -> Optional.of(outside.apply(design))));
            }
        });
        return Solver.of(catalog, LeastSquares.METHODS, settings.with("solver", "outside")).solve(LeastSquares.of(problem.a(), problem.b()));
    }

    private static double distance(Problems.Planted problem, Result<Fit> result) {
        return Problems.distance(problem.x(), result.bestEffort().toArray());
    }

    private static void assertSolved(Problems.Planted problem, Result<Fit> result) {
        assertEquals(Stop.CONVERGED, result.stop(), result.options()::toString);
        assertEquals(0, distance(problem, result), FORWARD, result.options()::toString);
    }

    @ParameterizedTest
    @ValueSource(strings = {"qr", "gram", "float-gram", "sketch", "scaling", "corrected"})
    void everySolverTakesEveryCorrector(String solver) {
        // Without a preconditioner, steps of fixed length need a smaller condition number.
        Problems.Planted problem = solver.equals("scaling") ? Problems.planted(1, 1500, 12, 5, 0.01) : PLAIN;
        for (String corrector : CORRECTORS) {
            assertSolved(problem, solve(problem, REFINE.with("solver", solver).with("corrector", corrector)));
        }
    }

    @Test
    void correctionRepairsADeliberatelyBadModel() {
        Function<Design, Approximation> bad = design -> {
            Approximation exact = Residua.catalog().create(Approximation.SOLVERS, "qr").approximate(design, Run.of(0)).orElseThrow();
            double[] wrong = IntStream.range(0, 12).mapToDouble(j -> Math.pow(3, j % 3 - 1)).toArray();
            return new Approximation(
                    Elementwise.plus(exact.start(), 100, Problems.gaussian(new Random(1), 12, 1)),
                    Operators.product(exact.preconditioner(), Operators.diagonal(wrong)),
                    1);
        };
        Result<Fit> before = solve(PLAIN, REFINE.with("rounds", 0), bad);
        assertEquals(Stop.APPROXIMATE, before.stop());
        assertTrue(distance(PLAIN, before) > 10 && before.error() > 1e-3);
        for (String corrector : CORRECTORS) {
            Result<Fit> after = solve(PLAIN, REFINE.with("corrector", corrector), bad);
            assertSolved(PLAIN, after);
            assertEquals(before.error(), after.initialError(), 1e-12);
        }
    }

    /** By its own measure, P'C'r, such a model would see no error at all. */
    @Test
    void aModelThatLosesADirectionDoesNotConverge() {
        double[] kept = IntStream.range(0, 12).mapToDouble(j -> Math.min(j, 1)).toArray();
        Result<Fit> result = solve(PLAIN, REFINE, design -> new Approximation(Matrix.zeros(12, 1), Operators.diagonal(kept), 1));
        assertFalse(result.stop().isSuccess());
        assertTrue(result.error() > 1e-6);
    }

    @Test
    void aWeakModelGivesTheAnswerOfLeastNorm() {
        Problems.Planted wide = Problems.planted(2, 6, 20, 3, 0);
        assertSolved(wide, solve(wide, REFINE.with("solver", "scaling")));
        double[] column = Problems.gaussian(new Random(1), 200);
        Problems.Planted dependent = new Problems.Planted(
                Problems.ofColumns(column, Arrays.stream(column).map(value -> 2 * value).toArray()), column, new double[] {0.2, 0.4});
        assertSolved(dependent, solve(dependent, REFINE.with("solver", "scaling")));
        Result<Fit> unsound = solve(wide, REFINE.with("solver", "gram"));
        assertEquals(Stop.BREAKDOWN, unsound.stop());
        assertTrue(unsound.warnings().get(0).contains("unsound"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"qr", "sketch", "scaling", "corrected"})
    void solvesAnInconsistentProblemOfLowRank(String solver) {
        Map<String, Table> data = GeneratorsTest.generate("least-squares rows=600 cols=16 rank=8 condition=5", 1);
        Problems.Planted problem = new Problems.Planted(data.get("a").values().toDense(), data.get("b").values().toDense().toArray(), data.get("x").values().toDense().toArray());
        for (String corrector : CORRECTORS) {
            assertSolved(problem, solve(problem, REFINE.with("solver", solver).with("corrector", corrector)));
        }
    }

    @Test
    void eachLevelOfNestingImprovesTheStart() {
        Settings settings = REFINE.with("rounds", 0);
        String path = "solver";
        double previous = distance(PLAIN, solve(PLAIN, settings));
        for (String corrector : List.of("momentum", "lsqr", "cg")) {
            settings = settings.with(path, "corrected").with(path + ".corrector", corrector);
            path += ".solver";
            double distance = distance(PLAIN, solve(PLAIN, settings));
            // Each level gains 1000 in the residual, of which the condition number can hide 30.
            assertTrue(distance < previous / 30, path + ": " + distance + " after " + previous);
            previous = distance;
        }
    }

    @Test
    void aReductionCutsTheSolveIntoShortRounds() {
        Result<Fit> result = solve(PLAIN, REFINE.with("reduction", 0.1));
        assertSolved(PLAIN, result);
        assertTrue(result.iterations() > solve(PLAIN, REFINE).iterations() + 3);
    }
}
