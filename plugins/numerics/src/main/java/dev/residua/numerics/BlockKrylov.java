package dev.residua.numerics;

import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.kernels.SymmetricEigen;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Block Lanczos with thick restarts (Wu and Simon, 2000; Musco and Musco, 2015).
 *
 * <p>Narrow blocks need the fewest products, but find no more copies of an eigenvalue than they have columns. So it
 * starts as narrow as is economical, and starts again with a wider block whenever it has found as many copies of a value
 * as it could. Memory is one basis of about five times the rank. Products may be inexact: the residuals then stall near
 * the products' own error.
 *
 * @param steps the most products at one width, counted in blocks as wide as the rank
 */
public record BlockKrylov(int steps) {
    /** Estimates and true residuals differ by rounding, so the estimates are taken a little further. */
    private static final double MARGIN = 0.8;

    /** The overlap between basis vectors may add this share of the tolerance to the residuals. */
    private static final double DRIFT = 1e-3;

    /** A looser tolerance allows no more overlap than this one does. */
    private static final double LOOSEST_DRIFT = 1e-8;

    /** The chance of missing a value that is nearly, but not quite, repeated. */
    private static final double MISS = 1e-6;

    /** If values count as copies at this distance, a narrow start would seldom stand. */
    private static final double WIDEST_CLUSTER = 1e-2;

    /** A few more columns widen the gap and cost nothing while they fill a vector. */
    private static int fullWidth(int rank) {
        return rank <= 12 ? rank : (rank + 7) / 8 * 8;
    }

    /** How many vectors the basis holds at the first width. */
    public static int capacity(SymmetricTarget target, int rank) {
        return KrylovBasis.capacity(rank, firstWidth(target, rank));
    }

    private static int firstWidth(SymmetricTarget target, int rank) {
        int width = Math.min(fullWidth(rank), Math.max(target.economicalWidth(), rank / 64 * 8));
        return clusterWidth(target, width) <= WIDEST_CLUSTER ? width : fullWidth(rank);
    }

    /** A further value at distance d hides from w columns with probability about (tolerance / d)^w. */
    private static double clusterWidth(SymmetricTarget target, int width) {
        return target.tolerance() * Math.max(4, Math.pow(MISS, -1.0 / width));
    }

    /** Iterates until the leading pairs should meet the target's tolerance, or the steps run out. */
    public Subspace find(SymmetricTarget target, int rank, Run run) {
        for (int width = firstWidth(target, rank); ; width = Math.min(fullWidth(rank), 3 * width)) {
            if (target.order() <= KrylovBasis.capacity(rank, width) + width) {
                return Subspace.dense(target, rank, run);
            }
            run.detail("solver", "block-krylov");
            run.detail("block_width", width);
            Optional<Subspace> found = iterate(target, rank, width, run);
            if (found.isPresent()) {
                return found.get();
            }
        }
    }

    /** Empty if the width may be hiding copies of a value. */
    private Optional<Subspace> iterate(SymmetricTarget target, int rank, int width, Run run) {
        KrylovBasis basis = new KrylovBasis(target, rank, width, run.key().child(width));
        int stepsPerBlock = (rank - 1) / width + 1;
        long limit = (long) steps * stepsPerBlock;
        // Estimates fall for ever, but below rounding they no longer describe the vectors.
        double goal = Math.max(MARGIN * target.tolerance(), Math.ulp(0.25));
        double drift = 0;
        long nextCheck = stepsPerBlock + 1L;
        long lastCheck = 0;
        double lastError = Double.POSITIVE_INFINITY;
        for (long step = 1; ; step++) {
            basis.extend(drift);
            if (!basis.isFull() && step < Math.min(nextCheck, limit)) {
                continue;
            }
            SymmetricEigen ritz = basis.ritz();
            double[] values = ritz.values();
            target.observe(values);
            double[] errors = basis.residualEstimates(ritz, rank);
            Arrays.setAll(errors, i -> target.error(values[i], errors[i]));
            double error = Arrays.stream(errors).max().orElseThrow();
            run.countIteration(error);
            if (mayHideCopies(target, values, errors, width)) {
                return Optional.empty();
            }
            if (error <= goal || step >= limit) {
                return Optional.of(
                        new Subspace(basis.finish(ritz, rank), error <= goal ? Stop.CONVERGED : Stop.ITERATION_LIMIT));
            }
            drift = DRIFT * Math.min(goal, LOOSEST_DRIFT) / target.error(values[rank - 1], target.norm());

            // Convergence speeds up, so wait for only half the steps that the present rate asks for.
            double rate = Math.log(lastError / error) / (step - lastCheck);
            double wanted = rate > 0 ? Math.log(error / goal) / rate / 2 : Double.POSITIVE_INFINITY;
            nextCheck = step + (long) Math.min(Math.max(2, stepsPerBlock), wanted);
            lastCheck = step;
            lastError = error;
            if (basis.isFull()) {
                basis.restart(ritz, rank);
            }
        }
    }

    /** Whether {@code width} converged values lie together, where another copy would displace the last one wanted. */
    private static boolean mayHideCopies(SymmetricTarget target, double[] values, double[] errors, int width) {
        double last = values[errors.length - 1];
        return width < errors.length
                && IntStream.rangeClosed(0, errors.length - width)
                        .anyMatch(i ->
                                Arrays.stream(errors, i, i + width).allMatch(error -> error <= target.tolerance())
                                        && target.error(values[i], values[i] - values[i + width - 1])
                                                <= clusterWidth(target, width)
                                        && target.error(values[i], values[i] - last) > target.tolerance());
    }
}
