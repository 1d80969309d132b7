package dev.residua.pde;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.kernels.Batches;
import dev.residua.kernels.RandomFills;
import dev.residua.problems.Domain;
import dev.residua.problems.Parabolic;
import dev.residua.problems.Pde;
import dev.residua.problems.PdeProblem;
import dev.residua.problems.Poisson;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/**
 * Fresh points at which to train a surrogate, drawn where the paths of the simulation go: the surrogate's error at a
 * point is the mean of its defect along them. Paths start in the domain, or else at the points asked for.
 */
final class Collocation {
    private final PdeProblem problem;
    private final Optional<Domain> domain;
    private final double size;

    /**
     * One batch inside and one on the boundary or at the horizon.
     *
     * @param duration the mean length of the paths, in the unit that makes the residual times it a value
     */
    record Batch(double[][] inside, double[][] boundary, double duration) {}

    Collocation(PdeProblem problem) {
        this.problem = problem;
        if (problem.equation() instanceof Poisson poisson) {
            domain = Optional.of(poisson.domain());
            size = Walk.size(poisson.domain(), problem.points());
        } else {
            domain = ((Parabolic) problem.equation()).domain();
            size = 0;
        }
    }

    /** At least this many points, half of them inside. */
    List<Batch> draw(int points, Key key) {
        Batch[] batches = new Batch[(points - 1) / (2 * Tally.BATCH) + 1];
        Parallel.forEach(
                batches.length,
                k -> batches[k] = problem.equation() instanceof Parabolic parabolic
                        ? diffuse(parabolic, key.child(k))
                        : walk(key.child(k)));
        return List.of(batches);
    }

    private double[][] starts(Key key) {
        Pde equation = problem.equation();
        int space = equation.coordinates() - equation.dimension();
        double[][] starts = new double[equation.coordinates()][Tally.BATCH];
        double[][] positions = Arrays.copyOfRange(starts, space, starts.length);
        for (int i = 0; i < Tally.BATCH; i++) {
            Key own = key.child(i);
            Optional<double[]> drawn = domain.flatMap(region -> region.draw(own.child(0)));
            if (drawn.isEmpty()) {
                int row = (int) own.below(1, problem.points().rows());
                Batches.set(starts, i, problem.points().rowRange(row, row + 1).toArray());
                continue;
            }
            Batches.set(positions, i, drawn.get());
            if (equation instanceof Parabolic parabolic) {
                // A fifth start at time 0, which paths from later times never cover.
                starts[0][i] = parabolic.horizon() * Math.max(0, 1.25 * own.uniform(1) - 0.25);
            }
        }
        return starts;
    }

    private Batch diffuse(Parabolic equation, Key key) {
        double[][] inside = starts(key.child(0));
        double[][] ends = starts(key.child(1));
        advance(equation, inside, i -> Math.pow(key.child(2).uniform(i), 2), key.child(3));
        advance(equation, ends, i -> 1, key.child(4));
        Arrays.fill(ends[0], equation.horizon());
        return new Batch(inside, ends, equation.horizon());
    }

    private static void advance(Parabolic equation, double[][] points, IntToDoubleFunction share, Key key) {
        Matrix noise = RandomFills.gaussian(key, Tally.BATCH, equation.dimension());
        for (int i = 0; i < Tally.BATCH; i++) {
            double elapsed = Math.max(0, equation.horizon() - points[0][i]) * share.applyAsDouble(i);
            double spread = equation.sigma() * Math.sqrt(elapsed);
            points[0][i] += elapsed;
            for (int j = 0; j < equation.dimension(); j++) {
                points[j + 1][i] += equation.drift()[j] * elapsed + spread * noise.get(i, j);
            }
        }
    }

    /** Each walk gives its end, and one of its balls' points with a chance in proportion to the ball's share. */
    private Batch walk(Key key) {
        double[][] inside = starts(key.child(0));
        double[][] ends = new double[inside.length][Tally.BATCH];
        double[] totals = new double[Tally.BATCH];
        Key choices = key.child(1);
        long[] visits = {0};
        Walk walk = new Walk(domain.orElseThrow(), Tally.BATCH);
        Walk.Visitor reservoir = (owner, point, weight) -> {
            totals[owner] += weight;
            if (choices.uniform(visits[0]++) * totals[owner] < weight) {
                Batches.set(inside, owner, point);
            }
        };
        walk.run(inside, Tally.BATCH, 1e-2 * size, size, key.child(2), reservoir, ends);
        walk.project(ends, Tally.BATCH, ends);
        return new Batch(inside, ends, Tally.rootMeanSquare(totals));
    }

    /** The frame in which some batches have mean 0 and variance 1. */
    Frame frame(List<Batch> batches) {
        Pde equation = problem.equation();
        int space = equation.coordinates() - equation.dimension();
        double[] centre = new double[equation.coordinates()];
        double[] spreads = new double[equation.dimension()];
        for (int j = space; j < centre.length; j++) {
            int row = j;
            double[] values = batches.stream()
                    .flatMap(batch -> Stream.of(batch.inside()[row], batch.boundary()[row]))
                    .flatMapToDouble(Arrays::stream)
                    .toArray();
            centre[j] = Arrays.stream(values).average().orElseThrow();
            Batches.affine(1, values, -centre[j], values, values.length);
            spreads[j - space] = Tally.rootMeanSquare(values);
        }
        double half = equation instanceof Parabolic parabolic ? parabolic.horizon() / 2 : 1;
        Arrays.fill(centre, 0, space, half);
        double length = Tally.rootMeanSquare(spreads);
        return new Frame(equation.hasTime(), centre, half, length > 0 ? length : 1);
    }
}
