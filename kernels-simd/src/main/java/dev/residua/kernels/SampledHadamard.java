package dev.residua.kernels;

import dev.residua.api.Key;
import dev.residua.api.Matrix;

/** The Walsh-Hadamard matrix is a Kronecker product, so a chunk's transform reaches an output with only a sign. */
final class SampledHadamard extends SampledTransform {
    SampledHadamard(Key signs, long[] picks) {
        super(signs, picks);
    }

    /** Depth first, so that the early rounds run in whichever cache holds them. */
    @Override
    void transform(double[] x, int at, int length, int width) {
        if (length == 2) {
            Loops.BEST.butterfly(x, at, at + width, width);
        } else if (length >= 4) {
            int step = length / 4 * width;
            for (int quarter = 0; length > 4 && quarter < 4; quarter++) {
                transform(x, at + quarter * step, length / 4, width);
            }
            Loops.BEST.butterflyFour(x, at, step, step);
        }
    }

    @Override
    void scatter(double[] x, long firstRow, int length, int width, Matrix sum) {
        for (int k = 0; k < picks.length; k++) {
            double sign = 1 - 2 * (Long.bitCount(picks[k] & firstRow) & 1);
            Loops.BEST.axpy(sign, x, (int) (picks[k] & (length - 1)) * width, sum.array(k), sum.offset(k), sum.cols());
        }
    }
}
