package dev.residua.eigen;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.SymmetricEigen;
import dev.residua.problems.Spectrum;
import java.util.Arrays;
import java.util.Optional;

/**
 * A low-rank approximation U diag(values) U' that lies below a positive semidefinite operator, in the shifted form that
 * is stable (Tropp, Yurtsever, Udell and Cevher, 2017).
 *
 * @param values descending and not negative
 */
record Nystrom(Matrix vectors, double[] values) {
    /**
     * Builds approximations, in {@code passes} passes and O(n size^2) operations.
     *
     * @param size the rank of the approximation; by default ten times the rank wanted
     */
    record Builder(Sketch sketch, Optional<Integer> size, int passes) {
        Nystrom approximate(Spectrum spectrum, int rank, Run run) {
            int order = spectrum.order();
            int width = (int)
                    Math.min(order, Math.max(rank, size.map(Integer::longValue).orElse(10L * rank)));
            run.detail("sketch_size", width);
            Matrix probes = Probes.draw(sketch, order, width, spectrum::times, run);
            Matrix images = spectrum.times(probes);
            for (int pass = 1; pass < passes; pass++) {
                probes = images;
                Orthonormal.make(probes, run.key().child(pass));
                images = spectrum.times(probes);
            }
            SymmetricEigen core = SymmetricEigen.of(Products.transposeTimes(probes, images));
            double scale = Elementwise.norm(images);
            double lowest = core.values()[width - 1];
            spectrum.observe(core.values());
            if (lowest < -Spectrum.ROUNDING * scale * Math.sqrt((double) order / width)) {
                throw indefinite();
            }
            double shift = Math.max(1e-200, Math.max(-2 * lowest, Math.sqrt(order) * Math.ulp(1.0) * scale));
            Elementwise.add(shift, probes, images);
            Elementwise.scaleColumns(
                    Arrays.stream(core.values())
                            .map(value -> 1 / Math.sqrt(value + shift))
                            .toArray(),
                    core.vectors());
            Products.timesInPlace(images, core.vectors());
            Matrix weights =
                    Orthonormal.make(images, run.key().child("nystrom")).weights();
            SymmetricEigen small = SymmetricEigen.of(Products.times(weights, weights.transposed()));
            Products.timesInPlace(images, small.vectors());
            return new Nystrom(
                    images,
                    Arrays.stream(small.values())
                            .map(value -> Math.max(0, value - shift))
                            .toArray());
        }
    }

    /** Refuses an operator that has shown a negative Ritz value. */
    static void requireSemidefinite(Spectrum spectrum) {
        if (spectrum.lowest() < -Spectrum.ROUNDING * spectrum.norm() * Math.sqrt(spectrum.order())) {
            throw indefinite();
        }
    }

    private static InputException indefinite() {
        return new InputException(
                "Nystrom and EPSI find only the largest eigenvalues of a positive semidefinite matrix;"
                        + " for an indefinite one, or for the smallest, use method auto or davidson");
    }

    /** F, such that the approximation is F F'. */
    Matrix factor() {
        Matrix factor = vectors.copy();
        Elementwise.scaleColumns(Arrays.stream(values).map(Math::sqrt).toArray(), factor);
        return factor;
    }
}
