package dev.residua.pde;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.Run;
import dev.residua.kernels.Vectors;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Draws at a few of the points, from which every choice is made. They never enter the answer: stopping on its own
 * standard error would bias it.
 */
final class Pilot {
    private static final int POINTS = 32;

    /** At all points together. */
    private static final int FIRST_DRAWS = 2048;

    private static final int FEWEST_DRAWS = 64;

    /** A multiple of the least effort. */
    private static final int MOST_FOR_RESOLVING = 4;

    private final Matrix points;
    private final int allPoints;
    private final Effort effort;
    private final double[] guess;
    private final double modest;
    private final Run run;
    private final Map<String, Tally> tallies = new HashMap<>();
    private double spent;

    Pilot(Defect defect, Matrix all, Scheme scheme, Effort effort, Run run) {
        this.effort = effort;
        this.run = run;
        points = choose(all);
        allPoints = all.rows();
        guess = defect.guess(points);
        modest = 32.0 * (double) scheme.modestSamples();
    }

    /** Some of the rows, one from each of a few equal stretches, so that a grid's period cannot hide a part of it. */
    static Matrix choose(Matrix all) {
        int count = Math.min(POINTS, all.rows());
        Matrix chosen = Matrix.zeros(count, all.cols());
        for (int i = 0; i < count; i++) {
            int first = Parallel.boundary(all.rows(), count, i);
            int row = first + (int) Key.of(0).below(i, Parallel.boundary(all.rows(), count, i + 1) - first);
            all.rowRange(row, row + 1).copyTo(chosen.rowRange(i, i + 1));
        }
        return chosen;
    }

    Effort effort() {
        return effort;
    }

    /** The samples that one measurement may take beside a run with this many for each point. */
    double allowance(double samples) {
        return Math.max(4 * modest, samples * allPoints / 8);
    }

    /** The fewest samples in which a term can be measured. */
    double price(Term term) {
        return (double) draws(FEWEST_DRAWS) * points.rows() * term.cost();
    }

    private long draws(double inAll) {
        return (long) Math.max(4, inAll / points.rows());
    }

    /** A first look at a term. */
    Tally measure(Term term) {
        return tallies.computeIfAbsent(
                term.name(),
                name -> draw(term, draws(Math.max(FEWEST_DRAWS, Math.min(FIRST_DRAWS, modest / term.cost())))));
    }

    /** Looks closer, within an allowance, until the mean stands out from its noise or the noise is below a resolution. */
    Tally measure(Term term, double resolution, double allowance) {
        Tally tally = measure(term);
        while (tally.noise() > resolution / 2
                && tally.certainSignal() < tally.noise()
                && 4.0 * (double) tally.draws() * points.rows() * term.cost() <= allowance) {
            tally = draw(term, 4 * tally.draws());
        }
        tallies.put(term.name(), tally);
        return tally;
    }

    /** Whether choosing has cost as much as the run itself may. */
    boolean isSpent() {
        return spent > 8 * allowance(effort.most());
    }

    private Tally draw(Term term, long draws) {
        spent += (double) draws * points.rows() * term.cost();
        return Tally.of(term, points, draws, run.key().child(term.name()).child(draws), done -> run.checkCancelled());
    }

    double[] deviations(List<Term> terms) {
        return terms.stream().mapToDouble(term -> measure(term).deviation()).toArray();
    }

    /** The root mean square of the sum of these terms' means. */
    double size(List<Term> terms) {
        return Tally.rootMeanSquare(sum(terms, new double[guess.length]));
    }

    /** The root mean square of the values that these terms give. */
    double scale(List<Term> terms) {
        return Tally.rootMeanSquare(sum(terms, guess.clone()));
    }

    private double[] sum(List<Term> terms, double[] sums) {
        terms.forEach(term -> Vectors.combine(1, measure(term).means(), 1, sums));
        return sums;
    }

    /** Draws these terms as often as the effort asks. */
    Plan plan(List<Term> terms) {
        return plan(terms, effort.share(terms, deviations(terms), scale(terms)));
    }

    /**
     * A plan's draws, and a few times more if their noise would be over half of the correction. A surrogate may be better
     * than the tolerance, and should then not be made worse.
     */
    long[] resolving(Plan plan) {
        double room = Math.min(effort.most(), MOST_FOR_RESOLVING * effort.least()) / plan.samples();
        if (room < 1.2) {
            return plan.draws();
        }
        Sweep trial = Sweep.of(plan.terms(), plan.draws(), points, new double[guess.length], run.child("trial"));
        double noise = trial.error() * trial.error();
        double factor = Math.max(1, noise < 1 ? Math.min(room, 4 * noise / (1 - noise)) : room);
        return Arrays.stream(plan.draws())
                .map(draws -> (long) (factor * (double) draws))
                .toArray();
    }

    Plan plan(List<Term> terms, long[] draws) {
        double[] errors = deviations(terms);
        Arrays.setAll(errors, k -> errors[k] / Math.sqrt((double) draws[k]));
        return new Plan(terms, draws, Vectors.norm(errors), List.of(), false, Map.of());
    }
}
