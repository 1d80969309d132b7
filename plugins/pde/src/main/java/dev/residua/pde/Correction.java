package dev.residua.pde;

import dev.residua.api.InputException;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.kernels.Vectors;
import dev.residua.problems.Parabolic;
import dev.residua.problems.PdeProblem;
import dev.residua.problems.PointValues;
import dev.residua.problems.Surrogate;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/**
 * Takes a surrogate's values and adds the simulated defect. Without a surrogate, that is plain simulation.
 *
 * <p>A poor surrogate's defect is harder to simulate than the equation itself. The guard therefore tries all, half and
 * none of the surrogate on a pilot, and keeps the weight whose draws vary least. It sees variance, and not bias.
 *
 * @param shell the part of a domain's size within which a walk ends; by default a tenth of the tolerance
 */
record Correction(boolean guard, PicardScheme.Shape shape, Optional<Double> shell) {
    private static final double[] WEIGHTS = {1, 0.5, 0};

    /** A pilot that has missed the variance is followed by a larger run, and the first run becomes the pilot. */
    private static final int ATTEMPTS = 3;

    Result<PointValues> solve(PdeProblem problem, Optional<Surrogate> surrogate, Run run) {
        Defect whole = new Defect(problem.equation(), surrogate, 1);
        double[] own = whole.guess(problem.points());
        try {
            return simulate(problem, whole, own, run);
        } catch (Walk.Endless endless) {
            return unfinished(problem, endless, run);
        }
    }

    /** Leaving out the walks that do not end would bias the rest, so there are no values at all. */
    static Result<PointValues> unfinished(PdeProblem problem, Walk.Endless endless, Run run) {
        run.warn(Objects.requireNonNull(endless.getMessage()));
        double[] unknown = new double[problem.points().rows()];
        Arrays.fill(unknown, Double.NaN);
        PointValues values = new PointValues(unknown, unknown, unknown, List.of(), false, problem.surrogate(), 1, 0);
        return run.result(values, Stop.ITERATION_LIMIT, Double.NaN, Double.NaN);
    }

    private Scheme scheme(PdeProblem problem, Defect defect, Run run) {
        if (problem.equation() instanceof Parabolic) {
            return new PicardScheme(defect, shape);
        }
        double tolerance = run.tolerance().orElse(Effort.DEFAULT_TOLERANCE);
        return new WalkScheme(defect, problem.points(), shell.orElse(Math.min(1e-4, tolerance / 10)));
    }

    /** A weight of the surrogate, ready to be tried. */
    private record Candidate(Defect defect, Scheme scheme, Pilot pilot) {
        double difficulty() {
            List<Term> terms = scheme.firstTerms();
            double difficulty = Effort.difficulty(terms, pilot.deviations(terms));
            return Double.isNaN(difficulty) ? Double.POSITIVE_INFINITY : difficulty;
        }
    }

    private Candidate choose(PdeProblem problem, Defect whole, double[] own, Run run) {
        boolean finite = Arrays.stream(own).allMatch(Double::isFinite);
        double[] weights = whole.surrogate().isEmpty() || (guard && !finite)
                ? new double[] {0}
                : guard ? WEIGHTS : new double[] {1};
        return Arrays.stream(weights)
                .mapToObj(whole::withWeight)
                .map(defect -> {
                    Scheme scheme = scheme(problem, defect, run);
                    Effort effort = Effort.of(problem, scheme, run);
                    return new Candidate(
                            defect, scheme, new Pilot(defect, problem.points(), scheme, effort, run.child("pilot")));
                })
                .min(Comparator.comparingDouble(Candidate::difficulty))
                .orElseThrow();
    }

    private Result<PointValues> simulate(PdeProblem problem, Defect whole, double[] own, Run run) {
        Candidate chosen = choose(problem, whole, own, run);
        Effort effort = chosen.pilot().effort();
        Plan plan = chosen.scheme().plan(chosen.pilot());
        if (problem.samples().isPresent() && plan.samples() > effort.most()) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "these levels, base and runs need %.0f samples for each point, but the budget is %.0f",
                    plan.samples(),
                    effort.most()));
        }
        double[] guess = chosen.defect().guess(problem.points());
        boolean improving =
                chosen.defect().surrogate().isPresent() && chosen.defect().weight() > 0;
        long[] draws = improving && shape.runs().isEmpty() ? chosen.pilot().resolving(plan) : plan.draws();
        Sweep sweep = Sweep.of(
                plan.terms(), draws, problem.points(), guess, run.child("draws").child(0));
        for (int attempt = 1;
                attempt < ATTEMPTS && shape.runs().isEmpty() && sweep.error() > effort.tolerance();
                attempt++) {
            long[] more = effort.share(plan.terms(), sweep.deviations(), sweep.scale());
            if (Sweep.samples(plan.terms(), more) < 1.2 * sweep.samples()) {
                break;
            }
            sweep = Sweep.of(
                    plan.terms(),
                    more,
                    problem.points(),
                    guess,
                    run.child("draws").child(attempt));
        }
        return conclude(chosen.defect(), plan, sweep, own, effort.tolerance(), run);
    }

    private static Result<PointValues> conclude(
            Defect defect, Plan plan, Sweep sweep, double[] own, double tolerance, Run run) {
        plan.details().forEach(run::detail);
        if (defect.surrogate().isPresent() && defect.weight() < 1) {
            run.warn("the surrogate is poor, so " + (defect.weight() == 0 ? "none" : "half") + " of it was used");
        }
        List<PointValues.Indicator> indicators = plan.biases().stream()
                .map(bias -> new PointValues.Indicator(
                        bias.name(),
                        bias.refinement(),
                        sweep.relative(bias.change().size()),
                        sweep.relative(bias.change().noise())))
                .toList();
        boolean unbiased = defect.equation() instanceof Parabolic parabolic
                && !parabolic.nonlinearity().feedsBack();
        PointValues values = new PointValues(
                sweep.values(), own, sweep.errors(), indicators, unbiased, defect.surrogate(), defect.weight(), (long)
                        sweep.samples());
        double[] change = own.clone();
        Vectors.combine(1, sweep.values(), -1, change);
        run.countIteration(sweep.error());
        return run.result(
                values,
                status(plan, sweep, tolerance, run),
                sweep.relative(Tally.rootMeanSquare(change)),
                sweep.error());
    }

    private static Stop status(Plan plan, Sweep sweep, double tolerance, Run run) {
        if (!Double.isFinite(sweep.scale()) || Double.isNaN(sweep.error())) {
            run.warn("a sample was NaN or infinite; the equation's functions must be defined wherever a path can go");
            return Stop.NOT_FINITE;
        }
        if (plan.diverging()) {
            run.warn("the Picard iteration changes more with each level; a better surrogate, a shorter horizon or a"
                    + " larger base may help");
            return Stop.DIVERGED;
        }
        double bias = sweep.relative(plan.bias(Tally::signal));
        if (sweep.relative(plan.bias(Tally::certainSignal)) > Math.max(tolerance, sweep.error())) {
            run.warn(String.format(
                    Locale.ROOT,
                    "the bias indicators, at %.1e of the values, exceed the standard errors, which leave bias out",
                    bias));
        }
        return sweep.error() <= tolerance && bias <= tolerance ? Stop.CONVERGED : Stop.APPROXIMATE;
    }
}
