package dev.residua.eigen;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.SymmetricEigen;
import dev.residua.numerics.Subspace;
import dev.residua.problems.Spectrum;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Block Davidson: grows a basis by the corrected residuals of the pairs that have not converged, and restarts from the
 * leading Ritz vectors and those of the step before (Stathopoulos's GD+k, 2007). It takes any symmetric operator and
 * either end of its spectrum. Memory is two bases of six times the rank.
 *
 * @param epsi builds the approximation for the EPSI correction and for the start; empty for neither
 * @param inverse applied to residuals if there is no EPSI correction; it helps with the smallest eigenvalues
 */
record Davidson(Optional<Nystrom.Builder> epsi, Optional<Operator> inverse, int steps) implements Engine {
    private static final int BLOCKS = 6;
    private static final int LEAST_CAPACITY = 24;

    /** Residuals here come from stored products, which drift from the true ones by rounding. */
    private static final double MARGIN = 0.95;

    @Override
    public Subspace find(Spectrum spectrum, int rank, Run run) {
        int order = spectrum.order();
        if (order <= Math.max(LEAST_CAPACITY, (long) BLOCKS * rank)) {
            return Subspace.dense(spectrum, rank, run);
        }
        int capacity = Math.max(LEAST_CAPACITY, BLOCKS * rank);
        Optional<Nystrom> approximation = epsi.map(builder -> builder.approximate(spectrum, rank, run));
        Function<Spectrum.Ritz, Matrix> correct = approximation
                .map(EpsiStep::of)
                .<Function<Spectrum.Ritz, Matrix>>map(step -> step::corrections)
                .orElse(ritz ->
                        inverse.map(given -> given.times(ritz.residuals())).orElse(ritz.residuals()));
        Matrix basis = Matrix.zeros(order, capacity);
        Matrix images = Matrix.zeros(order, capacity);
        Matrix projected = Matrix.zeros(capacity, capacity);
        Matrix block = approximation
                .map(found -> found.vectors().columnRange(0, rank))
                .orElseGet(() -> Engine.randomBasis(order, rank, run));
        Matrix previous = Matrix.zeros(capacity, rank);
        double goal = Math.max(MARGIN * spectrum.tolerance(), 4 * Math.ulp(1.0));
        int size = 0;
        for (int step = 1; ; step++) {
            int grown = size + block.cols();
            Matrix product = spectrum.times(block);
            block.copyTo(basis.columnRange(size, grown));
            product.copyTo(images.columnRange(size, grown));
            Matrix column = Products.transposeTimes(basis.columnRange(0, grown), product);
            column.transposeTo(projected.block(size, 0, block.cols(), grown));
            column.copyTo(projected.block(0, size, grown, block.cols()));
            size = grown;

            SymmetricEigen small = SymmetricEigen.of(projected.block(0, 0, size, size));
            Spectrum.Ritz ritz =
                    spectrum.ritz(basis.columnRange(0, size), images.columnRange(0, size), small, rank, rank);
            run.countIteration(ritz.error());
            if (ritz.error() <= goal || step >= steps) {
                return new Subspace(ritz.vectors(), ritz.error() <= goal ? Stop.CONVERGED : Stop.ITERATION_LIMIT);
            }
            int[] open = IntStream.range(0, rank)
                    .filter(i -> spectrum.error(ritz.values()[i], ritz.residualNorms()[i]) > goal)
                    .toArray();
            Matrix current = small.vectors().columnRange(0, rank);
            Key key = run.key().child(step);
            if (size + open.length > capacity) {
                Matrix kept = keep(
                        small, Engine.columns(previous.rowRange(0, size), open), Math.max(2 * rank, capacity / 3), key);
                Products.timesInPlace(basis.columnRange(0, size), kept);
                Products.timesInPlace(images.columnRange(0, size), kept);
                Matrix restarted =
                        Products.transposeTimes(kept, Products.times(projected.block(0, 0, size, size), kept));
                size = kept.cols();
                restarted.copyTo(projected.block(0, 0, size, size));
                current = Products.transposeTimes(kept, current);
            }
            previous.fill(0);
            current.copyTo(previous.rowRange(0, size));
            block = Engine.columns(correct.apply(ritz), open);
            Elementwise.scaleColumns(
                    Arrays.stream(Elementwise.columnNorms(block))
                            .map(length -> length > 0 ? 1 / length : 0)
                            .toArray(),
                    block);
            Orthonormal.extend(basis.columnRange(0, size), block, key);
        }
    }

    /** The coordinates of the restarted basis: the leading Ritz vectors, then what the step before adds to them. */
    private static Matrix keep(SymmetricEigen small, Matrix previous, int leading, Key key) {
        Matrix kept = small.vectors().columnRange(0, leading + previous.cols()).copy();
        Matrix added = kept.columnRange(leading, kept.cols());
        previous.copyTo(added);
        Orthonormal.extend(kept.columnRange(0, leading), added, key.child("restart"));
        return kept;
    }
}
