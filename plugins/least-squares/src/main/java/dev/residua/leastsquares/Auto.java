package dev.residua.leastsquares;

import dev.residua.api.Memory;
import dev.residua.api.Method;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.api.Stop;
import dev.residua.numerics.GolubKahan;
import dev.residua.problems.Design;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Takes the cheapest approximate solver that may work, corrects it to rounding level, and moves to a stronger one if
 * that fails. In rising cost they are: column scaling alone (sparse and matrix-free designs), a float Gram matrix, a
 * double one, a sketch, and QR. A wide design climbs the same ladder on its transpose. If no factor fits in memory,
 * LSMR runs alone. The result's details name every solver tried.
 *
 * @param steps the most LSMR steps in one solve, when it runs alone
 */
record Auto(Sketch sketch, int steps) implements Method<LeastSquares, Fit> {
    /** With fewer steps than this to spend, column scaling alone has no chance worth taking. */
    private static final int FEWEST_STEPS = 24;

    @Override
    public Result<Fit> solve(LeastSquares problem, Run run) {
        return Attempt.solve(problem, run, design -> new Climb(design, run).solve());
    }

    /** The state of one solve. */
    private final class Climb {
        private final Design design;
        private final Run run;
        private final List<String> tried = new ArrayList<>();
        private Attempt best;

        Climb(Design design, Run run) {
            this.design = design;
            this.run = run;
            best = Attempt.breakdown(design);
        }

        Attempt solve() {
            boolean converged = WideSolver.of(design, run).map(this::climbWide).orElse(false) || climbTall();
            if (!converged && !tried.contains("qr") && design.storage() != Design.Storage.STREAMED) {
                attempt("lsmr", () -> Optional.of(krylov(steps).solve()));
            }
            if (tried.isEmpty()) {
                Memory.require(QrSolver.memory(design), "a factor of " + design.unknowns() + " streamed columns");
            }
            return best;
        }

        private boolean climbWide(WideSolver wide) {
            for (Ladder.Rung rung : new Ladder(wide.transpose(), sketch).rungs(run)) {
                ApproximateSolver solver = rung.solver();
                if (attempt(
                        solver.name() + " of the transpose",
                        () -> solver.approximate(wide.transpose(), run).flatMap(wide::solve))) {
                    return true;
                }
            }
            return false;
        }

        private boolean climbTall() {
            Ladder ladder = new Ladder(design, sketch);
            List<Ladder.Rung> rungs = ladder.rungs(run);
            boolean iterable =
                    design.storage() == Design.Storage.SPARSE || design.storage() == Design.Storage.MATRIX_FREE;
            if (iterable && !rungs.isEmpty()) {
                int budget = (int) Math.min(steps, ladder.passesWorth(rungs.get(0)));
                if (budget >= FEWEST_STEPS
                        && attempt("lsmr", () -> krylov(budget).solveIfEasy())) {
                    return true;
                }
            }
            for (Ladder.Rung rung : rungs) {
                if (attempt(
                        rung.solver().name(),
                        () -> rung.solver().approximate(design, run).map(this::correct))) {
                    return true;
                }
            }
            return false;
        }

        private Attempt correct(Model model) {
            return new Correction(design, model, Correction.USUAL_ROUNDS, run).with(new CgCorrector());
        }

        private KrylovSolver krylov(int limit) {
            return new KrylovSolver(design, GolubKahan.Variant.LSMR, limit, run);
        }

        private boolean attempt(String name, Supplier<Optional<Attempt>> solver) {
            tried.add(name);
            run.detail("tried", String.join(", ", tried));
            solver.get().filter(attempt -> attempt.isBetterThan(best)).ifPresent(attempt -> {
                best = attempt;
                run.detail("solver", name);
            });
            return best.stop() == Stop.CONVERGED;
        }
    }
}
