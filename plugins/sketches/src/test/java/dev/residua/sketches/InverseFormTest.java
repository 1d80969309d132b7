package dev.residua.sketches;

import static dev.residua.sketches.Fixtures.gaussian;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Estimate;
import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Result;
import dev.residua.api.RowSource;
import dev.residua.api.Run;
import dev.residua.api.Settings;
import dev.residua.api.Stop;
import dev.residua.kernels.Elementwise;
import dev.residua.problems.InverseForm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InverseFormTest {
    /** A normal mean strays this many standard errors less than once in a million. */
    private static final double LIMIT = 5;

    private static final int COLS = 8;

    /** The trace of diag(1, 2, ..., 8). */
    private static final double TRACE = 36;

    /** Orthogonal columns whose squared lengths are 1, 1/2, 1/3 and so on. */
    private static RowSource known(Matrix spanning) {
        Matrix a = Fixtures.basis(spanning);
        for (int j = 0; j < COLS; j++) {
            Elementwise.scale(1 / Math.sqrt(j + 1.0), a.columnRange(j, j + 1));
        }
        return RowSource.of(a);
    }

    private static Result<Estimate> solve(String method, InverseForm problem, long seed) {
        return Fixtures.create(InverseForm.METHODS, method).solve(problem, Run.of(seed));
    }

    @Test
    void exactValuesMatchAHandComputation() {
        // A'A = [2 1; 1 2], whose inverse is [2 -1; -1 2] / 3.
        RowSource a = RowSource.of(Matrix.wrap(3, 2, new double[] {1, 0, 1, 1, 0, 1}));
        Matrix c = Matrix.wrap(2, 2, new double[] {1, 2, 0, 5});
        assertEquals(4.0 / 3, solve("exact", InverseForm.trace(a), 0).answer().value(), 1e-14);
        assertEquals(
                10.0 / 3, solve("exact", InverseForm.trace(a, c), 0).answer().value(), 1e-14);
        assertEquals(
                14.0 / 3,
                solve("exact", InverseForm.quadratic(a, 1, 3), 0).answer().value(),
                1e-14);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gaussian", "orthogonal"})
    void correctedAveragesKeepImprovingWhereUncorrectedOnesStall(String sketch) {
        InverseForm problem = InverseForm.trace(known(Fixtures.uneven(80, COLS, 1)));
        double previous = Double.POSITIVE_INFINITY;
        for (int samples : new int[] {250, 4000}) {
            String method = "average size=32 sketch=" + sketch + " samples=" + samples;
            Result<Estimate> corrected = solve(method, problem, 1);
            double standardError = corrected.answer().standardError();
            assertEquals(TRACE, corrected.answer().value(), LIMIT * standardError);
            assertTrue(standardError < previous / 2 && corrected.warnings().isEmpty());
            previous = standardError;
            Result<Estimate> plain = solve(method + " correct=false", problem, 1);
            assertTrue(plain.answer().low() > 1.15 * TRACE && !plain.warnings().isEmpty());
        }
    }

    @ParameterizedTest
    @CsvSource({"less, true", "less, false", "rademacher, true", "sparse-sign, true", "srht, false", "dct, false"})
    void otherSketchesLoseMostOfTheirBiasAndSaySo(String sketch, boolean uneven) {
        InverseForm problem = InverseForm.trace(known(uneven ? Fixtures.uneven(250, COLS, 1) : gaussian(250, COLS, 1)));
        Result<Estimate> result = solve("average size=40 samples=1500 sketch=" + sketch, problem, 1);
        Estimate estimate = result.answer();
        double uncorrected =
                estimate.value() * Double.parseDouble(result.details().get("correction"));
        // The bias is about d / (m - d); the fourth moments of S can leave 2 / (m - d) of it, a quarter here.
        assertEquals(TRACE, estimate.value(), TRACE * 2 / (40 - COLS) + LIMIT * estimate.standardError());
        assertTrue(uncorrected - TRACE > 3 * Math.abs(estimate.value() - TRACE));
        assertEquals(1, result.warnings().size());
    }

    @Test
    void intervalsCover() {
        InverseForm problem = InverseForm.quadratic(known(Fixtures.uneven(20, COLS, 1)), 1, 1, 1, 1, 1, 1, 1, 1);
        int misses = 0;
        for (int seed = 0; seed < 300; seed++) {
            Estimate estimate = solve("average", problem, seed).answer();
            misses += estimate.low() <= TRACE && TRACE <= estimate.high() ? 0 : 1;
        }
        // At a rate of 5% to 6%, the count leaves this range less than once in 10^4.
        assertTrue(misses >= 3 && misses <= 36, misses + " misses");
    }

    @Test
    void aToleranceSetsTheSamples() {
        InverseForm problem = InverseForm.trace(known(gaussian(20, COLS, 1)));
        Result<Estimate> result = Fixtures.create(InverseForm.METHODS, "average")
                .solve(problem, Run.of(Settings.defaults().withTolerance(0.01)));
        assertEquals(Stop.CONVERGED, result.stop());
        assertEquals(TRACE, result.answer().value(), LIMIT * result.answer().standardError());
    }

    private static void assertRefused(String cause, String method, Matrix a) {
        String message = assertThrows(InputException.class, () -> solve(method, InverseForm.trace(RowSource.of(a)), 0))
                .getMessage();
        assertTrue(message.contains(cause), message);
    }

    @Test
    void eachReasonForNoAnswerIsNamed() {
        Matrix a = Matrix.zeros(5000, 3);
        a.set(0, 0, 1);
        a.set(1, 1, 1);
        assertRefused("but rank 2", "average", a);
        assertRefused("but rank 2", "exact", a);
        a.set(2, 2, 1);
        assertRefused("raise size", "average sketch=uniform", a);
        assertRefused("at least 7", "average size=6", a);
        assertRefused("at least as many rows", "average", gaussian(2, 3, 1));
    }
}
