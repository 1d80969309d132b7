package dev.residua.leastsquares;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Refinement;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.problems.Design;
import dev.residua.problems.Logistic;
import dev.residua.problems.LogisticFit;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Newton's method with a line search for logistic regression, from zero. The Hessian may be approximate: the true
 * gradient decides the answer, and the Hessian only the speed.
 *
 * <p>Where a plane separates the labels and there is no penalty, the gradient vanishes only at infinity. That shows as
 * an iterate that separates them, or as a Newton step that is still long when the gradient is gone, and ends as
 * {@link Stop#DIVERGED}.
 */
record LogisticNewton(HessianSolver solver, int steps) implements Method<Logistic, LogisticFit> {
    private static final double TOLERANCE = 1e-10;
    private static final double GOAL = 1e-12;

    /** The objective falls at every step, but the gradient may rise for a while. */
    private static final int PATIENCE = 20;

    private static final double PROGRESS = 0.9;

    /** On a separable problem, a Newton step raises the least margin by about 1 for ever. */
    private static final double LONG_STEP = 0.1;

    @Override
    public Result<LogisticFit> solve(Logistic problem, Run run) {
        LogisticLoss loss = new LogisticLoss(problem, run);
        Refinement refinement = new Refinement(
                run.tolerance().orElse(TOLERANCE), run.tolerance().orElse(GOAL), steps, PROGRESS, PATIENCE);
        AtomicReference<double[]> lastChanges = new AtomicReference<>(new double[] {Double.POSITIVE_INFINITY});
        Refinement.Outcome<Matrix, LogisticLoss.Point> outcome = refinement.run(
                Matrix.zeros(problem.unknowns(), 1),
                loss::at,
                (x, point) -> {
                    Matrix direction = direction(loss, point, run);
                    double[] changes = loss.margins(direction);
                    lastChanges.set(changes);
                    return Elementwise.plus(x, loss.stepLength(x, point, direction, changes), direction);
                },
                run);
        Stop stop = outcome.stop();
        if (problem.ridge() == 0
                && isSeparable(loss, outcome.residual(), Objects.requireNonNull(lastChanges.get()), run)) {
            stop = Stop.DIVERGED;
            run.warn("the labels are separable, at least in part, so the best coefficients are infinite;"
                    + " add a ridge penalty");
        }
        LogisticFit fit = new LogisticFit(
                outcome.answer(),
                problem.hasIntercept(),
                problem.positiveLabel(),
                loss.objective(outcome.answer(), outcome.residual()));
        return run.result(fit, stop, outcome.initialError(), outcome.error());
    }

    /** After a short Newton step, the next one need not be computed to know that it is short too. */
    private boolean isSeparable(LogisticLoss loss, LogisticLoss.Point point, double[] lastChanges, Run run) {
        return loss.separates(point)
                || (point.error() > 0
                        && point.error() <= TOLERANCE
                        && Arrays.stream(lastChanges).anyMatch(change -> change > LONG_STEP / 10)
                        && Arrays.stream(loss.margins(direction(loss, point, run)))
                                .anyMatch(change -> change > LONG_STEP));
    }

    private Matrix direction(LogisticLoss loss, LogisticLoss.Point point, Run run) {
        Design design = loss.hessian(point);
        double[] units = design.columnNorms();
        double[] norms = design.callerNorms();
        Arrays.setAll(units, j -> units[j] == 0 ? 0 : units[j] / norms[j]);
        Transposable toWorking = Operators.diagonal(units);
        return toWorking.times(solver.solve(design, toWorking.times(point.descent()), run.child(run.passes())));
    }
}
