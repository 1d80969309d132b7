package dev.residua.leastsquares;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Run;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.kernels.SymmetricEigen;
import dev.residua.numerics.GolubKahan;
import dev.residua.problems.Design;
import dev.residua.problems.LeastSquares;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Learns about an operator with columns of unit or zero length by solving for a random vector from that vector's own
 * product. If the vector comes back, the rank is full and the iteration has met the smallest singular value. What does
 * not come back, once the residual is at rounding level, lies in the null space.
 *
 * @param missing what did not come back, a column for each random vector
 * @param finished whether the steps sufficed to tell
 * @param largest the largest singular value met
 * @param smallest the smallest singular value met
 */
record RankProbe(Matrix missing, boolean finished, double largest, double smallest) {
    /** A direction that the iteration cannot see holds a standard normal share of the probe: this is the chance of a miss. */
    private static final double TARGET = 1e-5;

    /** Null spaces are found up to this dimension, less the spare vectors. */
    private static final int MOST_VECTORS = 64;

    /** With this many vectors beyond the dimension, one that shows below the target has a negligible chance. */
    private static final int SPARE = 3;

    private static final int LEADING_ROWS_PER_COLUMN = 32;
    private static final int LEADING_STEPS = 14;

    /** Leading rows with less of some column's length than this give too weak a bound. */
    private static final double LEAST_SHARE = 1e-3;

    /**
     * Probes with some vectors at once.
     *
     * @param used 1 for each column that is not zero, otherwise 0
     */
    static RankProbe of(Transposable a, double[] used, int vectors, int steps, Key key) {
        Matrix hidden =
                RandomFills.gaussian(key.child(vectors), vectors, a.cols()).transposed();
        Elementwise.scaleRows(used, hidden);
        GolubKahan iteration = new GolubKahan(a, a.times(hidden), GolubKahan.Variant.LSQR);
        Supplier<Matrix> missing = () -> Elementwise.plus(hidden, -1, iteration.solution());
        double[] floors = IntStream.range(0, vectors)
                .mapToDouble(j -> 8 * Factor.EPSILON * iteration.column(j).residualNorm())
                .toArray();
        boolean finished = iteration.run(
                steps,
                (j, column) -> column.residualNorm() <= floors[j]
                        || (vectors == 1 && Elementwise.norm(missing.get()) <= TARGET));
        GolubKahan.Column first = iteration.column(0);
        return new RankProbe(
                missing.get(), finished, Math.max(1, first.largestSingularValue()), first.smallestSingularValue());
    }

    /**
     * A lower bound on the smallest scaled singular value of a very tall design, if its first rows alone quickly show a
     * full rank. More rows can only raise that value, and the whole probe costs about one pass.
     */
    static OptionalDouble boundFromLeadingRows(Design design, Run run) {
        long count = (long) LEADING_ROWS_PER_COLUMN * design.unknowns();
        Optional<LeastSquares> leading =
                count * LEADING_STEPS <= 2 * design.problem().rows() && !design.isRescaled()
                        ? design.problem().leadingRows((int) count)
                        : Optional.empty();
        if (leading.isEmpty()) {
            return OptionalDouble.empty();
        }
        run.countPass();
        Design sample = Design.of(leading.get(), Run.of(0));
        double[] part = sample.callerNorms();
        double[] whole = design.callerNorms();
        double share = IntStream.range(0, whole.length)
                .filter(j -> whole[j] > 0)
                .mapToDouble(j -> part[j] / whole[j])
                .min()
                .orElse(0);
        if (!(share > LEAST_SHARE)) {
            return OptionalDouble.empty();
        }
        Transposable scaled = Operators.product(sample.operator(), Operators.diagonal(sample.unitScales()));
        RankProbe probe = of(
                scaled,
                Arrays.stream(part).map(Math::signum).toArray(),
                1,
                LEADING_STEPS,
                run.key().child("leading rows"));
        return probe.showsFullRank() ? OptionalDouble.of(share * probe.smallest()) : OptionalDouble.empty();
    }

    boolean showsFullRank() {
        return Elementwise.norm(missing) <= TARGET;
    }

    /** A basis of the null space, from more probes if need be; empty if it is large or the steps do not suffice. */
    Optional<Matrix> nullSpace(Transposable a, double[] used, int steps, Key key) {
        if (showsFullRank()) {
            return Optional.of(Matrix.zeros(a.cols(), 0));
        }
        // The squared length of what one vector misses is chi-squared, with the dimension as its mean.
        double guess = Elementwise.columnSquares(missing)[0];
        for (double vectors = 2 * SPARE + 1.5 * guess; finished && vectors <= MOST_VECTORS; vectors *= 2) {
            RankProbe block = of(a, used, (int) vectors, steps, key);
            if (!block.finished) {
                break;
            }
            SymmetricEigen eigen = SymmetricEigen.of(Products.transposeTimes(block.missing, block.missing));
            int dimension = (int) Arrays.stream(eigen.values())
                    .filter(value -> value > TARGET * TARGET * a.cols())
                    .count();
            if (dimension + SPARE <= vectors) {
                return Optional.of(Products.times(block.missing, eigen.vectors().columnRange(0, dimension)));
            }
        }
        return Optional.empty();
    }
}
