package dev.residua.leastsquares;

import dev.residua.problems.Corrector;
import dev.residua.api.Matrix;
import dev.residua.api.Refinement;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.problems.Design;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;

/** The iterated template on a design and a model of it: measure the true residual, correct, repeat. */
final class Correction {
    /** Enough for a corrector that solves each step to the reduction asked of it. */
    static final int USUAL_ROUNDS = 12;

    /** Up to this much work for a pass, residuals are computed in twice the precision from the start. */
    private static final long SMALL = 1 << 19;

    /** A stall below this error is put down to rounding in the residual rather than to the model. */
    private static final double ROUNDING_STALL = 1e-13;

    /** Steps aim this much lower than needed, because missing the goal costs a whole round. */
    private static final double MARGIN = 0.25;

    private static final int POLISHING_ROUNDS = 8;

    /** Coefficients that contribute less than this share of the largest are not polished to their own last digit. */
    private static final double NEGLIGIBLE_SHARE = 1e-8;

    private final Design design;
    private final Model model;
    private final Run run;
    private final ErrorScale scale;
    private final Refinement refinement;

    Correction(Design design, Model model, int rounds, Run run) {
        this.design = design;
        this.model = model;
        this.run = run;
        scale = new ErrorScale(design, run);
        Factor factor = model.factor();
        refinement = scale.refinement(factor.largest(), factor.dropped(), rounds);
    }

    /** The model's own answer with its real error, for methods that do not correct. One pass. */
    Attempt uncorrected() {
        Measurement measured = measure(model.start(), false);
        Stop stop = Double.isFinite(measured.error()) ? Stop.APPROXIMATE : Stop.NOT_FINITE;
        return attempt(model.start(), measured, stop, measured.error());
    }

    /** Corrects until the backward error meets the tolerance, and small problems on to their last digit. */
    Attempt with(Corrector corrector) {
        boolean exactResiduals = design.storage() != Design.Storage.MATRIX_FREE;
        long entries = design.storedEntries() * (design.storage() == Design.Storage.SPARSE ? 4 : 1);
        boolean small = exactResiduals && (entries + 16 * design.problem().rows()) * design.targets() <= SMALL;
        Refinement.Outcome<Matrix, Measurement> outcome = refine(model.start(), corrector, small);
        double initialError = outcome.initialError();
        if (outcome.stop() == Stop.STAGNATED && outcome.error() < ROUNDING_STALL && exactResiduals && !small) {
            outcome = refine(outcome.answer(), corrector, true);
        }
        return small && outcome.stop() == Stop.CONVERGED && run.tolerance().isEmpty()
                ? polish(outcome.answer(), outcome.residual(), corrector, initialError)
                : attempt(outcome.answer(), outcome.residual(), outcome.stop(), initialError);
    }

    private Refinement.Outcome<Matrix, Measurement> refine(Matrix start, Corrector corrector, boolean twofold) {
        // Applying the preconditioner loses this much, so a step cannot be solved for any more accurately.
        double attainable = Math.min(0.01, 0.1 * Factor.EPSILON * model.factor().scaledCondition());
        return refinement.run(
                start,
                x -> measure(x, twofold),
                (x, measured) -> {
                    double[] reductions = Arrays.stream(measured.errors())
                            .map(error -> Math.min(1, Math.max(attainable, MARGIN * refinement.goal() / error)))
                            .toArray();
                    return Elementwise.plus(x, 1, step(corrector, x, measured, reductions));
                },
                run);
    }

    /**
     * A backward error at rounding level still leaves the coefficients wrong by the condition number, or its square,
     * times the roundoff. With exact residuals, further steps remove that too, for as long as they shrink.
     */
    private Attempt polish(Matrix start, Measurement measuredStart, Corrector corrector, double initialError) {
        double[] reductions = new double[design.targets()];
        Arrays.fill(reductions, Math.min(0.01, Math.max(1e-4, 2 * model.distortion())));
        Matrix x = start;
        Measurement measured = measuredStart;
        Attempt best = attempt(x, measured, Stop.CONVERGED, initialError);
        double previous = Double.POSITIVE_INFINITY;
        for (int round = 0; round < POLISHING_ROUNDS; round++) {
            Matrix step = step(corrector, x, measured, reductions);
            double size =
                    Elementwise.norm(Operators.diagonal(design.columnNorms()).times(step));
            if (!(size < previous / 2) || changesNoDigit(step, x)) {
                break;
            }
            previous = size;
            x = Elementwise.plus(x, 1, step);
            measured = measure(x, true);
            run.countIteration(measured.error());
            if (measured.error() <= refinement.tolerance()) {
                best = attempt(x, measured, Stop.CONVERGED, initialError);
            }
        }
        return best;
    }

    private boolean changesNoDigit(Matrix step, Matrix x) {
        double[] norms = design.columnNorms();
        double[] sizes = scale.sizes(x);
        for (int i = 0; i < x.rows(); i++) {
            for (int j = 0; j < x.cols(); j++) {
                double share = Math.max(norms[i] * Math.abs(x.get(i, j)), NEGLIGIBLE_SHARE * sizes[j]);
                if (norms[i] * Math.abs(step.get(i, j)) > Factor.EPSILON * share) {
                    return false;
                }
            }
        }
        return true;
    }

    private Matrix step(Corrector corrector, Matrix x, Measurement measured, double[] reductions) {
        return corrector.step(design, model.approximation(), x, measured.residual().gradient(), reductions, run.child(run.passes()));
    }

    private Measurement measure(Matrix x, boolean twofold) {
        Design.Residual residual = twofold ? design.twofoldResidual(x) : design.residual(x);
        return Measurement.of(residual, x, model.factor(), scale, refinement.goal());
    }

    private Attempt attempt(Matrix x, Measurement measured, Stop stop, double initialError) {
        Factor factor = model.factor();
        return new Attempt(
                x,
                stop,
                initialError,
                measured.error(),
                measured.residual().dataNorms(),
                OptionalInt.of(factor.rank()),
                factor::condition,
                Optional.of(model));
    }
}
