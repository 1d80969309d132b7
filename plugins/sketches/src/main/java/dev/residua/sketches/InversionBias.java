package dev.residua.sketches;

import dev.residua.api.InputException;
import dev.residua.api.Sketch;
import dev.residua.kernels.SampledTransform;

/**
 * Although E[A'S'SA] = A'A, the inverse of a sketched Gram matrix is too large on average, and averaging many does not
 * help. Multiplying the Gram matrix by {@link #factor} removes that bias: all of it for the Gaussian and orthogonal
 * sketches, and its leading term for those that mix rows nearly as well (Derezinski, Liao, Dobriban and Mahoney, 2021).
 * No single factor serves a sampling sketch on rows of uneven leverage.
 */
public final class InversionBias {
    private InversionBias() {}

    /**
     * The factor for a sketch of m rows of a matrix with d independent columns: m / (m - d - 1), the mean of an inverse
     * Wishart matrix; or for m out of N orthogonal rows, m (N - d - 1) / (N (m - d - 1)), the mean of an inverse matrix
     * beta. Another plugin's sketch is taken to be like a Gaussian one.
     *
     * <p>So is LESS, although its authors give m / (m - d). The two agree to leading order. The next term, which comes
     * from the entries' fourth moments, puts the ideal between m / (m - d + 1) and m / (m - d - 2), and at the latter
     * when no row has much leverage.
     *
     * @throws InputException unless m exceeds d + 1, without which the inverse has no mean
     */
    public static double factor(Sketch sketch, long rows, int cols, int size) {
        if (size <= cols + 1L) {
            throw new InputException("a sketch of " + cols + " columns needs a size of at least " + (cols + 2L)
                    + " for its inverse to have a mean, not " + size);
        }
        double gaussian = size / (size - cols - 1.0);
        if (sketch instanceof TransformSketch
                || sketch instanceof OrthogonalSketch
                || sketch instanceof UniformSketch) {
            long population = sketch instanceof TransformSketch ? SampledTransform.order(rows) : rows;
            return size >= population ? 1 : gaussian * (population - cols - 1.0) / population;
        }
        return gaussian;
    }

    /** Whether {@link #factor} makes the inverse unbiased, for every A of full rank. */
    public static boolean isExact(Sketch sketch) {
        return sketch == DenseSketch.GAUSSIAN || sketch instanceof OrthogonalSketch;
    }
}
