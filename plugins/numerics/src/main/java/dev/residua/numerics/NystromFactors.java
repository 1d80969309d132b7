package dev.residua.numerics;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.SymmetricEigen;
import java.util.Arrays;
import java.util.Optional;

/**
 * A low-rank approximation U diag(values) U' that lies below a positive semidefinite operator, in the shifted form that
 * is stable (Tropp, Yurtsever, Udell and Cevher, 2017).
 *
 * @param values descending and not negative
 * @param ritzValues the eigenvalues of the operator projected on the probes, descending
 */
public record NystromFactors(Matrix vectors, double[] values, double[] ritzValues) {
    /**
     * Builds the approximation in O(n size^2) operations.
     *
     * @param probes orthonormal columns
     * @param images the operator times the probes; overwritten
     * @param rounding the share of the operator's norm by which an eigenvalue may be negative
     * @return empty if the operator is not semidefinite
     */
    public static Optional<NystromFactors> of(Matrix probes, Matrix images, double rounding, Key key) {
        int order = probes.rows();
        int width = probes.cols();
        SymmetricEigen core = SymmetricEigen.of(Products.transposeTimes(probes, images));
        double scale = Elementwise.norm(images);
        double lowest = core.values()[width - 1];
        if (lowest < -rounding * scale * Math.sqrt((double) order / width)) {
            return Optional.empty();
        }
        double shift = Math.max(1e-200, Math.max(-2 * lowest, Math.sqrt(order) * Math.ulp(1.0) * scale));
        Elementwise.add(shift, probes, images);
        Elementwise.scaleColumns(
                Arrays.stream(core.values())
                        .map(value -> 1 / Math.sqrt(value + shift))
                        .toArray(),
                core.vectors());
        Products.timesInPlace(images, core.vectors());
        Matrix weights = Orthonormal.make(images, key).weights();
        SymmetricEigen small = SymmetricEigen.of(Products.times(weights, weights.transposed()));
        Products.timesInPlace(images, small.vectors());
        double[] values = Arrays.stream(small.values())
                .map(value -> Math.max(0, value - shift))
                .toArray();
        return Optional.of(new NystromFactors(images, values, core.values()));
    }
}
