package dev.residua.eigen;

import dev.residua.api.Matrix;
import dev.residua.api.Run;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Orthonormal;
import dev.residua.numerics.BlockKrylov;
import dev.residua.numerics.Subspace;
import dev.residua.problems.Spectrum;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/**
 * Multiplies a block again and again, with Rayleigh-Ritz at each sweep. It needs the least memory, and many more passes
 * than a Krylov method. A few single-vector Lanczos steps first find the shift that makes the wanted end dominant.
 */
record SubspaceIteration(int oversampling, int sweeps) implements Engine {
    private static final int BOUNDING_STEPS = 12;

    @Override
    public Subspace find(Spectrum spectrum, int rank, Run run) {
        new BlockKrylov(BOUNDING_STEPS).find(spectrum, 1, run.child("bounds"));
        run.detail("solver", "subspace");
        Matrix start =
                Engine.randomBasis(spectrum.order(), (int) Math.min(spectrum.order(), (long) rank + oversampling), run);
        Function<Spectrum.Ritz, Matrix> step = ritz -> {
            double shift = -1.05 * spectrum.lowest();
            Matrix images = ritz.residuals().copy();
            double[] ones = DoubleStream.generate(() -> 1).limit(images.cols()).toArray();
            Elementwise.combineColumns(
                    Arrays.stream(ritz.values()).map(value -> value + shift).toArray(), ritz.vectors(), ones, images);
            Orthonormal.make(images, run.key().child(run.passes()));
            return images;
        };
        return Engine.sweep(spectrum, rank, start, sweeps, step, run);
    }
}
