package dev.residua.leastsquares;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.Refinement;
import dev.residua.api.Run;
import dev.residua.kernels.Elementwise;
import dev.residua.problems.Design;
import dev.residua.problems.Logistic;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The objective of a {@link Logistic} problem for one solve: its gradient, its Hessian and its minimum on a line. */
final class LogisticLoss {
    /** Far from the boundary a row's curvature underflows, and a column with only such rows would seem to be zero. */
    private static final double LEAST_CURVATURE = 1e-30;

    /** On separable data the minimum along a line is at infinity. */
    private static final double LONGEST_STEP = 4;

    /** The gradient is in the caller's units, so it and the coefficients must have room there. */
    private static final int WIDEST_EXPONENT = 250;

    private static final int MOST_TRIALS = 40;
    private static final double FLAT_ENOUGH = 0.02;
    private static final int OPERATIONS_PER_ROW = 100;

    private final Logistic problem;
    private final Run run;
    private final double[] signs;
    private final double[] weights;

    /** One over the largest that each entry of the data's gradient can be. */
    private final double[] scales;

    /**
     * An iterate's true residual.
     *
     * @param margins each row's score, times the sign of its label
     * @param misses each row's probability of the wrong label
     * @param descent minus the gradient
     */
    record Point(double[] margins, double[] misses, Matrix descent, double error) implements Refinement.Residual {}

    LogisticLoss(Logistic problem, Run run) {
        this.problem = problem;
        this.run = run;
        signs = problem.signs();
        weights = problem.weights();
        Design design = Design.of(problem.quadratic(weights, 0), run);
        double bound = Math.sqrt(Arrays.stream(weights).sum());
        if (Arrays.stream(design.callerNorms())
                .anyMatch(norm -> norm > 0 && !(Math.abs(Math.log10(norm * bound)) < WIDEST_EXPONENT))) {
            throw new InputException(
                    "a column of A, with its weights, is too near the limits of double precision; rescale it");
        }
        scales = Arrays.stream(design.callerNorms())
                .map(norm -> norm == 0 ? 0 : 1 / (norm * bound))
                .toArray();
    }

    /** The probability given to the wrong label. */
    private static double miss(double margin) {
        return 1 / (1 + Math.exp(margin));
    }

    private double[] misses(double[] margins, double length, double[] changes) {
        double[] misses = new double[margins.length];
        Parallel.forRanges(misses.length, OPERATIONS_PER_ROW, (from, to) -> {
            for (int i = from; i < to; i++) {
                misses[i] = miss(margins[i] + length * changes[i]);
            }
        });
        return misses;
    }

    /** One pass. Rows of weight 0 get a margin of 0. */
    double[] margins(Matrix x) {
        run.countPass();
        int cols = problem.a().cols();
        double intercept = problem.hasIntercept() ? x.get(cols, 0) : 0;
        double[] margins = problem.a().times(x.rowRange(0, cols)).toArray();
        Arrays.setAll(margins, i -> weights[i] == 0 ? 0 : signs[i] * (margins[i] + intercept));
        return margins;
    }

    /** Two passes. */
    Point at(Matrix x) {
        double[] margins = margins(x);
        double[] misses = misses(margins, 0, margins);
        double[] pulls = new double[margins.length];
        Arrays.setAll(pulls, i -> weights[i] * signs[i] * misses[i]);
        run.countPass();
        int cols = problem.a().cols();
        Matrix descent = Matrix.zeros(x.rows(), 1);
        Elementwise.plus(problem.a().transposeTimes(Matrix.ofColumn(pulls)), -2 * problem.ridge(), x.rowRange(0, cols))
                .copyTo(descent.rowRange(0, cols));
        if (problem.hasIntercept()) {
            descent.set(cols, 0, Arrays.stream(pulls).sum());
        }
        double error = IntStream.range(0, scales.length)
                .mapToDouble(j -> Math.abs(descent.get(j, 0)) * scales[j])
                .max()
                .orElseThrow();
        return new Point(margins, misses, descent, error);
    }

    /** The design whose Gram matrix is the Hessian. */
    Design hessian(Point point) {
        double[] misses = point.misses();
        double[] curvatures = new double[misses.length];
        Arrays.setAll(curvatures, i -> weights[i] * Math.max(LEAST_CURVATURE, misses[i] * (1 - misses[i])));
        return Design.of(problem.quadratic(curvatures, 2 * problem.ridge()), run);
    }

    /** Newton's method inside a bracket, on the slope: differences of the objective vanish at half the digits. */
    double stepLength(Matrix x, Point point, Matrix direction, double[] changes) {
        Matrix slopes = direction.rowRange(0, problem.a().cols());
        double cross = penaltyProduct(x, slopes) * 2;
        double square = penaltyProduct(direction, slopes) * 2;
        double first = Elementwise.columnDots(point.descent(), direction)[0];
        double low = 0;
        double high = LONGEST_STEP;
        double length = 1;
        for (int trial = 0; trial < MOST_TRIALS; trial++) {
            double[] misses = misses(point.margins(), length, changes);
            double slope = cross + length * square;
            double curvature = square;
            for (int i = 0; i < misses.length; i++) {
                double pull = weights[i] * misses[i] * changes[i];
                slope -= pull;
                curvature += pull * (1 - misses[i]) * changes[i];
            }
            if (Math.abs(slope) <= FLAT_ENOUGH * first || (slope < 0 && length > 0.9 * LONGEST_STEP)) {
                return length;
            }
            low = slope < 0 ? length : low;
            high = slope < 0 ? high : length;
            double next = length - slope / curvature;
            length = next > low && next < high ? next : (low + high) / 2;
        }
        return low;
    }

    private double penaltyProduct(Matrix x, Matrix slopes) {
        return problem.ridge() == 0
                ? 0
                : problem.ridge() * Elementwise.columnDots(x.rowRange(0, slopes.rows()), slopes)[0];
    }

    /** Whether the point puts every row that counts on the right side. */
    boolean separates(Point point) {
        return IntStream.range(0, weights.length).allMatch(i -> weights[i] == 0 || point.margins()[i] > 0);
    }

    double objective(Matrix x, Point point) {
        double[] margins = point.margins();
        return penaltyProduct(x, x.rowRange(0, problem.a().cols()))
                + IntStream.range(0, margins.length)
                        .mapToDouble(i ->
                                weights[i] * (Math.max(0, -margins[i]) + Math.log1p(Math.exp(-Math.abs(margins[i])))))
                        .sum();
    }
}
