package dev.residua.integrals;

import dev.residua.api.Estimate;
import dev.residua.api.Method;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.problems.Average;
import dev.residua.problems.Integral;
import java.util.Locale;

/**
 * Runs a scheme to a number of samples or to a tolerance, and withholds the interval when the tail is heavy.
 *
 * <p>A tolerance is turned into a count by pilots that are discarded: the answer comes from one fresh sample whose size
 * was fixed before it was drawn. Only if that misses the tolerance does it become a pilot in its turn.
 */
record IntegralMethod(Scheme scheme) implements Method<Integral, Average> {
    private static final double DEFAULT_TOLERANCE = 1e-3;
    private static final long FIRST_PILOT = 4096;

    /** A pilot's variance is itself uncertain, so more is drawn than it asks for. */
    private static final double MARGIN = 2;

    /** A model improves with its sample, so a small pilot asks for too much and is believed only this far. */
    private static final double GROWTH = 32;

    /** The default budget, in coordinates and in points: some seconds for a formula. */
    private static final long BUDGET_COORDINATES = 1L << 30;

    private static final long BUDGET_POINTS = 1L << 27;

    /** Estimates an integral from exactly so many evaluations. */
    @FunctionalInterface
    interface Scheme {
        Round draw(Integral problem, long samples, Run run);
    }

    @Override
    public Result<Average> solve(Integral problem, Run run) {
        try {
            if (problem.samples().isEmpty() || run.tolerance().isPresent()) {
                return toTolerance(problem, run.tolerance().orElse(DEFAULT_TOLERANCE), run);
            }
            long samples = problem.samples().getAsLong();
            return finish(draw(problem, samples, run), samples, Stop.APPROXIMATE, run);
        } catch (PointStream.NotFinite failure) {
            run.warn(String.valueOf(failure.getMessage()));
            Average nothing = new Average(Intervals.unbounded(Double.NaN, 0), Double.NaN, 0);
            return run.result(nothing, Stop.NOT_FINITE, Double.NaN, Double.NaN);
        }
    }

    private Round draw(Integral problem, long samples, Run run) {
        Round round = scheme.draw(problem, samples, run);
        if (!Double.isFinite(round.estimate().high() - round.estimate().low())) {
            throw new PointStream.NotFinite("the sums overflow, or the model is not finite; scale the integrand down");
        }
        run.countIteration(round.error());
        return round;
    }

    private Result<Average> toTolerance(Integral problem, double tolerance, Run run) {
        long budget = problem.samples().orElse(Math.min(BUDGET_POINTS, BUDGET_COORDINATES / problem.dimension()));
        long spent = 0;
        double wanted = FIRST_PILOT;
        boolean counts = false;
        while (true) {
            // A round that would leave too little for a larger one takes all that is left.
            long left = budget - spent;
            long samples = wanted * (counts ? 2 : 4) > (double) left ? left : (long) wanted;
            Round round = draw(problem, samples, run.child(spent));
            spent += samples;
            boolean met = round.error() <= tolerance;
            // Equal values may be all that a small sample sees of a narrow peak.
            boolean flat = round.values().deviation() == 0;
            if (met && (spent == budget || (counts && !flat))) {
                return finish(round, spent, Stop.CONVERGED, run);
            }
            if (spent == budget) {
                warnOfBudget(round, budget, run);
                return finish(round, spent, Stop.APPROXIMATE, run);
            }
            if (flat && samples >= FIRST_PILOT * GROWTH * GROWTH) {
                return finish(round, spent, met ? Stop.CONVERGED : Stop.APPROXIMATE, run);
            }
            double factor = flat ? Double.POSITIVE_INFINITY : MARGIN * Math.pow(round.error() / tolerance, 2);
            counts = factor <= GROWTH;
            wanted = samples * Math.max(1, Math.min(GROWTH, factor));
        }
    }

    private static void warnOfBudget(Round round, long budget, Run run) {
        if (round.tail().isHeavy()) {
            return;
        }
        boolean nearZero = round.estimate().low() <= 0 && round.estimate().high() >= 0;
        run.warn(
                nearZero
                        ? "the interval contains 0, so a relative tolerance cannot be met; read its absolute width"
                        : "the budget of " + budget + " samples ended before the tolerance was met; give more samples");
    }

    private static Result<Average> finish(Round round, long evaluations, Stop stop, Run run) {
        Estimate estimate = round.estimate();
        if (round.tail().isHeavy()) {
            run.warn(String.format(
                    Locale.ROOT,
                    "no interval is valid: the tail is heavy (index %.2g, where a finite variance needs more than 2), so"
                            + " rare values decide the integral%s",
                    1 / round.tail().growth(),
                    round.tail().growth() > 0.9 ? ", which may not exist" : ""));
            estimate = Intervals.unbounded(estimate.value(), estimate.samples());
        } else if (round.values().deviation() == 0) {
            run.warn("the integrand had one value at all " + estimate.samples()
                    + " points; a feature that none of them hit is not in the interval");
        }
        return run.result(
                new Average(estimate, round.gain(), evaluations),
                stop,
                run.firstError().orElse(round.error()),
                round.error());
    }
}
