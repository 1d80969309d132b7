package dev.residua.leastsquares;

import dev.residua.problems.Approximation;
import dev.residua.problems.Corrector;
import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Method;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.api.Transposable;
import dev.residua.kernels.Cholesky;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Products;
import dev.residua.kernels.Triangular;
import dev.residua.problems.Design;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import java.util.Arrays;
import java.util.Optional;

/**
 * Extended block Kaczmarz (Zouzias and Freris, 2013; Gower and Richtarik, 2015), from zero and with columns scaled to
 * unit length. Each step projects the iterate on the solutions of a few sketched equations S C x = S (d - z). Alongside,
 * z descends from d to the least residual, which is what lets an inconsistent system converge.
 *
 * <p>A step costs two passes and O(size^2 n). The steps needed grow with n / size times the squared condition number,
 * so it stagnates on all but well-conditioned problems.
 *
 * @param rows the equations in a block; by default half the columns, up to {@link #LARGEST_BLOCK}
 * @param steps the most in one round
 */
record SketchAndProject(Sketch sketch, Optional<Integer> rows, int steps) implements Corrector {
    private static final int LARGEST_BLOCK = 128;

    /** Keeps dependent equations from breaking the projection, and moves no fixed point. */
    private static final double DAMPING = 1e-10;

    /** The recurrences are refreshed from a true residual after gaining this much. */
    private static final double LEAST_REDUCTION = 1e-6;

    /** Since z = r - C w for some w, the equations are S C step = S C w, and no vector as long as d is kept. */
    @Override
    public Matrix step(Design design, Approximation model, Matrix x, Matrix gradient, double[] reductions, Run run) {
        Transposable scales = Operators.diagonal(design.unitScales());
        Transposable norms = Operators.diagonal(design.columnNorms());
        double[] wanted = Arrays.stream(reductions)
                .map(reduction -> Math.max(LEAST_REDUCTION, reduction))
                .toArray();
        double[] targets = Columns.reducedNorms(scales.times(gradient), wanted);
        Matrix left = gradient.copy();
        Matrix w = Matrix.zeros(x.rows(), x.cols());
        Matrix scaledStep = w.copy();
        for (int step = 0; step < steps; step++) {
            boolean consistent = Columns.areWithin(scales.times(left), targets);
            if (!consistent) {
                Columns.descend(design, scales, left, w);
            }
            Matrix goal = norms.times(w);
            Matrix gap = Elementwise.plus(goal, -1, scaledStep);
            if (consistent && Columns.areWithin(gap, Columns.reducedNorms(goal, wanted))) {
                break;
            }
            addProjection(block(design, run.child(step)), gap, scaledStep);
        }
        return scales.times(scaledStep);
    }

    /** Sketched data rows over a run of ridge rows, in scaled columns, each of unit length. */
    private Matrix block(Design design, Run run) {
        int n = design.unknowns();
        int size = (int) Math.min(design.problem().rows(), rows.orElse(Math.min(LARGEST_BLOCK, (n + 1) / 2)));
        Memory.require(32.0 * size * (size + 2.0 * n), "a block of " + size + " x " + n);
        run.detail("block_size", size);
        double[] ridge = design.ridgeRoots();
        Matrix block = Matrix.zeros(size + Math.min(size, ridge.length), n);
        design.sketch(sketch, size, run).columnRange(0, n).copyTo(block.rowRange(0, size));
        for (int i = size; i < block.rows(); i++) {
            int column = (int) ((run.key().child("ridge").below(0, ridge.length) + i) % ridge.length);
            block.set(i, column, ridge[column]);
        }
        Elementwise.scaleColumns(design.unitScales(), block);
        double[] lengths = Elementwise.columnNorms(block.transposed());
        Arrays.setAll(lengths, i -> lengths[i] > 0 ? 1 / lengths[i] : 0);
        Elementwise.scaleRows(lengths, block);
        return block;
    }

    private static void addProjection(Matrix block, Matrix gap, Matrix sum) {
        Matrix gram = Matrix.identity(block.rows());
        Elementwise.scale(DAMPING, gram);
        Products.addTimesTranspose(1, block, block, gram);
        Cholesky.factorInPlace(gram).ifPresent(r -> {
            Matrix multipliers = Products.times(block, gap);
            Triangular.solveTransposed(r, multipliers);
            Triangular.solve(r, multipliers);
            Products.addTransposed(1, block, multipliers, sum);
        });
    }
}
