package dev.residua.leastsquares;

import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Refinement;
import dev.residua.api.Run;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.RandomFills;
import dev.residua.numerics.GolubKahan;
import dev.residua.problems.Design;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.DoubleSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * LSMR or LSQR with nothing but the column norms for a preconditioner, inside refinement. It needs O(m + n) memory and
 * a number of passes that grows with the scaled condition number.
 *
 * <p>With no factor to ask, it first solves for a random vector from that vector's own product. If the vector comes
 * back, the rank is full and the iteration has met the smallest singular value, which sharpens the error bound. If not,
 * the first solve runs unscaled, because scaling would change which answer has the least norm.
 */
final class KrylovSolver {
    /** A direction that the iteration cannot see holds a standard normal share of the probe: this is the chance of a miss. */
    private static final double PROBE_TARGET = 1e-5;

    /** Estimated norms that differ by less than this say more about the estimate than about the columns. */
    private static final double ESTIMATE_SPREAD = 16;

    private static final double MARGIN = 0.25;
    private static final int ROUNDS = 6;

    private final Design design;
    private final GolubKahan.Variant variant;
    private final Run run;
    private final Transposable operator;
    private final double[] norms;
    private final double[] scales;
    private final Transposable scaled;
    private final ErrorScale scale;
    private final int limit;
    private boolean fullRank;
    private boolean exhausted;
    private double largest = 1;
    private double smallest;

    /** The residual vectors with what a {@link Measurement} holds. */
    private record Measured(Matrix vectors, double error) implements Refinement.Residual {}

    /** Allows each inner solve {@code limit} steps. */
    KrylovSolver(Design design, GolubKahan.Variant variant, int limit, Run run) {
        this.design = design;
        this.variant = variant;
        this.limit = limit;
        this.run = run;
        operator = design.operator();
        Memory.require(24.0 * operator.rows() * design.targets(), "iterating on " + operator.rows() + " rows");
        norms = design.columnNorms();
        if (design.storage() == Design.Storage.MATRIX_FREE && spread(norms) < ESTIMATE_SPREAD) {
            double typical = Elementwise.norm(Matrix.ofColumn(norms)) / Math.sqrt((double) nonzeroColumns());
            Arrays.setAll(norms, j -> Math.signum(norms[j]) * typical);
        }
        scales = Arrays.stream(norms).map(norm -> norm == 0 ? 0 : 1 / norm).toArray();
        scaled = Operators.product(operator, Operators.diagonal(scales));
        scale = new ErrorScale(norms, callerNorms(), design.targetNorms(), run);
    }

    private double[] callerNorms() {
        double[] relative = design.relativeNorms();
        double[] estimated = design.columnNorms();
        Arrays.setAll(relative, j -> norms[j] == 0 ? 0 : relative[j] * (norms[j] / estimated[j]));
        return relative;
    }

    private static double spread(double[] values) {
        var positive = Arrays.stream(values).filter(value -> value > 0).summaryStatistics();
        return positive.getMax() / positive.getMin();
    }

    private long nonzeroColumns() {
        return Arrays.stream(norms).filter(norm -> norm > 0).count();
    }

    /** Solves only if the probe shows a full rank within half the limit, which says that the solve will be quick too. */
    Optional<Attempt> solveIfEasy() {
        probe(limit / 2);
        return fullRank ? Optional.of(refine()) : Optional.empty();
    }

    Attempt solve() {
        probe(limit);
        return refine();
    }

    private void probe(int steps) {
        if (operator.rows() < nonzeroColumns()) {
            return;
        }
        Matrix hidden = Matrix.ofColumn(
                RandomFills.gaussian(run.key().child("probe"), 1, norms.length).toArray());
        Elementwise.scaleRows(Arrays.stream(norms).map(Math::signum).toArray(), hidden);
        GolubKahan iteration = new GolubKahan(scaled, scaled.times(hidden), GolubKahan.Variant.LSQR);
        DoubleSupplier missing = () -> Elementwise.norm(Elementwise.plus(hidden, -1, iteration.solution()));
        double floor = Factor.EPSILON * iteration.column(0).residualNorm();
        exhausted = !iteration.run(
                steps, (j, column) -> column.residualNorm() <= 8 * floor || missing.getAsDouble() <= PROBE_TARGET);
        fullRank = missing.getAsDouble() <= PROBE_TARGET;
        largest = Math.max(1, iteration.column(0).largestSingularValue());
        smallest = iteration.column(0).smallestSingularValue();
    }

