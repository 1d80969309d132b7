package dev.residua.pde;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.kernels.Batches;
import dev.residua.kernels.RandomFills;
import dev.residua.problems.Domain;
import dev.residua.problems.PointFunction;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One thread's walks on spheres (Muller, "Some continuous Monte Carlo methods for the Dirichlet problem", 1956).
 *
 * <p>A walk jumps to a uniform point on the largest sphere that fits, until it is within a shell of the boundary, in a
 * number of steps that grows as the dimension times the logarithm of the shell. Each ball adds its share of the source.
 * Most balls are tiny, so those are kept with a chance in proportion to their share and counted at a fixed one, which
 * changes no mean and spares most evaluations of the surrogate.
 */
final class Walk {
    /** Balls whose radius is less than this part of the domain's size may be skipped. */
    private static final double SMALL_BALL = 0.25;

    private static final int STEPS_PER_DIMENSION = 20_000;

    private final Domain domain;
    private final PointFunction.Evaluator distance;
    private final int dimension;

    /** The walks that are still going come first. */
    private final double[][] position;

    private final int[] owner;
    private final double[][] direction;
    private final double[] radius;
    private final double[] reach;
    private final double[] point;

    /** Is told of each point of a ball, with the share of the source that it stands for. */
    @FunctionalInterface
    interface Visitor {
        void visit(int walk, double[] point, double weight);
    }

    /** A walk did not end, so that no mean can be trusted. */
    static final class Endless extends RuntimeException {
        private static final long serialVersionUID = 1;

        Endless(long steps) {
            super("a walk was still going after " + steps + " steps; the domain must be bounded, and its distance"
                    + " function close to the true distance near the boundary");
        }
    }

    Walk(Domain domain, int capacity) {
        this.domain = domain;
        distance = domain.distance().evaluator(capacity);
        dimension = domain.dimension();
        position = new double[dimension][capacity];
        owner = new int[capacity];
        direction = new double[dimension][capacity];
        radius = new double[capacity];
        reach = new double[capacity];
        point = new double[dimension];
    }

    /**
     * Walks from each point until it is within the shell, and leaves the ends in {@code ends}, which may be the points.
     *
     * @param size of the domain, roughly
     */
    void run(double[][] points, int count, double shell, double size, Key key, Visitor visitor, double[][] ends) {
        Batches.matrix(points, count).copyTo(Batches.matrix(position, count));
        Arrays.setAll(owner, i -> i);
        int going = retire(count, shell, ends);
        for (long step = 0; going > 0; step++) {
            if (step > (dimension + 4L) * STEPS_PER_DIMENSION) {
                throw new Endless(step);
            }
            Key stepKey = key.child(step);
            RandomFills.gaussian(stepKey.child(0), 0, Batches.matrix(direction, going));
            Batches.sumSquares(direction, 0, dimension, going, reach);
            for (int i = 0; i < going; i++) {
                reach[i] = radius[i] / Math.sqrt(reach[i]);
            }
            visitBalls(going, SMALL_BALL * size, stepKey.child(1), visitor);
            for (int j = 0; j < dimension; j++) {
                Batches.addProducts(reach, direction[j], position[j], going);
            }
            going = retire(going, shell, ends);
        }
    }

    /** The point lies along the step's own direction: a sum's mean does not depend on how its terms are correlated. */
    private void visitBalls(int going, double small, Key key, Visitor visitor) {
        for (int i = 0; i < going; i++) {
            double squared = radius[i] * radius[i];
            if (key.uniform(3L * i) * small * small < squared) {
                // This product has the density of the ball's Green function.
                double part = Math.sqrt(key.uniform(3L * i + 1)) * Math.pow(key.uniform(3L * i + 2), 1.0 / dimension);
                for (int j = 0; j < dimension; j++) {
                    point[j] = position[j][i] + part * reach[i] * direction[j][i];
                }
                visitor.visit(owner[i], point, Math.max(squared, small * small) / (2 * dimension));
            }
        }
    }

    /** Measures the radii, ends the walks that are within the shell and returns how many are left. */
    private int retire(int going, double shell, double[][] ends) {
        distance.evaluate(position, going, radius);
        int left = going;
        for (int i = going - 1; i >= 0; i--) {
            if (!(radius[i] > shell)) {
                left--;
                for (int j = 0; j < dimension; j++) {
                    ends[j][owner[i]] = position[j][i];
                    position[j][i] = position[j][left];
                }
                owner[i] = owner[left];
                radius[i] = radius[left];
            }
        }
        return left;
    }

    /** Writes the boundary points that are nearest to the ends. */
    void project(double[][] ends, int count, double[][] nearest) {
        for (int i = 0; i < count; i++) {
            Batches.get(ends, i, point);
            domain.project(point);
            Batches.set(nearest, i, point);
        }
    }

    /** A domain's size as seen from some of its points: the largest distance to the boundary. */
    static double size(Domain domain, Matrix points) {
        double largest = Arrays.stream(domain.distance().at(points)).max().orElseThrow();
        List<double[]> inside = IntStream.range(0, 64)
                .mapToObj(i -> domain.draw(Key.of(i)))
                .flatMap(Optional::stream)
                .toList();
        return Arrays.stream(domain.distance().at(Matrix.ofRows(inside.toArray(double[][]::new))))
                .reduce(Math.max(0, largest), Math::max);
    }
}
