package dev.residua.trace;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Parallel;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.RandomFills;
import dev.residua.problems.MatrixFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * f(A) for a symmetric A, by Lanczos quadrature (Ubaru, Chen and Saad, 2017). A discarded pilot vector fixes the number
 * of steps. Each form then reports its own error, from how it changed between a quarter, a half and all of the steps.
 *
 * <p>For the logarithm and negative powers the pilot goes on until its conjugate gradient residual is well below the
 * weight of a single eigenvector. Until then an eigenvalue near or below zero could be hiding.
 */
final class Quadrature extends Applied {
    static final int FEWEST_STEPS = 4;
    private static final int MOST_STEPS = 4000;

    /** Changes that shrink more slowly than this, from one doubling of the steps to the next, say little of the rest. */
    private static final double SLOWEST = 0.8;

    private static final double ROUNDING = 1e-12;

    /** The diagonal of D^(-1/2), or empty. */
    private double[] scales = new double[0];

    private double offset;
    private int steps = FEWEST_STEPS;
    private boolean settled;
    private boolean resolved;
    private double error;

    Quadrature(Metered a, MatrixFunction function) {
        super(a, function);
    }

    /** Uses log det A = log det D + log det D^(-1/2) A D^(-1/2), with D the diagonal, which removes bad scaling. */
    void equilibrate(StoredMatrix stored) {
        double[] diagonal =
                IntStream.range(0, rows()).mapToDouble(i -> stored.get(i, i)).toArray();
        if (Arrays.stream(diagonal).anyMatch(entry -> entry <= 0)) {
            throw Eigenvalues.notDefinite(function);
        }
        scales = Arrays.stream(diagonal).map(entry -> 1 / Math.sqrt(entry)).toArray();
        offset = Arrays.stream(diagonal).map(function::at).sum();
    }

    /**
     * Runs the pilot and fixes the steps.
     *
     * @param tolerance the relative error wanted of the trace, or 0 to match what the budget can reach
     */
    void calibrate(long allowedSteps, double tolerance, long budget, Key key) {
        int most = (int) Math.min(MOST_STEPS, allowedSteps);
        // With signs, an eigenvector with two equal entries would be missed half the time.
        Lanczos pilot = new Lanczos(
                this::argumentTimes, RandomFills.gaussian(key, 1, rows()).transposed(), most);
        List<Integer> tried = new ArrayList<>();
        double wanted = 0;
        boolean accurate = false;
        for (int order = FEWEST_STEPS;
                !(accurate && resolved) && pilot.steps() < most;
                order += Math.max(2, order / 4)) {
            while (pilot.steps() < Math.min(order, most)) {
                pilot.step();
            }
            tried.add(pilot.steps());
            wanted = wantedError(pilot.rule(0, pilot.steps(), false), tolerance, (double) budget / pilot.steps());
            accurate = !(form(pilot, 0, pilot.steps()).error() > wanted);
            resolved = !function.isSingularAtZero() || pilot.residual() <= 0.01 / Math.sqrt(rows());
        }
        Form best = form(pilot, 0, pilot.steps());
        settled = function.exponent() < 0 ? resolved : accurate || best.shrinking();
        for (int order : tried) {
            steps = order;
            Form form = form(pilot, 0, order);
            if (Math.max(form.error(), Math.abs(form.mean() - best.mean())) <= wanted) {
                break;
            }
        }
    }

    /** The error, per unit of squared length, that adds little to the interval. */
    private double wantedError(GaussRule rule, double tolerance, double samples) {
        double mean = rule.mean(function, value -> value);
        double size = rule.mean(function, Math::abs);
        double spread = size == 0
                ? 0
                : size * Math.sqrt(2 * rule.mean(function, value -> Math.pow((value - mean) / size, 2)) / rows());
        double wanted = tolerance > 0
                ? 0.1 * tolerance * Math.abs(mean + offset / rows())
                : Math.min(0.2 * spread / Math.sqrt(samples), 2e-3 * size);
        // The exponential's rule converges faster than geometrically, and a model often removes most of its spread.
        return Math.max(
                4 * ROUNDING * size,
                function.form() == MatrixFunction.Form.EXP ? Math.min(wanted, 1e-6 * size) : wanted);
    }

    /** A form over the squared length of its vector. */
    private record Form(double mean, double error, boolean shrinking) {}

