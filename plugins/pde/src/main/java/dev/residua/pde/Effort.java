package dev.residua.pde;

import dev.residua.api.Run;
import dev.residua.problems.PdeProblem;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How much to simulate at each point.
 *
 * @param tolerance for the standard errors, relative to the values
 * @param least the samples that are drawn even if fewer would meet it
 * @param most the budget
 */
record Effort(double tolerance, double least, double most) {
    static final double DEFAULT_TOLERANCE = 1e-3;

    /** Of each term, at each point. Fewer would give no useful standard error. */
    static final int FEWEST_DRAWS = 8;

    /** A pilot's variances are themselves uncertain, so somewhat more is drawn than they ask for. */
    private static final double MARGIN = 1.5;

    /** Each term gets this share of the samples at least, in case the pilot has missed its rare values. */
    private static final double LEAST_SHARE = 0.04;

    /** A budget alone is spent in full; otherwise the tolerance decides. */
    static Effort of(PdeProblem problem, Scheme scheme, Run run) {
        double most = (double) problem.samples().orElse(Math.max(4 * scheme.modestSamples(), (long)
                (scheme.ampleSamples() / Math.max(4, problem.points().rows()))));
        boolean inFull = problem.samples().isPresent() && run.tolerance().isEmpty();
        return new Effort(
                run.tolerance().orElse(DEFAULT_TOLERANCE),
                inFull ? most : Math.min(most, (double) scheme.modestSamples()),
                most);
    }

    /** The fewest samples in which these terms can be drawn. */
    static double minimum(List<Term> terms) {
        return FEWEST_DRAWS * terms.stream().mapToDouble(Term::cost).sum();
    }

    /** The standard error of the best sharing of one sample among terms; more samples divide it by their root. */
    static double difficulty(List<Term> terms, double[] deviations) {
        return IntStream.range(0, deviations.length)
                .mapToDouble(k -> deviations[k] * Math.sqrt(terms.get(k).cost()))
                .sum();
    }

    /**
     * Shares samples among terms by Neyman's rule, as multilevel Monte Carlo does (Giles, 2008).
     *
     * @param scale the size of the values
     */
    long[] share(List<Term> terms, double[] deviations, double scale) {
        double difficulty = difficulty(terms, deviations);
        double wanted = MARGIN * Math.pow(difficulty / (tolerance * scale), 2);
        double spare = Math.max(0, Math.min(most, wanted > least ? wanted : least) - minimum(terms));
        double even = LEAST_SHARE * terms.size();
        long[] draws = new long[terms.size()];
        Arrays.setAll(draws, k -> {
            double cost = terms.get(k).cost();
            double share = deviations[k] * Math.sqrt(cost) / difficulty;
            return FEWEST_DRAWS
                    + (long) (spare
                            / cost
                            * (Double.isNaN(share) ? 1.0 / draws.length : LEAST_SHARE + (1 - even) * share));
        });
        return draws;
    }
}
