package dev.residua.sketches;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.kernels.SampledTransform;
import java.util.OptionalInt;

/**
 * Random signs, a fast orthogonal transform that spreads every row over all, and a uniform sample without replacement
 * (Tropp, "Improved analysis of the subsampled randomized Hadamard transform", 2011). The transform's order is the next
 * power of two; the zero rows that this implies cost nothing. It takes O(log size) operations for each entry, stored or
 * not, so it gains nothing from sparsity.
 */
enum TransformSketch implements Sketch {
    HADAMARD,
    COSINE;

    @Override
    public RowTask<Matrix> draw(RowSource data, int size, Run run) {
        Sizes.requirePositive(size);
        long order = SampledTransform.order(data.rows());
        long[] picks = Picks.evenly(run.key().child("rows"), order, size);
        Key signs = run.key().child("signs");
        SampledTransform transform = this == HADAMARD
                ? SampledTransform.hadamard(signs, picks)
                : SampledTransform.cosine(signs, picks, order);
        return RowTask.summing(size, data.cols() + data.targets(), transform::add);
    }

    /** On [I; 0] the transform has only about {@code cols} different rows, and the sample must collect them all. */
    @Override
    public OptionalInt embeddingSize(long rows, int cols, boolean coherent) {
        return Sizes.claim(Math.max(Sizes.gaussian(cols), coherent ? Sizes.sampling(cols) : 0));
    }
}
