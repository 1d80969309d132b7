package dev.residua.pde;

import dev.residua.api.Approximator;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.kernels.Batches;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.problems.PdeProblem;
import dev.residua.problems.Surrogate;
import java.util.Arrays;
import java.util.Optional;

/** The bundled surrogates. Each is a network of one hidden layer, and they differ in how it starts and what is fitted. */
final class Trainers {
    /** The weights of a default PINN. A step's cost grows as their cube. */
    private static final int USUAL_WEIGHTS = 1200;

    /** Random units are nearly dependent, and this keeps their weights from cancelling away their digits. */
    private static final double RIDGE = 1e-10;

    private Trainers() {}

    /** A tanh network with all its weights fitted (Raissi, Perdikaris and Karniadakis, 2019). */
    static Approximator<PdeProblem, Surrogate> pinn(Optional<Integer> width, Optional<Integer> points, int steps) {
        return (problem, run) -> {
            int features = Frame.plain(problem.equation()).features();
            int units = width.orElse(Math.max(4, Math.min(32, USUAL_WEIGHTS / features)));
            Training.requireTrainable((double) units * (features + 1), "lower its width");
            Training training = new Training(problem, run);
            return training.fit(
                    Activation.TANH,
                    randomUnits(training.frame, units, 0.5, run.key()),
                    new Training.Schedule(true, points, steps, Optional.empty()));
        };
    }

    /** Random tanh units with only the output weights fitted (Rahimi and Recht, 2007). */
    static Approximator<PdeProblem, Surrogate> randomFeatures(
            int units, double spread, Optional<Integer> points, int steps) {
        return (problem, run) -> {
            Training training = new Training(problem, run);
            Matrix ridge = Matrix.identity(units);
            Elementwise.scale(RIDGE, ridge);
            return training.fit(
                    Activation.TANH,
                    randomUnits(training.frame, units, spread, run.key()),
                    new Training.Schedule(false, points, steps, Optional.of(ridge)));
        };
    }

    /** Space, time and the bias each give a unit's sum a deviation of about the spread. */
    private static Matrix randomUnits(Frame frame, int units, double spread, Key key) {
        Matrix first = RandomFills.gaussian(key.child("units"), units, frame.features());
        double[] scales = new double[frame.features()];
        Arrays.fill(scales, spread / Math.sqrt(frame.dimension()));
        Arrays.fill(scales, 0, frame.space(), spread / 2);
        scales[frame.spaceSquare()] = spread / 4;
        scales[frame.timeSquare()] = 0;
        scales[frame.one()] = 0.5;
        Elementwise.scaleColumns(scales, first);
        return first;
    }

    /**
     * The most probable function under a Gaussian process with a Gaussian kernel, given the equation at the points (Chen,
     * Hosseini, Owhadi and Stuart, 2021). It is sought among the kernels at a few centres, the subset of regressors,
     * so that its cost does not grow as the cube of the points.
     *
     * @param length of the kernel, as a multiple of the points' typical distance from their mean
     * @param nugget the variance of a residual, relative to the prior's
     */
    static Approximator<PdeProblem, Surrogate> gaussianProcess(
            int centres, double length, double nugget, Optional<Integer> points, int steps) {
        return (problem, run) -> {
            Training training = new Training(problem, run);
            Frame frame = training.frame;
            double[][] at = new double[frame.coordinates()][centres];
            double[] point = new double[frame.coordinates()];
            for (int k = 0; k < centres; k++) {
                Collocation.Batch batch = training.sample.get(k / (2 * Tally.BATCH));
                Batches.get(k % 2 == 0 ? batch.inside() : batch.boundary(), k / 2 % Tally.BATCH, point);
                Batches.set(at, k, point);
            }
            double[][] features = new double[frame.features()][centres];
            frame.lift(at, centres, features);
            Matrix first = kernels(frame, features, 1 / (length * length));
            double[][] covariance =
                    Products.times(first, Matrix.ofRows(features)).toRows();
            Arrays.stream(covariance).forEach(row -> Batches.exp(row, centres));
            Matrix prior = Matrix.ofRows(covariance);
            Elementwise.scale(nugget / points.orElse(Training.usualPoints(centres)), prior);
            return training.fit(Activation.EXP, first, new Training.Schedule(false, points, steps, Optional.of(prior)));
        };
    }

    /** The exponent -(|x - y|^2 / d + (t - s)^2) precision / 2, written out in the features of (t, x). */
    private static Matrix kernels(Frame frame, double[][] centres, double precision) {
        Matrix first = Matrix.ofRows(centres).transposed();
        for (int k = 0; k < first.rows(); k++) {
            double squares = first.get(k, frame.spaceSquare()) + first.get(k, frame.timeSquare());
            for (int j = 0; j < frame.coordinates(); j++) {
                first.set(k, j, first.get(k, j) * precision / (j < frame.space() ? 1 : frame.dimension()));
            }
            first.set(k, frame.spaceSquare(), -precision / 2);
            first.set(k, frame.timeSquare(), -precision / 2);
            first.set(k, frame.one(), -precision / 2 * squares);
        }
        return first;
    }
}
