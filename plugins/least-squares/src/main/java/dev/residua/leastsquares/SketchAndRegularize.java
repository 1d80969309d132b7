package dev.residua.leastsquares;

import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Method;
import dev.residua.api.Parallel;
import dev.residua.api.Result;
import dev.residua.api.RowBlock;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Products;
import dev.residua.kernels.RowQr;
import dev.residua.problems.Design;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Ridge regression on a sketch, where shrinking trades a little bias for much of the sketching noise (Wang, Gittens and
 * Mahoney, 2018). One SVD gives a path of penalties, and each target takes the one that best predicts rows that the
 * sketch did not see. A problem with a penalty of its own keeps it, and is simply sketched and solved.
 *
 * <p>It costs a sketch, O(size n^2) and four passes. The reported error is that of the problem as it was given.
 */
record SketchAndRegularize(Sketching sketching) implements Method<LeastSquares, Fit> {
    private static final int ROWS_PER_HELD = 10;
    private static final int MOST_HELD = 20_000;

    @Override
    public Result<Fit> solve(LeastSquares problem, Run run) {
        return Attempt.solveWithExtras(problem, run, (design, extras) -> {
            Optional<Model> model = problem.ridge() > 0 ? sketching.model(design, run) : choose(design, extras, run);
            return model.map(found -> new Correction(design, found, 0, run).uncorrected())
                    .orElseGet(() -> Sketching.breakdown(design, run));
        });
    }

    private Optional<Model> choose(Design design, Map<String, Matrix> extras, Run run) {
        double[] weights = trainingWeights(design.problem().rows(), run);
        Matrix reduced = reduce(design, weights, run);
        RidgePath path = RidgePath.of(design, reduced);
        int targets = design.targets();
        int length = path.penalties().length;
        Matrix answers = Matrix.zeros(design.unknowns(), length * targets);
        Matrix reported = answers.copy();
        for (int k = 0; k < length; k++) {
            path.answers().get(k).copyTo(answers.columnRange(k * targets, (k + 1) * targets));
            design.toCallerUnits(path.answers().get(k)).copyTo(reported.columnRange(k * targets, (k + 1) * targets));
        }
        double[] squares = heldOutSquares(design, weights, answers, run);
        Matrix errors = Matrix.zeros(length, targets);
        for (int k = 0; k < length; k++) {
            List<Double> norms = design.toCallerUnits(Arrays.stream(squares, k * targets, (k + 1) * targets)
                    .map(Math::sqrt)
                    .toArray());
            for (int j = 0; j < targets; j++) {
                errors.set(k, j, norms.get(j));
            }
        }
        Matrix x = Matrix.zeros(design.unknowns(), targets);
        Matrix chosen = Matrix.zeros(1, targets);
        for (int j = 0; j < targets; j++) {
            int best = 0;
            for (int k = 1; k < length; k++) {
                best = errors.get(k, j) < errors.get(best, j) ? k : best;
            }
            path.answers().get(best).columnRange(j, j + 1).copyTo(x.columnRange(j, j + 1));
            chosen.set(0, j, path.penalties()[best]);
        }
        run.detail("penalty", Arrays.toString(chosen.toArray()));
        extras.put("penalties", Matrix.ofColumn(path.penalties()));
        extras.put("path", reported);
        extras.put("held_out_errors", errors);
        extras.put("penalty", chosen);
        // The error's estimate needs every direction of the design, and the held rows may carry some.
        return Optional.of(RankRevealing.from(design, reduced, 1))
                .filter(model -> model.factor().dropsOnlyNullVectors(run))
                .or(() -> sketching.model(design, run))
                .map(model -> new Model(model.factor(), x, 1));
    }

    /** 0 for one random row in each stretch of rows, and 1 for the others. */
    private static double[] trainingWeights(long rows, Run run) {
        if (rows > Integer.MAX_VALUE - 8) {
            throw new InputException("a penalty cannot be chosen on " + rows + " rows; give one as the ridge");
        }
        Memory.require(32.0 * rows, "holding rows out of " + rows);
        double[] weights = new double[(int) rows];
        Arrays.fill(weights, 1);
        int held = (int) Math.min(MOST_HELD, rows / ROWS_PER_HELD);
        if (held == 0) {
            run.warn("there are too few rows to choose a penalty on, so none is used");
        }
        Key key = run.key().child("held out");
        for (int k = 0; k < held; k++) {
            int first = Parallel.boundary(weights.length, held, k);
            weights[first + (int) key.below(k, Parallel.boundary(weights.length, held, k + 1) - first)] = 0;
        }
        run.detail("held_out_rows", held);
        return weights;
    }

    /** [M c] from the training rows, scaled so that a penalty means what it would on all of them. */
    private Matrix reduce(Design design, double[] weights, Run run) {
        int n = design.unknowns();
        int size = (int) Math.min(sketching.size(design), design.problem().rows());
        Memory.require(8.0 * 12 * size * (n + design.targets()), "a sketch of " + size + " x " + n);
        Design training = Design.of(LeastSquares.of(design.dataRows()).withWeights(weights), run);
        if (training.isRescaled()) {
            throw new InputException("a column's entries differ too much in size for rows to be held out of it");
        }
        run.detail("sketch_size", size);
        Matrix rows = sketching.keepsRows(design)
                ? QrSolver.copyOfRows(training, run)
                : training.sketch(sketching.sketch(), size, run.child("training"));
        Elementwise.scale(Math.sqrt(weights.length / Arrays.stream(weights).sum()), rows);
        return rows.rows() < n ? rows : RowQr.of(rows, n);
    }

    /** The squared residual of each column of the answers on the rows of weight 0. One pass. */
    private static double[] heldOutSquares(Design design, double[] weights, Matrix answers, Run run) {
        int cols = design.problem().cols();
        int ones = design.unknowns() - cols;
        Matrix beside = Matrix.zeros(ones + design.targets(), answers.cols());
        answers.rowRange(cols, cols + ones).copyTo(beside.rowRange(0, ones));
        for (int k = 0; k < answers.cols(); k++) {
            beside.set(ones + k % design.targets(), k, -1);
        }
        RowTask<Matrix> task = RowTask.summing(1, answers.cols(), (block, sum) -> {
            for (int i = 0; i < block.rows(); i++) {
                if (weights[(int) block.firstRow() + i] == 0) {
                    RowBlock row = block.rowRange(i, i + 1);
                    Matrix residual = Products.times(row.a(), answers.rowRange(0, cols));
                    Products.add(1, row.b(), beside, residual);
                    Elementwise.add(1, Matrix.wrap(1, sum.cols(), Elementwise.columnSquares(residual)), sum);
                }
            }
        });
        return design.dataRows().sum(task, run).toArray();
    }
}
