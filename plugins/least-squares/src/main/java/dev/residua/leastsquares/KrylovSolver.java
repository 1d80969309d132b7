package dev.residua.leastsquares;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Refinement;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.numerics.GolubKahan;
import dev.residua.problems.Design;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * LSMR or LSQR with nothing but the column norms for a preconditioner, inside refinement. It needs O(m + n) memory and
 * a number of passes that grows with the scaled condition number.
 *
 * <p>With no factor to ask, it learns the rank from a {@link RankProbe}. Scaling the columns changes which answer has the
 * least norm, so a small null space is projected out afterwards, and with a large one the first solve runs unscaled.
 */
final class KrylovSolver {
    /** With fewer rows or columns than this, a factor settles the rank and the least norm sooner and more exactly. */
    private static final int FEW = 500;

    /** With fewer steps than this to spend, probing all the rows has no chance worth taking. */
    private static final int WORTH_A_WHOLE_PROBE = 24;

    /** Null vectors have errors at rounding level in every entry, which this spread of column norms can magnify. */
    private static final double PROJECTABLE_SPREAD = 1e5;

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
    private OptionalInt rank = OptionalInt.empty();
    private Optional<Matrix> nullSpace = Optional.empty();
    private boolean leastNorm;
    private boolean unscaled;
    private boolean exhausted;
    private double largest = 1;
    private double smallest;
    private double scaledCondition = Double.NaN;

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

    /** Solves only if that takes a modest share of the limit, and gives the answer of least norm. */
    Optional<Attempt> solveIfEasy() {
        boolean few = Math.min(design.problem().rows(), design.unknowns()) < FEW;
        if (design.isWide() && (few || penalisesIntercept() || limit < WORTH_A_WHOLE_PROBE)) {
            return Optional.empty();
        }
        probe(limit < WORTH_A_WHOLE_PROBE ? 0 : limit / 2, !few);
        if (exhausted || (few && !fullRank)) {
            return Optional.empty();
        }
        Matrix start = start();
        return Optional.of(start)
                .filter(x -> leastNorm)
                .map(this::refine)
                .filter(attempt -> attempt.stop() == Stop.CONVERGED)
                .map(this::warned);
    }

    Attempt solve() {
        probe(limit, true);
        return warned(refine(start()));
    }

    /** Below rounding, a penalty no longer keeps an unscaled solve from sharing the intercept out among the columns. */
    private boolean penalisesIntercept() {
        double[] roots = design.ridgeRoots();
        return design.problem().hasIntercept()
                && IntStream.range(0, roots.length).anyMatch(j -> roots[j] < Math.sqrt(Factor.EPSILON) * norms[j]);
    }

    private void probe(int steps, boolean countDependencies) {
        if (design.isWide()) {
            return;
        }
        OptionalDouble bound = RankProbe.boundFromLeadingRows(design, run);
        fullRank = bound.isPresent();
        exhausted = !fullRank && steps == 0;
        if (fullRank || exhausted) {
            smallest = bound.orElse(0);
            rank = fullRank ? OptionalInt.of((int) nonzeroColumns()) : rank;
            return;
        }
        Key key = run.key().child("probe");
        double[] used = Arrays.stream(norms).map(Math::signum).toArray();
        RankProbe probe = RankProbe.of(scaled, used, 1, steps, key);
        exhausted = !probe.finished();
        fullRank = probe.showsFullRank();
        largest = probe.largest();
        smallest = probe.smallest();
        scaledCondition = largest / smallest;
        nullSpace = fullRank || countDependencies ? probe.nullSpace(scaled, used, steps, key) : Optional.empty();
        nullSpace.ifPresent(basis -> rank = OptionalInt.of((int) nonzeroColumns() - basis.cols()));
    }

    private OptionalInt rowRank(int steps) {
        if (design.problem().ridge() > 0) {
            return OptionalInt.of(design.unknowns());
        }
        Key key = run.key().child("row probe");
        Transposable transpose = Operators.transpose(scaled);
        double[] used = DoubleStream.generate(() -> 1).limit(transpose.cols()).toArray();
        RankProbe probe = RankProbe.of(transpose, used, 1, steps, key);
        scaledCondition = probe.largest() / probe.smallest();
        return probe.nullSpace(transpose, used, steps, key).stream()
                .mapToInt(basis -> used.length - basis.cols())
                .findFirst();
    }

