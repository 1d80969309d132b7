package dev.residua.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import dev.residua.problems.Approximation;
import dev.residua.api.Approximator;
import dev.residua.problems.Corrector;
import dev.residua.problems.Design;
import dev.residua.kernels.Elementwise;
import java.util.List;
import dev.residua.api.Matrix;
import dev.residua.kernels.Operators;
import java.util.Optional;
import dev.residua.Residua;
import org.junit.jupiter.api.Test;
import dev.residua.api.Transposable;
import java.util.function.UnaryOperator;

/** Spoils bundled stages of least squares in the ways that stages go wrong. */
class StageContractsTest {
    private static final Corrector CG = Residua.catalog().create(Corrector.SLOT, "cg");

    private static List<Check> spoilt(UnaryOperator<Approximation> flaw) {
        Approximator<Design, Optional<Approximation>> qr = Residua.catalog().create(Approximation.SOLVERS, "qr");
        return Trials.checks(Approximation.SOLVERS, () -> (design, run) -> qr.approximate(design, run).map(flaw));
    }

    private static List<Check> checks(Corrector corrector) {
        return Trials.checks(Corrector.SLOT, () -> corrector);
    }

    @Test
    void catchesAPreconditionerThatLosesADirection() {
        Trials.assertCaught(
                spoilt(model -> {
                    Matrix p = Operators.toDense(model.preconditioner());
                    p.columnRange(0, 1).fill(0);
                    return new Approximation(model.start(), Operators.of(p), 1);
                }),
                "approximates a plain problem",
                "condition number rises");
    }

    @Test
    void catchesAStartThatIsFarWorseThanZero() {
        Trials.assertCaught(
                spoilt(model -> new Approximation(Elementwise.plus(model.start(), -5, model.start()), model.preconditioner(), 1)),
                "approximates a plain problem",
                "the start has a residual");
    }

    @Test
    void catchesAWrongTranspose() {
        Trials.assertCaught(
                spoilt(model -> {
                    Transposable p = model.preconditioner();
                    return new Approximation(model.start(), Operators.of(p.rows(), p.cols(), p::times, p::times), 1);
                }),
                "satisfies the adjoint identity",
                "against");
    }

    @Test
    void catchesACorrectorThatTrustsItsModel() {
        List<Check> checks = checks((design, model, x, gradient, reductions, run) ->
                model.preconditioner().times(model.preconditioner().transposeTimes(gradient)));
        assertEquals(Verdict.Status.PASSED, Trials.verdict(checks, "corrects a wrong start").status());
        Trials.assertCaught(checks, "repairs a wrong model", "after 20 rounds");
    }

    @Test
    void catchesACorrectorThatWorksInItsArguments() {
        Trials.assertCaught(
                checks((design, model, x, gradient, reductions, run) -> {
                    Matrix step = CG.step(design, model, x, gradient, reductions, run);
                    gradient.fill(0);
                    return step;
                }),
                "leaves its arguments untouched",
                "the gradient afterwards");
    }
}