    private Form form(Lanczos lanczos, int column, int order) {
        if (lanczos.length(column) == 0) {
            return new Form(0, 0, true);
        }
        GaussRule rule = lanczos.rule(column, order, false);
        double mean = rule.mean(function, value -> value);
        double rounding = ROUNDING * rule.mean(function, Math::abs);
        if (lanczos.isExact(column, order)) {
            return new Form(mean, rounding, true);
        }
        double half = lanczos.rule(column, order / 2, false).mean(function, value -> value);
        double quarter = lanczos.rule(column, order / 4, false).mean(function, value -> value);
        double change = Math.abs(mean - half);
        double ratio = change / Math.abs(half - quarter);
        boolean shrinking = ratio < SLOWEST || change <= rounding;
        double rate = ratio < SLOWEST ? ratio : SLOWEST;
        return new Form(mean, rounding + change * Math.max(1, 2 * rate / (1 - rate)), shrinking);
    }

    @Override
    double[] blockForms(Matrix block) {
        Lanczos lanczos = new Lanczos(this::argumentTimes, block, steps);
        while (lanczos.steps() < steps) {
            lanczos.step();
        }
        double[] forms = new double[block.cols()];
        double[] errors = new double[block.cols()];
        Parallel.forRanges(forms.length, 100L * steps * steps, (from, to) -> {
            for (int j = from; j < to; j++) {
                Form form = form(lanczos, j, steps);
                forms[j] = lanczos.length(j) * lanczos.length(j) * form.mean();
                errors[j] = lanczos.length(j) * lanczos.length(j) * form.error();
            }
        });
        error += Arrays.stream(errors).sum();
        return forms;
    }

    /** A form of q steps is as accurate as an image of 2q. The Lanczos vectors are kept, for a few columns at a time. */
    @Override
    Matrix blockImages(Matrix block) {
        int order = imageCost();
        int width = (int) Math.max(1, Math.min(block.cols(), (1L << 25) / ((long) order * rows())));
        Memory.require(8.0 * order * rows() * width, "a Lanczos basis of " + order + " vectors");
        Matrix images = Matrix.zeros(rows(), block.cols());
        inBlocks(
                block.cols(),
                width,
                (from, to) -> addImages(block.columnRange(from, to).copy(), images.columnRange(from, to)));
        return images;
    }

    private void addImages(Matrix block, Matrix images) {
        int order = imageCost();
        Lanczos lanczos = new Lanczos(this::argumentTimes, block, order);
        List<Matrix> basis = Stream.generate(lanczos::step).limit(order).toList();
        Matrix weights = Matrix.zeros(order, block.cols());
        for (int j = 0; j < block.cols(); j++) {
            double length = lanczos.length(j);
            if (length > 0) {
                double[] fine = lanczos.rule(j, order, true).firstColumn(function);
                double[] coarse =
                        Arrays.copyOf(lanczos.rule(j, 3 * order / 4, true).firstColumn(function), order);
                double change = 0;
                for (int i = 0; i < fine.length; i++) {
                    weights.set(i, j, length * fine[i]);
                    change = Math.hypot(change, fine[i] - coarse[i]);
                }
                error += length * length * change;
            }
        }
        double[] ones = new double[block.cols()];
        Arrays.fill(ones, 1);
        for (int i = 0; i < order; i++) {
            Elementwise.combineColumns(weights.rowRange(i, i + 1).toArray(), basis.get(i), ones, images);
        }
    }

    @Override
    Matrix argumentTimes(Matrix block) {
        if (scales.length == 0) {
            return a.times(block);
        }
        Matrix scaled = Matrix.zeros(rows(), block.cols());
        Elementwise.scaleRows(scales, 0, block, scaled);
        Matrix product = a.times(scaled);
        Elementwise.scaleRows(scales, product);
        return product;
    }

    /** Whether the pilot ruled out a hidden eigenvalue near or below zero, where that matters. */
    boolean isResolved() {
        return resolved;
    }

    @Override
    boolean isSettled() {
        return settled;
    }

    @Override
    int formCost() {
        return steps;
    }

    @Override
    int imageCost() {
        return 2 * steps;
    }

    @Override
    double offset() {
        return offset;
    }

    @Override
    double takeError() {
        double taken = error;
        error = 0;
        return taken;
    }
}
