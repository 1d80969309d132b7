package dev.residua.leastsquares;

import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Parallel;
import dev.residua.api.RowBlock;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.kernels.Cholesky;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Gram;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.numerics.ConjugateGradients;
import dev.residua.problems.Design;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;

/**
 * Cholesky of the scaled Gram matrix: m n^2 operations in one pass, half of QR's, or a quarter in float.
 *
 * <p>Its error grows with the square of the condition number, so it serves up to about 5e3 in float and 1e8 in double.
 * Near that limit, rounding can make a singular matrix look regular, and the residual would never show it; a random
 * right-hand side, which a singular system cannot satisfy, does.
 *
 * @param inFloat whether dense blocks are multiplied in single precision
 */
record GramSolver(boolean inFloat) implements ApproximateSolver, Serializable {
    /** Rounding errors of one sign can add up to this many units before a sum is moved to a longer one. */
    private static final double WORST_ROUNDING = 1000;

    /** A null vector takes a standard normal share of the probe, so it is missed with about this probability. */
    private static final double PROBE_TARGET = 1e-5;

    private static final int PROBE_STEPS = 16;

    @Override
    public String name() {
        return inFloat ? "float-gram" : "gram";
    }

    /** The distortion that rounding usually causes at a scaled condition number. */
    double distortion(double condition) {
        return roundoff() / 4 * condition * condition;
    }

    private double roundoff() {
        return inFloat ? Math.ulp(1f) / 2 : Factor.EPSILON / 2;
    }

    @Override
    public Optional<Model> approximate(Design design, Run run) {
        if (design.isWide() && design.problem().ridge() == 0) {
            return Optional.empty();
        }
        int n = design.unknowns();
        Memory.require(16.0 * n * n, "the normal equations of " + n + " columns");
        Optional<Factor> found = factor(design, run).filter(factor -> distortion(factor.scaledCondition()) < 1);
        if (found.isEmpty()) {
            return Optional.empty();
        }
        Factor factor = found.get();
        double condition = factor.scaledCondition();
        Matrix y = normalSolution(design, factor);
        double worst = design.storage() == Design.Storage.DENSE
                ? WORST_ROUNDING
                : WORST_ROUNDING + design.problem().rows();
        Optional<Matrix> trusted = worst * roundoff() * condition * condition < 1
                ? Optional.of(y)
                : solveWithProbe(design, factor, y, run);
        return trusted.map(
                solution -> new Model(factor, factor.preconditioner().times(solution), distortion(condition)));
    }

    /** P'C'd, so that P times it solves the normal equations. One pass. */
    static Matrix normalSolution(Design design, Factor factor) {
        Matrix zero = Matrix.zeros(design.unknowns(), design.targets());
        return Arrays.stream(design.targetNorms()).allMatch(norm -> norm == 0)
                ? zero
                : factor.preconditioner().transposeTimes(design.residual(zero).gradient());
    }

    /** The Cholesky factor, unless a pivot is not positive. */
    Optional<Factor> factor(Design design, Run run) {
        int n = design.unknowns();
        int cols = design.problem().cols();
        double[] scales = design.unitScales();
        // Floats need the scales before the products; powers of two keep that from adding any rounding.
        double[] early = new double[n];
        Arrays.setAll(
                early, j -> inFloat && j < cols && scales[j] > 0 ? Math.scalb(1.0, Math.getExponent(scales[j])) : 1);
        Matrix gram = design.dataRows().sum(RowTask.summing(n, n, (block, sum) -> add(block, early, sum)), run);
        double[] late = new double[n];
        Arrays.setAll(late, j -> scales[j] / early[j]);
        double[] ridge = design.ridgeRoots();
        Parallel.forRanges(n, n, (from, to) -> {
            for (int i = from; i < to; i++) {
                double[] row = gram.array(i);
                int at = gram.offset(i);
                for (int j = 0; j <= i; j++) {
                    row[at + j] *= late[i] * (i < cols ? late[j] : scales[j]);
                }
                double penalty = i < ridge.length ? ridge[i] * scales[i] : 0;
                row[at + i] += scales[i] == 0 ? 1 : penalty * penalty;
            }
        });
        Gram.mirror(gram);
        return Cholesky.factorInPlace(gram).map(r -> Factor.ofTriangle(design, r));
    }

    private void add(RowBlock block, double[] scales, Matrix sum) {
        int cols = block.a().cols();
        if (inFloat) {
            Gram.addInFloat(block.a().toDense(), Arrays.copyOf(scales, cols), sum.block(0, 0, cols, cols));
        } else {
            Gram.add(block.a(), sum.block(0, 0, cols, cols));
        }
        if (sum.rows() > cols) {
            Matrix ones = block.b().columnRange(0, 1);
            Matrix products = Products.transposeTimes(block.a(), ones);
            Elementwise.add(1, products.transposed(), sum.block(cols, 0, 1, cols));
            sum.add(cols, cols, Elementwise.columnSquares(ones)[0]);
        }
    }

    /** The probe rides along with the real right-hand sides, whose steps would have been needed anyway. */
    private static Optional<Matrix> solveWithProbe(Design design, Factor factor, Matrix c, Run run) {
        int targets = c.cols();
        Matrix sides = RandomFills.gaussian(run.key().child("probe"), targets + 1, c.rows())
                .transposed();
        Elementwise.scaleRows(
                Arrays.stream(design.unitScales()).map(Math::signum).toArray(), sides);
        c.copyTo(sides.columnRange(0, targets));
        double[] goals = Elementwise.columnNorms(sides);
        double reduction = PROBE_TARGET / goals[targets];
        Arrays.setAll(goals, j -> reduction * goals[j]);
        ConjugateGradients solved = ConjugateGradients.solve(
                Model.preconditionedGram(design, factor.preconditioner()), sides, goals, PROBE_STEPS);
        // Rounding gives a null vector a little curvature, and then the steps can reach the target by a huge solution.
        boolean moderate = Elementwise.norm(solved.solution().columnRange(targets, targets + 1))
                < 30 * Elementwise.norm(sides.columnRange(targets, targets + 1));
        return solved.reached() && moderate ? Optional.of(solved.solution().columnRange(0, targets)) : Optional.empty();
    }
}
