package dev.residua.eigen;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Result;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Products;
import dev.residua.numerics.Subspace;
import dev.residua.problems.Eigenproblem;
import dev.residua.problems.Spectrum;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** EPSI's own properties, with approximations made by hand on the diagonal matrix 0.9^i. */
class EpsiStepTest {
    private static final int ORDER = 200;
    private static final double[] VALUES =
            IntStream.range(0, ORDER).mapToDouble(i -> Math.pow(0.9, i)).toArray();

    private static Spectrum spectrum(Run run) {
        return Spectrum.of(new Eigenproblem(Operators.diagonal(VALUES), 1, Eigenproblem.Which.LARGEST), run)
                .spectrum();
    }

    @Test
    void aTrueEigenvectorStaysFixedUnderABadApproximationWhilePlugInIterationMoves() {
        Run run = Run.of(1);
        Nystrom bad = new Nystrom(Engine.randomBasis(ORDER, 20, run), Arrays.copyOfRange(VALUES, 1, 21));
        Matrix exact = Matrix.identity(ORDER).columnRange(0, 3);
        Spectrum.Ritz ritz = spectrum(run).measure(exact, 3);
        for (Matrix next : List.of(
                EpsiStep.of(bad).block(ritz, run.key()), EpsiStep.of(bad).lazy(ritz, run.key()))) {
            assertArrayEquals(
                    exact.toArray(),
                    Arrays.stream(next.toArray()).map(Math::abs).toArray(),
                    1e-15);
        }
        // Plug-in inverse iteration takes u to (t I - F F')^-1 u, here with t = 1.
        Matrix u = exact.columnRange(0, 1).copy();
        Matrix along = Products.transposeTimes(bad.vectors(), u);
        Elementwise.scaleRows(
                Arrays.stream(bad.values()).map(value -> value / (1 - value)).toArray(), along);
        Products.add(1, bad.vectors(), along, u);
        assertTrue(u.get(0, 0) / Elementwise.norm(u) < 0.99);
    }

    @Test
    void aRandomStartFindsTheTopPairEvenWithAnAccurateApproximation() {
        Nystrom accurate = new Nystrom(Matrix.identity(ORDER).columnRange(0, 100), Arrays.copyOf(VALUES, 100));
        Epsi epsi = new Epsi(
                new Nystrom.Builder(
                        (data, size, run) -> RowTask.summing(0, 0, (block, sum) -> {}), Optional.empty(), 1),
                false,
                200);
        for (int seed = 0; seed < 10; seed++) {
            Run run = Run.of(seed);
            Spectrum spectrum = spectrum(run);
            Subspace found = epsi.correct(spectrum, EpsiStep.of(accurate), Engine.randomBasis(ORDER, 1, run), run);
            assertEquals(Stop.CONVERGED, found.stop());
            assertEquals(1, spectrum.measure(found.vectors(), 1).values()[0], 1e-14);
        }
    }

    @Test
    void aPreconditionerShortensDavidsonOnTheSmallestPairs() {
        double[] graded =
                IntStream.rangeClosed(1, 500).mapToDouble(i -> i * (double) i).toArray();
        Eigenproblem problem = new Eigenproblem(Operators.diagonal(graded), 3, Eigenproblem.Which.SMALLEST);
        Operator rough = Operators.diagonal(IntStream.range(0, 500)
                .mapToDouble(i -> (1 + i % 2) / graded[i])
                .toArray());
        Result<Eigenproblem.Pairs> plain = EigenMethod.of(new Davidson(Optional.empty(), Optional.empty(), 5000))
                .solve(problem, Run.of(0));
        Result<Eigenproblem.Pairs> helped = EigenMethod.of(new Davidson(Optional.empty(), Optional.of(rough), 5000))
                .solve(problem, Run.of(0));
        assertArrayEquals(new double[] {1, 4, 9}, helped.answer().values(), 1e-5);
        assertTrue(10 * helped.passes() < plain.passes(), helped.passes() + " against " + plain.passes());
    }
}
