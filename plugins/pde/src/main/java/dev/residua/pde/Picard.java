package dev.residua.pde;

import dev.residua.api.Key;
import dev.residua.kernels.Batches;
import dev.residua.kernels.RandomFills;
import dev.residua.problems.Parabolic;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One thread's draws for the full-history multilevel Picard estimator of a defect (Hutzenthaler, Jentzen and Kruse,
 * "Overcoming the curse of dimensionality in the numerical approximation of parabolic partial differential equations
 * with gradient-dependent nonlinearities", 2022; Fan, Sun, Yang and Lu, arXiv:2504.16172).
 *
 * <p>The estimate at level n is the mean of the terminal defect, plus that of the residual along the way, plus for each
 * level l from 1 that of the change in F between independent estimates at levels l and l - 1. Times are drawn as h U^2,
 * which keeps the variance of the gradient finite. The terminal defect is taken relative to the mean of its other draws, and
 * the residual relative to that at the start; neither changes a mean, and both take most of the gradient's variance. The
 * usual reference for the first, its value at the end of the drift, lies in many dimensions far from where any path ends,
 * and so far from where a surrogate was trained.
 *
 * <p>Each object serves one depth of the recursion, and every loop runs along a batch of independent estimates.
 */
final class Picard {
    private final Parabolic equation;
    private final Defect.Evaluator defect;
    private final int base;
    private final int capacity;

    private final double[][] noise;
    private final double[][] moved;

    /** Minus the sum of the noise of the terminal draws. */
    private final double[][] noiseSums;

    /** The root of the time that is left, and the root of the share of it that the last move took. */
    private final double[] root;

    private final double[] fraction;
    private final double[] step;
    private final double[] reference;
    private final double[] drawn;
    private @Nullable Inner inner;

    /** The next depth, and its estimates at two levels. */
    private record Inner(Picard picard, double[][] newer, double[][] older) {}

    private Picard(Parabolic equation, Defect.Evaluator defect, int base, int capacity) {
        this.equation = equation;
        this.defect = defect;
        this.base = base;
        this.capacity = capacity;
        noise = new double[equation.dimension()][capacity];
        moved = new double[equation.coordinates()][capacity];
        noiseSums = new double[equation.nonlinearity().usesGradient() ? equation.dimension() : 0][capacity];
        root = new double[capacity];
        fraction = new double[capacity];
        step = new double[capacity];
        reference = new double[capacity];
        drawn = new double[capacity];
    }

    /** The term of the terminal defect. */
    static Term terminal(Defect defect) {
        return term(
                "terminal",
                1,
                defect,
                0,
                (picard, points, count) -> (key, out) -> picard.finish(points, count, key, out));
    }

    /** The term of the residual. */
    static Term source(Defect defect) {
        return term("source", 1, defect, 0, (picard, points, count) -> {
            picard.defect.residual(points, count, picard.reference);
            return (key, out) -> {
                picard.sourceChange(points, count, key, out);
                picard.weighTime(count, out);
                picard.addSteadySource(count, out);
            };
        });
    }

    /** The term that takes an estimate from this level, 1 or more, to the next. Its inner estimates have this base. */
    static Term level(Defect defect, int level, int base) {
        return term(
                "level " + level + " base " + base,
                levelCost(level, base),
                defect,
                base,
                (picard, points, count) -> (key, out) -> {
                    picard.levelChange(level, points, count, key, out);
                    picard.weighTime(count, out);
                });
    }

    @FunctionalInterface
    private interface Start {
        Term.Draw at(Picard picard, double[][] points, int count);
    }

    private static Term term(String name, double cost, Defect defect, int base, Start start) {
        return new Term(name, cost, capacity -> {
            Picard picard = new Picard((Parabolic) defect.equation(), defect.evaluator(capacity), base, capacity);
            return (points, count) -> {
                picard.begin(points, count);
                return start.at(picard, points, count);
            };
        });
    }

    /** The samples in one draw of {@link #level}. */
    static double levelCost(int level, int base) {
        double[] estimates = new double[level + 1];
        for (int n = 1; n <= level; n++) {
            estimates[n] = 2 * Math.pow(base, n);
            for (int l = 1; l < n; l++) {
                estimates[n] += Math.pow(base, n - l) * (1 + estimates[l] + estimates[l - 1]);
            }
        }
        return 1 + estimates[level] + estimates[level - 1];
    }

    private void begin(double[][] points, int count) {
        for (int i = 0; i < count; i++) {
            root[i] = Math.sqrt(Math.max(0, equation.horizon() - points[0][i]));
        }
    }

