package dev.residua.pde;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.Run;
import dev.residua.kernels.Batches;
import dev.residua.kernels.Cholesky;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Gram;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.kernels.Triangular;
import dev.residua.kernels.Vectors;
import dev.residua.problems.Pde;
import dev.residua.problems.PdeProblem;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Fits a network of one hidden layer to an equation by the steps of Levenberg and Marquardt, on the sum of its squared
 * residuals inside and on the boundary.
 *
 * <p>Each step is worked out on fresh points and kept only if it does better on the next ones, so the damping that
 * remains is what the points cannot support. A step with P unknowns at N points costs N P^2 operations and P^2 memory.
 */
final class Training {
    /** The most weights that are fitted together. */
    static final int MOST_UNKNOWNS = 8000;

    /** Below this, rounding in the normal equations would decide the step. */
    private static final double LEAST_DAMPING = 1e-13;

    private static final int TRIES = 6;

    /** Training ends after this many steps in which the residuals have not fallen by a twentieth. */
    private static final int PATIENCE = 12;

    /** The batches whose derivatives are held at once. */
    private static final int GROUP = 2;

    final Frame frame;

    /** Some of the points, for a surrogate that takes its centres from them. */
    final List<Collocation.Batch> sample;

    private final Pde equation;
    private final Collocation collocation;
    private final Run run;
    private final double weight;
    private final double mean;
    private final double unit;

    /**
     * How to train.
     *
     * @param inner whether the first layer is trained too
     * @param points for each step; by default four for each unknown
     * @param prior P of a penalty c'Pc on the output weights, beside the mean of the squared residuals
     */
    record Schedule(boolean inner, Optional<Integer> points, int steps, Optional<Matrix> prior) {}

    Training(PdeProblem problem, Run run) {
        this.run = run;
        equation = problem.equation();
        collocation = new Collocation(problem);
        sample = collocation.draw(4096, run.key().child("frame"));
        frame = collocation.frame(sample);
        weight = sample.stream()
                .mapToDouble(Collocation.Batch::duration)
                .average()
                .orElseThrow();
        Defect.Evaluator data = new Defect(equation, Optional.empty(), 0).evaluator(Tally.BATCH);
        double[] values = new double[Tally.BATCH];
        double[] sources = new double[Tally.BATCH];
        data.boundary(sample.get(0).boundary(), Tally.BATCH, values);
        data.residual(sample.get(0).inside(), Tally.BATCH, sources);
        mean = Arrays.stream(values).average().orElseThrow();
        Batches.affine(1, values, -mean, values, values.length);
        double spread = Tally.rootMeanSquare(values);
        double forced = weight * Tally.rootMeanSquare(sources);
        double size = Math.max(Math.max(spread, Double.isFinite(forced) ? forced : 0), 1e-3 * Math.abs(mean));
        unit = size > 0 ? size : 1;
    }

