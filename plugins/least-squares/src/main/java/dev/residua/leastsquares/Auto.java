package dev.residua.leastsquares;

import dev.residua.api.Matrix;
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
    private static final int FEWEST_STEPS = 14;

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
            Ladder ladder = new Ladder(wide.transpose(), sketch);
            List<Ladder.Rung> rungs = ladder.rungs(run);
            if (iterateIfEasy(ladder, rungs)) {
                return true;
            }
            for (Ladder.Rung rung : rungs) {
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
            if (iterateIfEasy(ladder, rungs)) {
                return true;
            }
            for (Ladder.Rung rung : rungs) {
                if (attempt(
                        rung.solver().name(),
                        () -> rung.solver().approximate(design, run).map(this::correct))) {
                    return true;
                }
            }
            // Where rounding blurs the dependencies, columns of very different lengths can magnify it past repair.
            return best.model()
                    .filter(model -> model.factor().isDeficient())
                    .map(this::correctWithEqualLengths)
                    .orElse(false);
        }

        private boolean correctWithEqualLengths(Model model) {
            Matrix zero = Matrix.zeros(design.unknowns(), design.targets());
            Model equal = new Model(model.factor().withEqualLengths(), zero, model.distortion());
            boolean converged = attempt("equal lengths", () -> Optional.of(correct(equal)));
            if (converged) {
                run.warn("the dependent columns are too ill-determined for a least norm in your units, so it was taken"
                        + " with the columns scaled to equal length");
            }
            return converged;
        }

        /** Lets LSMR spend what the cheapest factor would cost. */
        private boolean iterateIfEasy(Ladder ladder, List<Ladder.Rung> rungs) {
            boolean iterable =
                    design.storage() == Design.Storage.SPARSE || design.storage() == Design.Storage.MATRIX_FREE;
            if (!iterable || rungs.isEmpty() || tried.contains("lsmr")) {
                return false;
            }
            int budget = (int) Math.min(steps, ladder.passesWorth(rungs.get(0)));
            return budget >= FEWEST_STEPS
                    && attempt("lsmr", () -> krylov(budget).solveIfEasy());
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