    /** Moves each point along the drift for {@code (root fraction)^2} of time, and by its noise. */
    private void move(double[][] points, int count) {
        for (int i = 0; i < count; i++) {
            step[i] = root[i] * fraction[i];
        }
        double[] elapsed = moved[0];
        for (int i = 0; i < count; i++) {
            elapsed[i] = step[i] * step[i];
        }
        Batches.affine(equation.sigma(), step, 0, step, count);
        for (int j = 0; j < noise.length; j++) {
            System.arraycopy(points[j + 1], 0, moved[j + 1], 0, count);
            if (equation.drift()[j] != 0) {
                Batches.add(equation.drift()[j], elapsed, moved[j + 1], count);
            }
            Batches.addProducts(step, noise[j], moved[j + 1], count);
        }
        Batches.add(1, points[0], elapsed, count);
    }

    private void movePartWay(double[][] points, int count, Key key) {
        RandomFills.gaussian(key.child(0), 0, Batches.matrix(noise, count));
        Key times = key.child(1);
        for (int i = 0; i < count; i++) {
            fraction[i] = times.uniform(i);
        }
        move(points, count);
    }

    private void finish(double[][] points, int count, Key key, double[] out) {
        RandomFills.gaussian(key, 0, Batches.matrix(noise, count));
        Arrays.fill(fraction, 0, count, 1);
        move(points, count);
        Arrays.fill(moved[0], 0, count, equation.horizon());
        defect.boundary(moved, count, out);
    }

    private void sourceChange(double[][] points, int count, Key key, double[] out) {
        movePartWay(points, count, key);
        defect.residual(moved, count, out);
        Batches.add(-1, reference, out, count);
    }

    private void levelChange(int level, double[][] points, int count, Key key, double[] out) {
        if (inner == null) {
            int rows = equation.nonlinearity().usesGradient() ? equation.coordinates() : 1;
            inner = new Inner(
                    new Picard(equation, defect, base, capacity),
                    new double[rows][capacity],
                    new double[rows][capacity]);
        }
        movePartWay(points, count, key);
        inner.picard().estimate(level, moved, count, key.child(2), inner.newer());
        inner.picard().estimate(level - 1, moved, count, key.child(3), inner.older());
        defect.change(moved, count, inner.newer(), inner.older(), out);
    }

    /** Divides by the density of the time. */
    private void weighTime(int count, double[] values) {
        for (int i = 0; i < count; i++) {
            values[i] *= 2 * root[i] * root[i] * fraction[i];
        }
    }

    private void addSteadySource(int count, double[] values) {
        for (int i = 0; i < count; i++) {
            values[i] += root[i] * root[i] * reference[i];
        }
    }

    /** Overwrites the first row with estimates of e, and any others with those of its z. */
    private void estimate(int level, double[][] points, int count, Key key, double[][] estimate) {
        for (double[] row : estimate) {
            Arrays.fill(row, 0, count, 0);
        }
        if (level == 0) {
            return;
        }
        begin(points, count);
        addTerminal(draws(level), points, count, key.child(level), estimate);
        defect.residual(points, count, reference);
        addSteadySource(count, estimate[0]);
        for (int l = 0; l < level; l++) {
            long draws = draws(level - l);
            for (long k = 0; k < draws; k++) {
                if (l == 0) {
                    sourceChange(points, count, key.child(l).child(k), drawn);
                } else {
                    levelChange(l, points, count, key.child(l).child(k), drawn);
                }
                Batches.affine(2.0 / (double) draws, drawn, 0, drawn, count);
                Batches.multiply(root, drawn, count);
                addGradient(count, estimate);
                Batches.multiply(root, drawn, count);
                Batches.addProducts(fraction, drawn, estimate[0], count);
            }
        }
    }

    private long draws(int power) {
        return Math.round(Math.pow(base, power));
    }

    private void addTerminal(long draws, double[][] points, int count, Key key, double[][] estimate) {
        boolean gradient = estimate.length > 1;
        for (int j = 0; gradient && j < noise.length; j++) {
            Arrays.fill(noiseSums[j], 0, count, 0);
        }
        for (long k = 0; k < draws; k++) {
            finish(points, count, key.child(k), drawn);
            Batches.add(1.0 / (double) draws, drawn, estimate[0], count);
            addGradient(count, estimate);
            for (int j = 0; gradient && j < noise.length; j++) {
                Batches.add(-1, noise[j], noiseSums[j], count);
            }
        }
        // The sample covariance of the draws and their noise, which is what taking the others' mean off each comes to.
        for (int i = 0; gradient && i < count; i++) {
            drawn[i] = root[i] == 0 ? 0 : 1 / (root[i] * (double) (draws - 1));
        }
        for (int j = 1; j < estimate.length; j++) {
            Batches.addProducts(estimate[0], noiseSums[j - 1], estimate[j], count);
            Batches.multiply(drawn, estimate[j], count);
        }
    }

    /** Bismut, Elworthy and Li's formula: the noise, times what was drawn. */
    private void addGradient(int count, double[][] estimate) {
        for (int j = 1; j < estimate.length; j++) {
            Batches.addProducts(drawn, noise[j - 1], estimate[j], count);
        }
    }
}