    private Attempt refine() {
        Refinement refinement = scale.refinement(largest, 0, ROUNDS);
        Matrix zero = Matrix.zeros(design.unknowns(), design.targets());
        double[] callerNorms = callerNorms();
        boolean leastNorm = fullRank || spread(callerNorms) == 1;
        // If even the scaled probe ran out of steps, an unscaled solve would only do so again.
        boolean unscaled = !leastNorm && !exhausted;
        exhausted = false;
        Matrix start = step(zero, design.rightHandSides(), unscaled ? callerNorms : null, refinement.goal());
        leastNorm |= unscaled && !exhausted;
        Refinement rest = exhausted && !unscaled ? scale.refinement(largest, 0, 0) : refinement;
        Refinement.Outcome<Matrix, Measured> outcome = rest.run(
                start,
                x -> measure(x, refinement.goal()),
                (x, measured) ->
                        Elementwise.plus(x, 1, step(x, measured.vectors().copy(), null, refinement.goal())),
                run);
        if (!fullRank && !design.isWide()) {
            run.warn(
                    "the rank is not known: some columns are dependent or nearly so, and no factor was made to count them");
        }
        if (!leastNorm) {
            run.warn("if several answers fit equally well, this one may not have the least norm");
        }
        Matrix dataResiduals =
                outcome.residual().vectors().rowRange(0, (int) design.problem().rows());
        return new Attempt(
                outcome.answer(),
                outcome.stop(),
                outcome.initialError(),
                outcome.error(),
                Elementwise.columnNorms(dataResiduals),
                fullRank ? OptionalInt.of((int) nonzeroColumns()) : OptionalInt.empty(),
                () -> smallest > 0 ? largest / smallest * spread(callerNorms) : Double.NaN,
                Optional.empty());
    }

    /**
     * Solves for the step from x, whose residual is r.
     *
     * @param lengths the lengths to give the columns; null for unit ones
     */
    private Matrix step(Matrix x, Matrix r, double @Nullable [] lengths, double goal) {
        UnaryOperator<Matrix> toScaled = lengths == null ? y -> y : Operators.diagonal(lengths)::times;
        Transposable a = lengths == null ? scaled : Operators.product(scaled, Operators.diagonal(lengths));
        double shortest = lengths == null
                ? 1
                : Arrays.stream(lengths).filter(length -> length > 0).min().orElse(1);
        Matrix scaledX = Operators.diagonal(norms).times(x);
        GolubKahan iteration = new GolubKahan(a, r, variant);
        double[] sizes = new double[x.cols()];
        int[] sizesStep = {-1};
        exhausted = !iteration.run(limit, (j, column) -> {
            if (sizesStep[0] != iteration.steps()) {
                sizesStep[0] = iteration.steps();
                Matrix next = Elementwise.plus(scaledX, 1, toScaled.apply(iteration.solution()));
                System.arraycopy(scale.sizesOfScaled(next), 0, sizes, 0, sizes.length);
            }
            double gradient = column.gradientNorm() / shortest;
            // Past rounding level in its own norms, the iteration would start to pick up null vectors.
            return scale.error(bound(column.residualNorm(), gradient, sizes[j]), sizes[j]) <= MARGIN * goal
                    || (!fullRank && column.gradientNorm() <= Factor.EPSILON * column.residualNorm());
        });
        run.detail("krylov_steps", iteration.steps());
        return Operators.diagonal(scales).times(toScaled.apply(iteration.solution()));
    }

    /** A bound on the part of a residual that a change to the data must explain. */
    private double bound(double residual, double gradient, double size) {
        return gradient == 0 ? 0 : Math.min(residual, gradient / Math.hypot(knownSmallest(), residual / size));
    }

    private double knownSmallest() {
        return fullRank ? smallest : 0;
    }

    /**
     * Where the cheap bound is not small enough, Karlson and Walden's estimate is the length of the projection of r on
     * the range of [C; mu I], which a damped solve finds (Grcar, Saunders and Su, 2007).
     */
    private Measured measure(Matrix x, double goal) {
        Matrix r = design.rightHandSides();
        double[] gradients = Elementwise.columnNorms(Operators.diagonal(scales).times(operator.residualProduct(x, r)));
        double[] residuals = Elementwise.columnNorms(r);
        double[] sizes = scale.sizes(x);
        double[] errors = new double[x.cols()];
        Arrays.setAll(errors, j -> scale.error(bound(residuals[j], gradients[j], sizes[j]), sizes[j]));
        if (Arrays.stream(errors).anyMatch(error -> error > goal) && !exhausted) {
            double[] mu = new double[errors.length];
            Arrays.setAll(mu, j -> residuals[j] == 0 ? 0 : residuals[j] / sizes[j]);
            GolubKahan damped = new GolubKahan(scaled, r.copy(), GolubKahan.Variant.LSQR, mu);
            IntToDoubleFunction unseen = j -> damped.column(j).gradientNorm() / Math.hypot(knownSmallest(), mu[j]);
            damped.run(
                    limit,
                    (j, column) -> errors[j] <= goal
                            || unseen.applyAsDouble(j)
                                    <= Math.max(column.fittedNorm(), scale.unexplained(goal, sizes[j])) / 2);
            for (int j = 0; j < errors.length; j++) {
                if (errors[j] > goal) {
                    double projection = Math.hypot(damped.column(j).fittedNorm(), unseen.applyAsDouble(j));
                    errors[j] = Math.min(errors[j], scale.error(projection, sizes[j]));
                }
            }
        }
        return new Measured(r, Arrays.stream(errors).max().orElseThrow());
    }
}
