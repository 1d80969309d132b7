package dev.residua.eigen;

import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.kernels.SymmetricEigen;
import dev.residua.problems.Spectrum;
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
record BlockKrylov(int steps) implements Engine {
    /** Estimates and true residuals differ by rounding, so the estimates are taken a little further. */
    private static final double MARGIN = 0.8;

    /** The overlap between basis vectors may add this share of the tolerance to the residuals. */
    private static final double DRIFT = 1e-3;

    /** The chance of missing a value that is nearly, but not quite, repeated. */
    private static final double MISS = 1e-6;

    /** If values count as copies at this distance, a narrow start would seldom stand. */
    private static final double WIDEST_CLUSTER = 1e-2;

    /** A few more columns widen the gap and cost nothing while they fill a vector. */
    private static int fullWidth(int rank) {
        return rank <= 12 ? rank : (rank + 7) / 8 * 8;
    }

    static int firstWidth(Spectrum spectrum, int rank) {
        int width = Math.min(fullWidth(rank), Math.max(spectrum.economicalWidth(), rank / 64 * 8));
        return clusterWidth(spectrum, width) <= WIDEST_CLUSTER ? width : fullWidth(rank);
    }

    /** A further value at distance d hides from w columns with probability about (tolerance / d)^w. */
    private static double clusterWidth(Spectrum spectrum, int width) {
        return spectrum.tolerance() * Math.max(4, Math.pow(MISS, -1.0 / width));
    }

    @Override
    public Found find(Spectrum spectrum, int rank, Run run) {
        for (int width = firstWidth(spectrum, rank); ; width = Math.min(fullWidth(rank), 3 * width)) {
            if (spectrum.order() <= KrylovBasis.capacity(rank, width) + width) {
                return Engine.dense(spectrum, rank, run);
            }
            run.detail("solver", "block-krylov");
            run.detail("block_width", width);
            Optional<Found> found = iterate(spectrum, rank, width, run);
            if (found.isPresent()) {
                return found.get();
            }
        }
    }

    /** Empty if the width may be hiding copies of a value. */
    private Optional<Found> iterate(Spectrum spectrum, int rank, int width, Run run) {
        KrylovBasis basis = new KrylovBasis(spectrum, rank, width, run.key().child(width));
        int stepsPerBlock = (rank - 1) / width + 1;
        long limit = (long) steps * stepsPerBlock;
        // Estimates fall for ever, but below rounding they no longer describe the vectors.
        double goal = Math.max(MARGIN * spectrum.tolerance(), Math.ulp(0.25));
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
            spectrum.observe(values);
            double[] errors = basis.residualEstimates(ritz, rank);
            Arrays.setAll(errors, i -> spectrum.error(values[i], errors[i]));
            double error = Arrays.stream(errors).max().orElseThrow();
            run.countIteration(error);
            if (mayHideCopies(spectrum, values, errors, width)) {
                return Optional.empty();
            }
            if (error <= goal || step >= limit) {
                return Optional.of(
                        new Found(basis.finish(ritz, rank), error <= goal ? Stop.CONVERGED : Stop.ITERATION_LIMIT));
            }
            drift = DRIFT
                    * Math.min(goal, Spectrum.DEFAULT_TOLERANCE)
                    / spectrum.error(values[rank - 1], spectrum.norm());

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
    private static boolean mayHideCopies(Spectrum spectrum, double[] values, double[] errors, int width) {
        double last = values[errors.length - 1];
        return width < errors.length
                && IntStream.rangeClosed(0, errors.length - width)
                        .anyMatch(i ->
                                Arrays.stream(errors, i, i + width).allMatch(error -> error <= spectrum.tolerance())
                                        && spectrum.error(values[i], values[i] - values[i + width - 1])
                                                <= clusterWidth(spectrum, width)
                                        && spectrum.error(values[i], values[i] - last) > spectrum.tolerance());
    }
}
