package dev.residua.leastsquares;

import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.numerics.ConjugateGradients;
import dev.residua.problems.Design;
import java.util.List;
import java.util.Optional;

/** Finds a Newton direction: an approximate solution of C'C p = g. */
@FunctionalInterface
interface HessianSolver {
    /** By how much an iterative solve reduces the gradient. More would be lost to the objective's own curvature. */
    double REDUCTION = 1e-3;

    /** With fewer steps than this to spend, column scaling alone is not worth trying. */
    int FEWEST_STEPS = 50;

    int MOST_STEPS = 2000;

    Matrix solve(Design design, Matrix g, Run run);

    /** By Cholesky, or by QR where that is unsound. */
    static HessianSolver exact() {
        return (design, g, run) -> {
            Memory.require(QrSolver.memory(design), "a Hessian of " + design.unknowns() + " columns");
            Model model = Optional.of(design)
                    .filter(tall -> !tall.isWide())
                    .flatMap(tall -> new GramSolver(false).approximate(tall, run))
                    .or(() -> new QrSolver().approximate(design, run))
                    .orElseThrow();
            return inverse(model, g);
        };
    }

    /** With the Hessian of a fresh sketch, or the exact one where every draw loses a direction. */
    static HessianSolver sketched(Sketching sketching) {
        return (design, g, run) -> sketching
                .model(design, run)
                .map(model -> inverse(model, g))
                .orElseGet(() -> {
                    Sketching.warnOfLostRank(run);
                    return exact().solve(design, g, run);
                });
    }

    /** By conjugate gradients with the cheapest factor of the {@link Ladder}, or with none where that is cheaper. */
    static HessianSolver cheapest(Sketch sketch) {
        return (design, g, run) -> {
            Ladder ladder = new Ladder(design, sketch);
            List<Ladder.Rung> rungs = ladder.rungs(run);
            int budget = rungs.isEmpty() ? MOST_STEPS : (int) Math.min(MOST_STEPS, ladder.passesWorth(rungs.get(0)));
            // Without a penalty, scaling the columns would change which answer has the least norm.
            if (rungs.isEmpty() || (design.problem().ridge() > 0 && budget >= FEWEST_STEPS)) {
                Transposable scales = Operators.diagonal(design.unitScales());
                Matrix c = scales.times(g);
                ConjugateGradients solved = ConjugateGradients.solve(
                        y -> scales.times(design.normalProduct(scales.times(y))),
                        c,
                        new double[] {REDUCTION * Elementwise.norm(c)},
                        budget);
                if (solved.reached() || rungs.isEmpty()) {
                    run.detail("solver", "cg");
                    return scales.times(solved.solution());
                }
            }
            for (Ladder.Rung rung : rungs) {
                Optional<Model> model = rung.solver().approximate(design, run);
                if (model.isPresent()) {
                    run.detail("solver", rung.solver().name());
                    if (rung.solver() instanceof GramSolver && model.get().distortion() <= REDUCTION / 100) {
                        return inverse(model.get(), g);
                    }
                    return new CgCorrector()
                            .step(
                                    design,
                                    model.get().approximation(),
                                    model.get().start(),
                                    g,
                                    new double[] {REDUCTION},
                                    run);
                }
            }
            return exact().solve(design, g, run);
        };
    }

    private static Matrix inverse(Model model, Matrix g) {
        Transposable p = model.factor().preconditioner();
        return p.times(p.transposeTimes(g));
    }
}
