package dev.residua.leastsquares;

import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.kernels.RowQr;
import dev.residua.problems.Design;
import java.util.Optional;

/**
 * QR of a sketch S [C d]: one pass and 2 size n^2 operations, for a distortion near 2 sqrt(n / size) at any condition
 * number. Its start is the sketch-and-solve answer. Ridge rows are appended, not sketched. A sketch that loses a
 * direction of C is detected and drawn again.
 */
record SketchSolver(Sketch sketch, int size) implements ApproximateSolver {
    private static final int DRAWS = 3;

    @Override
    public String name() {
        return "sketch";
    }

    /** A sketch S [C d] of the data rows that kept their rank, and its model. */
    record Drawn(Matrix rows, Model model) {}

    @Override
    public Optional<Model> approximate(Design design, Run run) {
        return draw(design, run, RankRevealing::fromTriangle).map(Drawn::model);
    }

    /** Decides the rank of a triangle [R c], which it may overwrite. */
    @FunctionalInterface
    interface RankRule {
        Model model(Design design, Matrix triangle, double distortion);
    }

    Optional<Drawn> draw(Design design, Run run, RankRule rule) {
        int n = design.unknowns();
        Memory.require(8.0 * (size + 3.0 * n) * (n + design.targets()), "a sketch of " + size + " x " + n);
        run.detail("sketch_size", size);
        for (int draw = 0; draw < DRAWS; draw++) {
            Run drawRun = run.child("sketch").child(draw);
            Matrix rows = design.sketch(sketch, size, drawRun);
            Matrix triangle = RowQr.of(rows, n);
            RowQr.add(design.ridgeRows(), triangle);
            Model model = rule.model(design, triangle, 2 * Math.sqrt((double) n / size));
            if (model.factor().dropsOnlyNullVectors(drawRun)) {
                return Optional.of(new Drawn(rows, model));
            }
            run.detail("sketches_that_lost_rank", draw + 1);
        }
        return Optional.empty();
    }
}
