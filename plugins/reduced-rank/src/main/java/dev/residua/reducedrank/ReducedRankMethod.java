package dev.residua.reducedrank;

import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Method;
import dev.residua.api.Refinement;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.numerics.Leading;
import dev.residua.problems.FitSpace;
import dev.residua.problems.Projection;
import dev.residua.problems.ReducedRank;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * Chooses directions, has the problem measure their fit against its lower bound, and goes deeper while the ratio is above
 * 1 + epsilon. It ends as stagnated where rounding in an ill-conditioned A keeps the two apart.
 *
 * @param inverse empty to start from the Frobenius solution, which is often good enough, and otherwise to take the
 *     cheapest
 * @param depth of the first Krylov space, in blocks; empty to derive it from epsilon
 */
record ReducedRankMethod(Optional<Inverse> inverse, Optional<Integer> depth, Projection projection)
        implements Method<ReducedRank, ReducedRank.Factors> {
    private static final int ROUNDS = 8;

    /** The error is measured to a tenth of epsilon, from below. */
    private static final double MARGIN = 0.85;

    /** The Frobenius solution is only a start, so it need be no sharper than this. */
    private static final double ROUGH = 1e-2;

    @Override
    public Result<ReducedRank.Factors> solve(ReducedRank problem, Run run) {
        boolean operator = problem.norm() == ReducedRank.Norm.OPERATOR;
        FitSpace space = new FitSpace(problem, projection, run);
        Directions directions = new Directions(space, run);
        double tolerance = space.tolerance();
        AtomicInteger rounds = new AtomicInteger();
        Supplier<Matrix> next = operator
                ? () -> weighted(directions, rounds.getAndIncrement())
                : () -> directions.frobenius(tolerance / 2, 0, rounds.getAndIncrement());
        run.detail("solver", "frobenius");
        Matrix start = operator && inverse.isEmpty()
                ? directions.frobenius(Math.min(ROUGH, tolerance), space.unexplainedNorm(), 0)
                : next.get();
        Refinement.Outcome<Matrix, FitSpace.Measured> outcome = new Refinement(
                        tolerance, operator ? MARGIN * tolerance : tolerance, ROUNDS, 0.9, 4)
                .run(start, space::measure, (last, measured) -> next.get(), run);
        return run.result(space.answer(outcome.residual()), outcome.stop(), outcome.initialError(), outcome.error());
    }

    private Matrix weighted(Directions directions, int round) {
        FitSpace space = directions.space();
        int blocks = (int) Math.ceil(1 / Math.sqrt(space.tolerance())) + 2;
        Inverse chosen = inverse.orElseGet(() -> cheapest(space, blocks));
        directions.run().detail("solver", chosen == Inverse.DENSE ? "sou-rantzer" : "block-krylov");
        // With a factor at hand, steps are cheap enough to leave the depth to the residuals.
        return directions.weighted(chosen, depth.orElse(chosen == Inverse.DENSE ? Leading.MOST_STEPS : blocks), round);
    }

    /** Conjugate gradients take about twice as many steps as the Krylov space has blocks. */
    private static Inverse cheapest(FitSpace space, int blocks) {
        int order = space.explained().cols();
        double dense = 2 * space.cost() * order + Math.pow(order, 3) / 3;
        double iterative = 2 * space.cost() * 2 * blocks * blocks * Math.max(8, space.directions());
        return dense < iterative && Memory.fits(2 * Inverse.bytes(order)) ? Inverse.DENSE : Inverse.CG;
    }
}
