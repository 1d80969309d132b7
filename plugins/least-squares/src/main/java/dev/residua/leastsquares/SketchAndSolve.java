package dev.residua.leastsquares;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Products;
import dev.residua.problems.Design;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import java.util.Arrays;
import java.util.Optional;

/**
 * The answer of one sketched problem, uncorrected (Sarlos, 2006): a sketch, its QR, and a pass to measure the error.
 *
 * <p>The size is such that |A (x - x*)|^2 is at most epsilon times the least squared residual, 99 times in 100. That is
 * proved for a Gaussian sketch, and holds for others as far as they behave like one.
 *
 * @param rows the size, which overrides epsilon
 */
record SketchAndSolve(Sketch sketch, double epsilon, Optional<Integer> rows) implements Method<LeastSquares, Fit> {
    @Override
    public Result<Fit> solve(LeastSquares problem, Run run) {
        return Attempt.solveWithExtras(problem, run, (design, extras) -> {
            Sketching sketching = new Sketching(sketch, 1, rows.or(() -> Optional.of(size(design))));
            Optional<Model> model;
            if (sketching.keepsRows(design)) {
                model = sketching.model(design, run);
                extras.put("sketch_errors", Matrix.zeros(design.unknowns(), design.targets()));
            } else {
                Optional<SketchSolver.Drawn> drawn =
                        new SketchSolver(sketch, sketching.size(design)).draw(design, run, RankRevealing::from);
                drawn.filter(found -> found.rows().rows() > design.unknowns())
                        .ifPresent(found -> extras.put("sketch_errors", design.toCallerUnits(noise(design, found))));
                model = drawn.map(SketchSolver.Drawn::model);
            }
            return model.map(found -> new Correction(design, found, 0, run).uncorrected())
                    .orElseGet(() -> Sketching.breakdown(design, run));
        });
    }

    /**
     * The excess is a ratio of chi-squares with n and size - n + 1 degrees of freedom. Each is bounded as in Laurent and
     * Massart (2000), with half of the chance of failure, which the targets share.
     */
    private int size(Design design) {
        int n = design.unknowns();
        double t = Math.log(200.0 * design.targets());
        double numerator = n + 2 * Math.sqrt(n * t) + 2 * t;
        double freedom = Math.pow(Math.sqrt(t) + Math.sqrt(t + numerator / epsilon), 2);
        long m = design.problem().rows();
        int embedding = sketch.embeddingSize(m, n, true)
                .orElse(sketch.embeddingSize(m, n, false).orElse(0));
        return Math.max(embedding, (int) Math.ceil(n - 1 + freedom));
    }

    /** White's sandwich estimate (1980), with the sketched rows as the sample. */
    private static Matrix noise(Design design, SketchSolver.Drawn drawn) {
        int n = design.unknowns();
        int size = drawn.rows().rows();
        Matrix sketched = drawn.rows().columnRange(0, n);
        Matrix residuals = drawn.rows().columnRange(n, n + design.targets()).copy();
        Products.add(-1, sketched, drawn.model().start(), residuals);
        Transposable p = drawn.model().factor().preconditioner();
        // In scaled columns and targets the fourth powers below stay in range.
        Matrix influence = Products.times(
                sketched, p.times(p.transposeTimes(Operators.toDense(Operators.diagonal(design.columnNorms())))));
        double[] lengths = design.targetNorms();
        Elementwise.scaleColumns(
                Arrays.stream(lengths).map(norm -> norm > 0 ? 1 / norm : 0).toArray(), residuals);
        Matrix errors = Products.transposeTimes(squared(influence), squared(residuals));
        double[] scales = design.unitScales();
        double inflation = (double) size / (size - drawn.model().factor().rank());
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < lengths.length; j++) {
                errors.set(i, j, Math.sqrt(inflation * errors.get(i, j)) * scales[i] * lengths[j]);
            }
        }
        return errors;
    }

    private static Matrix squared(Matrix entries) {
        for (int i = 0; i < entries.rows(); i++) {
            for (int j = 0; j < entries.cols(); j++) {
                entries.set(i, j, entries.get(i, j) * entries.get(i, j));
            }
        }
        return entries;
    }
}