    /** Refuses a network that is too large to train, before it is made. */
    static void requireTrainable(double unknowns, String remedy) {
        if (unknowns > MOST_UNKNOWNS) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "the surrogate has %.0f weights, past the limit of %d; %s",
                    unknowns,
                    MOST_UNKNOWNS,
                    remedy));
        }
    }

    static int usualPoints(int unknowns) {
        return Math.max(4096, 4 * unknowns);
    }

    /** Trains a network that starts with this first layer. */
    Perceptron fit(Activation activation, Matrix first, Schedule schedule) {
        Matrix last = Matrix.zeros(1, first.rows() + 1);
        if (schedule.inner()) {
            RandomFills.gaussian(run.key().child("outputs"), 0, last);
            Elementwise.scale(0.3 * unit / Math.sqrt(first.rows()), last);
        }
        last.set(0, first.rows(), mean);
        Perceptron network = new Perceptron(frame, activation, List.of(first, last));
        int unknowns = Linearisation.unknowns(network, schedule.inner());
        int points = schedule.points().orElse(usualPoints(unknowns));
        List<Collocation.Batch> batches = collocation.draw(points, run.key().child(0));
        double damping = schedule.inner() ? 1e-1 : LEAST_DAMPING;
        double record = Double.POSITIVE_INFINITY;
        int steps = 0;
        for (int idle = 0; steps < schedule.steps() && idle < (schedule.inner() ? PATIENCE : 2); steps++) {
            run.advance("training", steps, schedule.steps());
            Matrix normal = normalEquations(network, unknowns, batches, schedule.prior());
            batches = collocation.draw(points, run.key().child(steps + 1L));
            double loss = loss(network, batches, schedule.prior());
            for (int attempt = 0; attempt < TRIES && Double.isFinite(loss); attempt++) {
                Optional<Perceptron> moved = step(network, normal, damping);
                double after = moved.isEmpty() ? Double.NaN : loss(moved.get(), batches, schedule.prior());
                if (after < loss) {
                    network = moved.orElseThrow();
                    loss = after;
                    damping = Math.max(LEAST_DAMPING, damping / 5);
                    break;
                }
                damping = Math.min(1e3, damping * (schedule.inner() ? 4 : 100));
            }

            idle = loss < 0.9 * record ? 0 : idle + 1;
            record = idle == 0 ? loss : record;
            if (isGoodEnough(loss)) {
                idle = PATIENCE;
            }
        }
        run.advance("training", schedule.steps(), schedule.steps());
        run.detail("training steps", steps);
        return network;
    }

    /** Residuals this far below the tolerance need only the least simulation. */
    private boolean isGoodEnough(double loss) {
        return Math.sqrt(loss) < run.tolerance().orElse(Effort.DEFAULT_TOLERANCE) / 10;
    }

    /** [J r]'[J r] over the number of points, with the prior added. */
    private Matrix normalEquations(
            Perceptron network, int unknowns, List<Collocation.Batch> batches, Optional<Matrix> prior) {
        Matrix normal = Matrix.zeros(unknowns + 1, unknowns + 1);
        Matrix rows = Matrix.zeros(2 * GROUP * Tally.BATCH, unknowns + 1);
        Linearisation[] workers = new Linearisation[2 * GROUP];
        double[][][] columns = new double[2 * GROUP][unknowns + 1][Tally.BATCH];
        Arrays.setAll(workers, k -> new Linearisation(equation, network, unit));
        for (int first = 0; first < batches.size(); first += GROUP) {
            run.checkCancelled();
            List<Collocation.Batch> group = batches.subList(first, Math.min(batches.size(), first + GROUP));
            Parallel.forEach(2 * group.size(), k -> {
                if (k % 2 == 0) {
                    workers[k].inside(group.get(k / 2).inside(), weight, columns[k]);
                } else {
                    workers[k].boundary(group.get(k / 2).boundary(), columns[k]);
                }
                Matrix.ofRows(columns[k]).transposeTo(rows.rowRange(k * Tally.BATCH, (k + 1) * Tally.BATCH));
            });
            Gram.add(rows.rowRange(0, 2 * group.size() * Tally.BATCH), normal);
        }
        Gram.mirror(normal);
        Elementwise.scale(1.0 / (2 * Tally.BATCH * batches.size()), normal);
        prior.ifPresent(penalty -> {
            int size = penalty.rows();
            Elementwise.add(1, penalty, normal.block(0, 0, size, size));
            Products.add(1, penalty, outputs(network), normal.block(0, unknowns, size, 1));
        });
        return normal;
    }

    private Matrix outputs(Perceptron network) {
        Matrix outputs = network.last().columnRange(0, network.first().rows()).transposed();
        Elementwise.scale(1 / unit, outputs);
        return outputs;
    }

    private Optional<Perceptron> step(Perceptron network, Matrix normal, double damping) {
        int unknowns = normal.rows() - 1;
        Matrix damped = normal.block(0, 0, unknowns, unknowns).copy();
        for (int k = 0; k < unknowns; k++) {
            damped.add(k, k, damping);
        }
        return Cholesky.factorInPlace(damped).map(factor -> {
            Matrix step = normal.block(0, unknowns, unknowns, 1).copy();
            Triangular.solveTransposed(factor, step);
            Triangular.solve(factor, step);
            double[] entries = step.toArray();
            Matrix first = network.first();
            int outputs = network.last().cols();
            if (unknowns > outputs) {
                double[] inner = Arrays.copyOfRange(entries, outputs, unknowns);
                first = Elementwise.plus(first, -1, Matrix.wrap(first.rows(), first.cols(), inner));
            }
            Matrix last = Elementwise.plus(network.last(), -unit, Matrix.ofRows(Arrays.copyOf(entries, outputs)));
            return new Perceptron(frame, network.activation(), List.of(first, last));
        });
    }

    private double loss(Perceptron network, List<Collocation.Batch> batches, Optional<Matrix> prior) {
        double[] parts = new double[batches.size()];
        Parallel.forRanges(parts.length, Integer.MAX_VALUE, (from, to) -> {
            Defect.Evaluator defect = Defect.of(equation, network).evaluator(Tally.BATCH);
            double[] values = new double[Tally.BATCH];
            for (int k = from; k < to; k++) {
                defect.residual(batches.get(k).inside(), Tally.BATCH, values);
                double inside = weight * Tally.rootMeanSquare(values);
                defect.boundary(batches.get(k).boundary(), Tally.BATCH, values);
                parts[k] = Math.hypot(inside, Tally.rootMeanSquare(values)) / unit;
            }
        });
        Matrix outputs = outputs(network);
        return Vectors.dot(parts, parts) / (2 * parts.length)
                + prior.map(penalty -> Elementwise.columnDots(outputs, Products.times(penalty, outputs))[0])
                        .orElse(0.0);
    }
}
