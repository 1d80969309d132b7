package dev.residua.eigen;

import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.SymmetricEigen;
import dev.residua.problems.Spectrum;
import java.util.stream.IntStream;

/**
 * Block Lanczos with full reorthogonalisation and thick restarts (Wu and Simon, 2000; Musco and Musco, 2015). The block
 * is at least as wide as the rank, so it finds every copy of a repeated eigenvalue.
 *
 * <p>A step is one pass and about 4 n capacity width operations, and memory is one basis. Every entry of the projected
 * matrix is computed rather than assumed from the recurrence, so products may be inexact: the residuals then stall near
 * the products' own error.
 *
 * @param steps the most passes
 */
record BlockKrylov(int steps) implements Engine {
    private static final int BLOCKS = 8;
    private static final int LEAST_CAPACITY = 64;

    /** Estimates and true residuals differ by rounding, so the estimates are taken a little further. */
    private static final double MARGIN = 0.8;

    /** A few more columns widen the gap and cost nothing while they fill a vector. */
    static int width(int rank) {
        return rank <= 12 ? rank : (rank + 7) / 8 * 8;
    }

    static int capacity(int rank) {
        return Math.max(LEAST_CAPACITY, BLOCKS * width(rank));
    }

    @Override
    public Found find(Spectrum spectrum, int rank, Run run) {
        if (spectrum.order() <= (long) capacity(rank) + width(rank)) {
            return Engine.dense(spectrum, rank, run);
        }
        run.detail("solver", "block-krylov");
        return new Iteration(spectrum, rank, run).run(steps);
    }

    private static final class Iteration {
        private final Spectrum spectrum;
        private final int rank;
        private final Run run;
        private final int width;
        private final Matrix basis;
        private final Matrix projected;
        private Matrix block;
        private Matrix next;
        private int size;

        /** The first basis column that the next product is coupled to in exact arithmetic. */
        private int coupledFrom;

        Iteration(Spectrum spectrum, int rank, Run run) {
            this.spectrum = spectrum;
            this.rank = rank;
            this.run = run;
            width = width(rank);
            int order = spectrum.order();
            Memory.require(8.0 * order * (capacity(rank) + 4.0 * width), "a Krylov basis for rank " + rank);
            basis = Matrix.zeros(order, capacity(rank));
            projected = Matrix.zeros(basis.cols(), basis.cols());
            block = Engine.randomBasis(order, width, run);
            next = Matrix.zeros(order, width);
        }

        Found run(int steps) {
            int nextCheck = 2;
            int lastCheck = 0;
            double lastError = Double.POSITIVE_INFINITY;
            for (int step = 1; ; step++) {
                Matrix coupling = extend(step);
                boolean full = size + width > basis.cols();
                if (!full && step < Math.min(nextCheck, steps)) {
                    continue;
                }
                SymmetricEigen small = SymmetricEigen.of(projected.block(0, 0, size, size));
                double error = estimate(small, coupling);
                run.countIteration(error);
                // Estimates fall for ever, but below rounding they no longer describe the vectors.
                double goal = Math.max(MARGIN * spectrum.tolerance(), Math.ulp(0.25));
                if (error <= goal || step >= steps) {
                    Matrix vectors = Products.times(basis.columnRange(0, size), small.vectors().columnRange(0, rank));
                    return new Found(vectors, error <= goal ? Stop.CONVERGED : Stop.ITERATION_LIMIT);
                }
                // Convergence speeds up, so wait for only half the steps that the present rate asks for.
                double rate = Math.log(lastError / error) / (step - lastCheck);
                nextCheck = step + (rate > 0 ? (int) Math.min(3, Math.log(error / goal) / rate / 2) : 0);
                lastCheck = step;
                lastError = error;
                if (full) {
                    restart(small);
                }
            }
        }

        /** Appends the block, multiplies it, and leaves the next block ready. Returns that one's coupling to it. */
        private Matrix extend(int step) {
            block.copyTo(basis.columnRange(size, size + width));
            size += width;
            spectrum.apply(block, next);
            Matrix coupled = basis.columnRange(coupledFrom, size);
            Matrix along = Products.transposeTimes(coupled, next);
            Products.add(-1, coupled, along, next);
            Orthonormal rest = Orthonormal.extend(basis.columnRange(0, size), next, run.key().child(step));
            Matrix column = rest.overlap();
            Elementwise.add(1, along, column.rowRange(coupledFrom, size));
            column.transposeTo(projected.block(size - width, 0, width, size));
            column.copyTo(projected.block(0, size - width, size, width));
            coupledFrom = size - width;
            Matrix used = block;
            block = next;
            next = used;
            return rest.weights();
        }

        private double estimate(SymmetricEigen small, Matrix coupling) {
            spectrum.observe(small.values());
            double[] lengths = Elementwise.columnNorms(Products.times(coupling, small.vectors().block(size - width, 0, width, rank)));
            return IntStream.range(0, rank).mapToDouble(i -> spectrum.error(small.values()[i], lengths[i])).max().orElseThrow();
        }

        private void restart(SymmetricEigen small) {
            int kept = basis.cols() - (basis.cols() * 5 / 8) / width * width;
            Products.timesInPlace(basis.columnRange(0, size), small.vectors().columnRange(0, kept));
            projected.fill(0);
            for (int i = 0; i < kept; i++) {
                projected.set(i, i, small.values()[i]);
            }
            size = kept;
            coupledFrom = 0;
        }
    }
}
