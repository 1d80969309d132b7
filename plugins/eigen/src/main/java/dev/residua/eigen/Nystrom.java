package dev.residua.eigen;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Orthonormal;
import dev.residua.numerics.NystromFactors;
import dev.residua.problems.Spectrum;
import java.util.Arrays;
import java.util.Optional;

/**
 * The eigenpairs of a {@link NystromFactors} approximation, and the way to build one from a sketch.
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
            NystromFactors factors = NystromFactors.of(
                            probes, images, Spectrum.ROUNDING, run.key().child("nystrom"))
                    .orElseThrow(Nystrom::indefinite);
            spectrum.observe(factors.ritzValues());
            return new Nystrom(factors.vectors(), factors.values());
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
