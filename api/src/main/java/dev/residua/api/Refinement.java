package dev.residua.api;

import java.util.function.Function;

/**
 * The iterated arm of the template: measure the true residual, correct, and repeat.
 *
 * <p>It does what methods tend to get wrong. Every error comes from a fresh measurement of the iterate itself, the best
 * iterate is kept, and stagnation, divergence and NaN end the loop under their own names.
 *
 * @param tolerance the error at or below which the answer counts as converged
 * @param goal the error at which to stop correcting; below the tolerance where further digits are cheap but not certain
 * @param rounds the most corrections to make
 * @param progress a round makes progress if it brings the error below this share of the error at the last progress
 * @param patience how many rounds in a row may pass without progress
 */
public record Refinement(double tolerance, double goal, int rounds, double progress, int patience) {
    /** The error may grow by this factor over the best before the iteration counts as diverging. */
    private static final double DIVERGENCE = 1e6;

    /** What is left when an answer is put back into its problem. */
    public interface Residual {
        /** The size that the tolerance bounds. */
        double error();
    }

    /** Turns an iterate and its residual into a better iterate, leaving both as they were. */
    @FunctionalInterface
    public interface Corrector<A, R> {
        A correct(A iterate, R residual);
    }

    /** The best iterate with its own residual, and why the loop ended. */
    public record Outcome<A, R extends Residual>(A answer, R residual, Stop stop, double initialError) {
        public double error() {
            return residual.error();
        }
    }

    /** For correctors that should gain at least a factor of two in two rounds. */
    public static Refinement to(double tolerance, int rounds) {
        return new Refinement(tolerance, tolerance, rounds, 0.5, 2);
    }

    /** Refines {@code start}. Costs one measurement, and then one correction and one measurement a round. */
    public <A, R extends Residual> Outcome<A, R> run(
            A start, Function<A, R> measure, Corrector<A, R> corrector, Run run) {
        A iterate = start;
        R residual = measure.apply(iterate);
        double initialError = residual.error();
        A best = iterate;
        R bestResidual = residual;
        double mark = initialError;
        int idle = 0;
        Stop stop = Double.isNaN(initialError) ? Stop.NOT_FINITE : Stop.ITERATION_LIMIT;
        for (int round = 0; round < rounds && stop == Stop.ITERATION_LIMIT && residual.error() > goal; round++) {
            iterate = corrector.correct(iterate, residual);
            residual = measure.apply(iterate);
            double error = residual.error();
            run.countIteration(error);
            if (error < bestResidual.error()) {
                best = iterate;
                bestResidual = residual;
            }
            if (!Double.isFinite(error)) {
                stop = Stop.NOT_FINITE;
            } else if (error > DIVERGENCE * bestResidual.error()) {
                stop = Stop.DIVERGED;
            } else if (error < progress * mark) {
                mark = error;
                idle = 0;
            } else if (++idle >= patience || bestResidual.error() <= tolerance) {
                stop = Stop.STAGNATED;
            }
        }
        return new Outcome<>(
                best, bestResidual, bestResidual.error() <= tolerance ? Stop.CONVERGED : stop, initialError);
    }
}
