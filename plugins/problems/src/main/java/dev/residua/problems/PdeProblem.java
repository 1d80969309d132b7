package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Slot;
import dev.residua.kernels.Elementwise;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The values of a PDE's solution at some points.
 *
 * @param points a row for each: (t, x1, ..., xd) for a parabolic equation and (x1, ..., xd) for Poisson's
 * @param surrogate the user's own; without one, the method trains its own
 * @param samples the samples of the equation's functions, or the walks, for each point; with a tolerance, the most
 */
public record PdeProblem(Pde equation, Matrix points, Optional<Surrogate> surrogate, OptionalLong samples) {
    public static final Slot<Method<PdeProblem, PointValues>> METHODS = new Slot<>("pde");

    public static final long FEWEST_SAMPLES = 32;
    public static final long MOST_SAMPLES = 1_000_000_000_000L;

    /** Of the coordinates' size: a point on the boundary that was saved with seven digits may lie this far outside. */
    private static final double ROUNDING = 1e-6;

    public PdeProblem {
        if (points.rows() == 0 || points.cols() != equation.coordinates()) {
            throw new InputException("the points are " + points.shape() + ", but need a row for each point, with "
                    + equation.coordinates() + " columns: " + (equation.hasTime() ? "t, then " : "") + "x1"
                    + (equation.dimension() == 1 ? "" : " to x" + equation.dimension()));
        }
        points.requireFinite("the points", 0);
        if (equation instanceof Parabolic parabolic) {
            requireBefore(parabolic.horizon(), points);
        } else {
            requireInside(((Poisson) equation).domain(), points);
        }
        if (surrogate.isPresent() && surrogate.get().coordinates() != equation.coordinates()) {
            throw new InputException("the surrogate takes " + surrogate.get().coordinates()
                    + " coordinates, but the equation's points have " + equation.coordinates());
        }
        if (samples.orElse(FEWEST_SAMPLES) < FEWEST_SAMPLES || samples.orElse(0) > MOST_SAMPLES) {
            throw new InputException(
                    "the samples must be from " + FEWEST_SAMPLES + " to 1e12, not " + samples.getAsLong());
        }
    }

    private static void requireBefore(double horizon, Matrix points) {
        for (int i = 0; i < points.rows(); i++) {
            double t = points.get(i, 0);
            if (t < 0 || t > horizon * (1 + ROUNDING)) {
                throw new InputException("point " + (i + 1) + " has t = " + t + ", outside 0 to the horizon " + horizon
                        + "; the time is the first column");
            }
        }
    }

    private static void requireInside(Domain domain, Matrix points) {
        double[] distances = domain.distance().at(points);
        for (int i = 0; i < distances.length; i++) {
            if (!(distances[i] >= 0)
                    && !(-distances[i] <= ROUNDING * Elementwise.largestMagnitude(points.rowRange(i, i + 1)))) {
                throw new InputException("point " + (i + 1) + " lies outside the domain, by " + -distances[i]);
            }
        }
    }

    public static PdeProblem of(Pde equation, Matrix points) {
        return new PdeProblem(equation, points, Optional.empty(), OptionalLong.empty());
    }

    public PdeProblem withSurrogate(Surrogate value) {
        return new PdeProblem(equation, points, Optional.of(value), samples);
    }

    public PdeProblem withSamples(long value) {
        return new PdeProblem(equation, points, surrogate, OptionalLong.of(value));
    }
}
