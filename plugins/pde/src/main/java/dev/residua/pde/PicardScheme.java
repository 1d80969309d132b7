package dev.residua.pde;

import dev.residua.api.InputException;
import dev.residua.problems.Nonlinearity;
import dev.residua.problems.Parabolic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Multilevel Picard for the defect of a parabolic equation, with the levels n and the base M chosen by a pilot.
 *
 * <p>Unless F is free of u and z the estimate is biased in two ways: by the levels that are left out, and by the noise
 * of the inner estimates passing through F, which falls as 1 / M. Each is watched by the change that one more level, or
 * three times the base, would make. The search takes whichever step meets the larger, for as long as they exceed the
 * sampling error and measuring them costs only a part of the run, and keeps the plan with the least error in all.
 *
 * <p>Only the inner estimates take M^(n - l) draws of level l. The outermost draws are shared out by their variance,
 * which changes no mean, unless {@link Shape#runs} asks for that many textbook estimates.
 */
record PicardScheme(Defect defect, Shape shape) implements Scheme {
    static final int MOST_LEVELS = 8;

    /** The most samples in one draw, which cannot be interrupted. */
    private static final double DEAREST_DRAW = 1e7;

    private static final int FINER = 3;
    private static final String LEVELS = "levels";

    /** The first level may outweigh what came before it, whose parts cancel. Below this part of the values that means nothing. */
    private static final double HARMLESS_FIRST_CHANGE = 0.01;

    /** What the user has fixed. */
    record Shape(Optional<Integer> levels, Optional<Integer> base, Optional<Integer> runs) {
        Shape {
            if (runs.isPresent() && (levels.isEmpty() || base.isEmpty())) {
                throw new InputException("the option runs needs levels and base beside it");
            }
            if (levels.orElse(1) > 1 && Picard.levelCost(levels.get() - 1, base.orElse(2)) > DEAREST_DRAW) {
                throw new InputException("with " + levels.get() + " levels and base " + base.orElse(2)
                        + " one draw is past the limit of 1e7 samples; lower either");
            }
        }
    }

    private Nonlinearity nonlinearity() {
        return ((Parabolic) defect.equation()).nonlinearity();
    }

    @Override
    public long modestSamples() {
        return 2000;
    }

    @Override
    public double ampleSamples() {
        return 0x1p25 * Math.min(1, 100.0 / defect.equation().dimension());
    }

    @Override
    public List<Term> firstTerms() {
        return terms(Math.min(2, shape.levels().orElse(2)), firstBase());
    }

    /** An estimate of z is much noisier than one of u. */
    private int firstBase() {
        int base = shape.base().orElse(nonlinearity().usesGradient() ? 10 : 4);
        int levels = shape.levels().orElse(1);
        while (levels > 1 && Picard.levelCost(levels - 1, base) > DEAREST_DRAW) {
            base--;
        }
        return base;
    }

    private List<Term> terms(int levels, int base) {
        List<Term> terms = new ArrayList<>(List.of(Picard.terminal(defect), Picard.source(defect)));
        for (int level = 1; level < levels && nonlinearity().feedsBack(); level++) {
            terms.add(Picard.level(defect, level, base));
        }
        return terms;
    }

    @Override
    public Plan plan(Pilot pilot) {
        int levels = shape.levels().orElse(1);
        int base = firstBase();
        if (!nonlinearity().feedsBack()) {
            return draws(pilot, levels, base);
        }
        Plan plan = assess(pilot, levels, base);
        Plan best = plan;
        while (plan.bias(Tally::signal) > plan.samplingError() / 2
                && Double.isFinite(plan.error())
                && !pilot.isSpent()) {
            double allowance = allowance(pilot, best);
            if (shape.base().isEmpty() && isNoiseBound(pilot, plan, levels, base, allowance)) {
                base *= FINER;
            } else if (shape.levels().isEmpty() && levels < MOST_LEVELS) {
                levels++;
            } else {
                break;
            }
            if (pilot.price(Picard.level(defect, Math.max(1, levels - 1), base)) > allowance
                    || Effort.minimum(terms(levels, base)) > pilot.effort().most() / 2) {
                break;
            }
            plan = assess(pilot, levels, base);
            if (plan.error() < best.error()) {
                best = plan;
            }
        }
        return best;
    }

    /** A bias that matters to the tolerance is worth the whole budget's share. */
    private static double allowance(Pilot pilot, Plan plan) {
        boolean matters = plan.bias(Tally::size) > pilot.effort().tolerance() * pilot.scale(plan.terms()) / 2;
        return pilot.allowance(matters ? Math.max(plan.samples(), pilot.effort().most()) : plan.samples());
    }

    /** Whether the larger indicator, or most of the next level, comes from inner noise. */
    private boolean isNoiseBound(Pilot pilot, Plan plan, int levels, int base, double allowance) {
        double next = plan.biases().stream()
                .filter(bias -> bias.name().equals(LEVELS))
                .mapToDouble(bias -> bias.factor() * bias.change().signal())
                .sum();
        if (plan.bias(Tally::signal) > Math.sqrt(2) * next) {
            return true;
        }
        Term change = baseChange(levels, base);
        return pilot.price(change) <= allowance
                && pilot.measure(change, next / 2, allowance).certainSignal() > next / FINER;
    }

    private Term baseChange(int level, int base) {
        return Picard.level(defect, level, FINER * base).minus(Picard.level(defect, level, base));
    }

    private Plan draws(Pilot pilot, int levels, int base) {
        List<Term> terms = terms(levels, base);
        if (shape.runs().isEmpty()) {
            return pilot.plan(terms);
        }
        long[] draws = new long[terms.size()];
        Arrays.setAll(draws, k -> Math.round(shape.runs().get() * Math.pow(base, levels - Math.max(0, k - 1))));
        return pilot.plan(terms, draws);
    }

    private Plan assess(Pilot pilot, int levels, int base) {
        Plan plan = draws(pilot, levels, base);
        List<Term> terms = plan.terms();
        boolean diverging = false;
        Term next = Picard.level(defect, levels, base);
        if (isWithinReach(pilot, plan, next)) {
            Tally change = measure(pilot, plan, next);
            plan = plan.with(new Plan.Bias(LEVELS, levels + " to " + (levels + 1), change, 1));
            diverging = grows(pilot, terms, change);
        } else if (levels > 1) {
            Tally change = measure(pilot, plan, terms.get(levels));
            // The changes of a converging iteration shrink at least geometrically.
            double contraction =
                    levels > 2 ? Math.min(1, change.size() / pilot.size(terms.subList(levels - 1, levels))) : 0.5;
            plan = plan.with(new Plan.Bias(
                    LEVELS, (levels - 1) + " to " + levels, change, Double.isNaN(contraction) ? 1 : contraction));
            diverging = grows(pilot, terms.subList(0, levels), change);
        }
        Optional<Term> finer = IntStream.range(1, levels)
                .mapToObj(level -> baseChange(level, base))
                .reduce((lower, higher) -> lower.plus(higher));
        if (finer.isPresent() && isWithinReach(pilot, plan, finer.get())) {
            Tally change = measure(pilot, plan, finer.get());
            plan = plan.with(new Plan.Bias("base", base + " to " + FINER * base, change, FINER / (FINER - 1.0)));
        }
        return plan.concluded(diverging, new TreeMap<>(Map.of("levels", levels, "base", base)));
    }

    /** A search meets many plans, so it spends less on each than is spent on one that the user has fixed. */
    private boolean isWithinReach(Pilot pilot, Plan plan, Term term) {
        double ample = pilot.allowance(Math.max(plan.samples(), pilot.effort().most()));
        double reach = shape.levels().isPresent() ? 8 * ample : Math.max(ample, 2 * pilot.allowance(0));
        return term.cost() <= DEAREST_DRAW && pilot.price(term) <= reach;
    }

    private static Tally measure(Pilot pilot, Plan plan, Term term) {
        Plan.Bias first = new Plan.Bias("", "", pilot.measure(term), 1);
        return pilot.measure(term, plan.samplingError(), allowance(pilot, plan.with(first)));
    }

    /** Whether the change after these terms is larger than their last level, and large enough to matter. */
    private static boolean grows(Pilot pilot, List<Term> terms, Tally change) {
        double last = pilot.size(terms.size() == 2 ? terms : terms.subList(terms.size() - 1, terms.size()));
        double scale = pilot.scale(terms.subList(0, 2));
        double harmless = Math.max(pilot.effort().tolerance(), terms.size() == 2 ? HARMLESS_FIRST_CHANGE : 0);
        return !(change.size() <= 10 * Math.max(last, scale))
                || change.certainSignal() > Math.max(last, harmless * scale);
    }
}