    private Attempt warned(Attempt attempt) {
        if (rank.isEmpty() && !design.isWide()) {
            run.warn(
                    "the rank is not known: many columns are dependent or nearly so, and no factor was made to count them");
        }
        if (!leastNorm) {
            run.warn("if several answers fit equally well, this one may not have the least norm");
        }
        return attempt;
    }

    /** Takes off the null vectors that most reduce the norm in the caller's units. */
    private void shorten(Matrix x, Matrix scaledNullSpace) {
        double[] lengths = RankRevealing.leastNormLengths(design);
        double[] toCaller = design.columnNorms();
        Arrays.setAll(toCaller, j -> norms[j] == 0 ? 0 : toCaller[j] / lengths[j]);
        Matrix basis = Operators.diagonal(scales).times(scaledNullSpace);
        Matrix orthonormal = Operators.diagonal(toCaller).times(basis);
        Orthonormal.make(orthonormal, run.key().child("null space"));
        Matrix along = Products.times(
                orthonormal,
                Products.transposeTimes(
                        orthonormal, Operators.diagonal(toCaller).times(x)));
        Elementwise.scaleRows(
                Arrays.stream(toCaller)
                        .map(factor -> factor == 0 ? 0 : 1 / factor)
                        .toArray(),
                along);
        Elementwise.add(-1, along, x);
    }

    /** The error that a solve aims at: rounding level in the 2-norm, and in any case safely below the tolerance. */
    private double target() {
        Refinement aim = scale.refinement(largest, 0, 0);
        return Math.min(2 * aim.goal(), MARGIN * aim.tolerance());
    }

    private Matrix start() {
        Matrix zero = Matrix.zeros(design.unknowns(), design.targets());
        double[] callerNorms = callerNorms();
        Optional<Matrix> projectable = nullSpace.filter(basis -> !fullRank && spread(callerNorms) < PROJECTABLE_SPREAD);
        leastNorm = fullRank || spread(callerNorms) == 1 || projectable.isPresent();
        // If even the scaled probe ran out of steps, an unscaled solve would only do so again.
        unscaled = !leastNorm && !exhausted;
        exhausted = false;
        Matrix start = step(zero, design.rightHandSides(), unscaled ? callerNorms : null, target());
        projectable.ifPresent(basis -> shorten(start, basis));
        leastNorm |= unscaled && !exhausted && !penalisesIntercept();
        return start;
    }

    private Attempt refine(Matrix start) {
        double tolerance = scale.refinement(largest, 0, 0).tolerance();
        Refinement.Outcome<Matrix, Measured> outcome = Refinement.to(tolerance, exhausted && !unscaled ? 0 : ROUNDS)
                .run(
                        start,
                        x -> measure(x, tolerance),
                        (x, measured) -> Elementwise.plus(
                                x, 1, step(x, measured.vectors().copy(), null, target())),
                        run);
        if (design.isWide() && outcome.stop() == Stop.CONVERGED) {
            rank = rowRank(limit / 2);
        }
        Matrix dataResiduals =
                outcome.residual().vectors().rowRange(0, (int) design.problem().rows());
        return new Attempt(
                outcome.answer(),
                outcome.stop(),
                outcome.initialError(),
                outcome.error(),
                Elementwise.columnNorms(dataResiduals),
                rank,
                () -> Double.isFinite(scaledCondition) ? scaledCondition * spread(callerNorms()) : Double.NaN,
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
            return scale.error(bound(column.residualNorm(), gradient, sizes[j]), sizes[j]) <= goal
                    || (!fullRank && column.gradientNorm() <= Factor.EPSILON * column.residualNorm());
        });
        if (fullRank && Double.isNaN(scaledCondition) && iteration.steps() > 0) {
            scaledCondition = iteration.column(0).largestSingularValue()
                    / iteration.column(0).smallestSingularValue();
        }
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
