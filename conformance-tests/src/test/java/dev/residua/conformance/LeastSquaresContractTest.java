package dev.residua.conformance;

import dev.residua.api.Factory;
import dev.residua.api.Option;
import dev.residua.api.Sketch;
import dev.residua.problems.LeastSquares;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeastSquaresContractTest {
    private static final Option<Sketch> SKETCH = Option.plugin("sketch", Sketch.SLOT, "signs", "The sketch.");

    private static List<Check> checks(SketchedDescent.Flaw flaw) {
        return Trials.checks(
                new Factory<>(
                        LeastSquares.METHODS,
                        "descent",
                        "Descends.",
                        List.of(SKETCH),
                        options -> new SketchedDescent(options.get(SKETCH), flaw)),
                new Factory<>(
                        Sketch.SLOT, "signs", "Signs.", List.of(), options -> new SignSketch(SignSketch.Flaw.NONE)));
    }

    @Test
    void passesACorrectMethodThatRefusesMuch() {
        Trials.assertPasses(checks(SketchedDescent.Flaw.NONE), "gives right standard errors or none");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            FALSE_CONVERGENCE; solves a plain problem; converged, but the backward error
            UNDERSTATES_ERROR; solves a plain problem; the reported error is
            REFUSES_EVERYTHING; solves a plain problem; InputException
            SQUARES_THE_RESIDUAL_NORM; solves a plain problem; the residual norm
            CORRECTS_AGAINST_THE_SKETCH; solves a plain problem; converged, but the backward error
            CORRECTS_AGAINST_THE_SKETCH; repairs a wrong model's answer; a wrong sketch
            IGNORES_TOLERANCE; is honest at any tolerance; converged
            IGNORES_FEATURES; honours or refuses weights; backward error
            IGNORES_FEATURES; honours or refuses a ridge; backward error
            IGNORES_FEATURES; honours or refuses an intercept; the coefficients are 10 x 1
            TRUSTS_THE_MODEL; is honest under a useless model; a sketch of rank 3
            TRUSTS_THE_MODEL; is honest on hard problems; converged, but the backward error
            DRIFTS; keeps an exact answer under a wrong model; a wrong sketch
            OVERWRITES_B; leaves its input untouched; b afterwards
            UNSEEDED; gives the same bits at any thread count; the same seed
            """)
    void catchesAFlaw(SketchedDescent.Flaw flaw, String check, String reason) {
        Trials.assertCaught(checks(flaw), check, reason);
    }
}
