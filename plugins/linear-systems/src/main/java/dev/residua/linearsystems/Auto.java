package dev.residua.linearsystems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Operator;
import dev.residua.api.Preconditioner;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.problems.LinearSystem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Tries the cheapest pair of solver and preconditioner that the matrix's symmetry, diagonal and storage allow, and a
 * stronger one after each failure. The detail {@code attempts} lists them with their outcomes.
 *
 * @param chosen a preconditioner to try before all others
 * @param limit the most inner steps of each attempt
 */
record Auto(Optional<Preconditioner> chosen, Optional<Integer> limit) implements Method<LinearSystem, Matrix> {
    /** Roughly the most multiplications of the strongest factorisation. It is complete up to order 3400. */
    private static final double FACTOR_WORK = 4e10;

    /** A factorisation that is nearly complete needs few steps, or is no good. */
    private static final int STEPS_WITH_FACTOR = 300;

    private static final int ROUNDS_WITH_EXACT_FACTOR = 4;

    /** Below this order for each right-hand side, correcting a single-precision factor costs more than it saves. */
    private static final int ORDER_PER_SIDE = 1200;

    private record Rung(String preconditioner, Attempt attempt) {
        String label() {
            return attempt.krylov().name() + " + " + preconditioner;
        }
    }

    @Override
    public Result<Matrix> solve(LinearSystem problem, Run run) {
        List<String> attempts = new ArrayList<>();
        Attempt.Outcome best = null;
        for (Rung rung : ladder(problem.a(), problem.b().cols(), run)) {
            try {
                Attempt.Outcome outcome = rung.attempt().run(problem, run);
                attempts.add(rung.label() + ": " + outcome.stop().label() + " after " + outcome.steps() + " steps");
                if (best == null || outcome.error() < best.error()) {
                    best = outcome;
                    run.detail("solver", rung.label());
                }
                if (outcome.stop() == Stop.CONVERGED) {
                    break;
                }
            } catch (InputException refused) {
                attempts.add(rung.label() + ": refused (" + refused.getMessage() + ")");
            }
        }
        String story = String.join(" -> ", attempts);
        if (best == null) {
            throw new InputException("no method could take this system: " + story);
        }
        run.detail("attempts", story);
        if (best.stop() != Stop.CONVERGED) {
            run.warn(
                    "no attempt reached the tolerance: A may be singular, or too ill-conditioned for it; lstsq finds the least residual of an inconsistent system");
        } else if (chosen.isPresent() && attempts.size() > 1) {
            run.warn("the chosen preconditioner was given up: " + attempts.get(0));
        }
        return best.result(run);
    }

    private List<Rung> ladder(Operator a, int sides, Run run) {
        int order = a.rows();
        int many = limit.orElse(Attempt.defaultLimit(order));
        int some = limit.orElse(Math.max(STEPS_WITH_FACTOR, 10 * (int) Math.sqrt(order)));
        int few = limit.orElse(STEPS_WITH_FACTOR);
        boolean symmetric = Structure.isSymmetric(a, run);
        Krylov gmres = new Gmres(Gmres.DEFAULT_RESTART);
        List<Rung> rungs = new ArrayList<>();
        chosen.ifPresent(given -> rungs.add(new Rung(
                "the chosen preconditioner",
                new Attempt(symmetric && given.preservesSymmetry() ? new Cg() : gmres, given, many))));
        if (a.entries().isPresent()) {
            if (a.entries().get() instanceof Matrix) {
                int rounds = limit.orElse(ROUNDS_WITH_EXACT_FACTOR);
                if (symmetric) {
                    rungs.add(
                            new Rung("cholesky", new Attempt(new Richardson(1), DenseFactorisation.CHOLESKY, rounds)));
                }
                if (order < (long) ORDER_PER_SIDE * sides) {
                    rungs.add(new Rung("lu", new Attempt(new Richardson(1), DenseFactorisation.LU, rounds)));
                }
                rungs.add(new Rung("float-lu", new Attempt(gmres, new FloatFactorisation(), few)));
            } else {
                if (symmetric) {
                    rungs.add(new Rung(
                            "dic",
                            new Attempt(
                                    new Cg(),
                                    new DiagonalCholesky(DiagonalCholesky.RELAXATION),
                                    limit.orElse(4 * some))));
                }
                rungs.add(new Rung("ilu", new Attempt(new Bicgstab(), new IncompleteLu(), some)));
                rungs.add(new Rung(
                        "ilut", new Attempt(gmres, new ThresholdLu(ThresholdLu.DROP, ThresholdLu.FILL), some)));
            }
            int fill = (int) Math.sqrt(FACTOR_WORK / order);
            rungs.add(new Rung("ilut with drop 0", new Attempt(gmres, new ThresholdLu(0, fill), few)));
        } else if (symmetric) {
            rungs.add(new Rung("none", new Attempt(new Cg(), new Identity(), many)));
        } else {
            rungs.add(new Rung("none", new Attempt(new Bicgstab(), new Identity(), some)));
        }
        // These need no factor, and make the residual of a singular system small.
        if (symmetric) {
            rungs.add(new Rung(
                    "none",
                    new Attempt(new Minres(), new Identity(), a.entries().isPresent() ? some : many)));
        }
        rungs.add(
                new Rung("none", new Attempt(gmres, new Identity(), a.entries().isPresent() ? some : many)));
        return rungs;
    }
}
