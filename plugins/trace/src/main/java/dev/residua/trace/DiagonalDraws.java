package dev.residua.trace;

import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.Run;
import dev.residua.api.Sampling;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Products;
import dev.residua.problems.Diagonal;
import java.util.Arrays;

/**
 * The diagonal of B as the mean of z times Bz, entry by entry, over random signs z (Bekas, Kokiopoulou and Saad, 2007).
 * Diag++ (Baston and Nakatsukasa, 2022) first takes the diagonal of B Q Q' exactly, for a sketch Q of the range. That
 * helps if the spectrum decays, and hurts if B is nearly diagonal; the same products give both estimates.
 */
final class DiagonalDraws {
    /** The most vectors in a model: each costs four operations for every entry of every draw. */
    private static final int MOST_RANK = 256;

    private final double[] means;
    private final double[] squares;
    private long count;

    private DiagonalDraws(int order) {
        means = new double[order];
        squares = new double[order];
    }

    static Scheme<Diagonal.Entries> hutchinson() {
        return Scheme.withoutModel(b -> (products, run) -> estimate(b, products, 0, false, run));
    }

    /** Diag++, or if {@code choosing} whichever of it and the plain mean has the narrower intervals. */
    static Scheme<Diagonal.Entries> deflated(boolean choosing) {
        return Scheme.withModel(24, b -> (products, run) -> {
            long images = products / b.imageCost();
            long rank = Math.min(images / (choosing ? 4 : 3), (images - Sampling.FEWEST_SAMPLES) / 2);
            return estimate(
                    b, products, (int) Math.max(0, Math.min(rank, Math.min(MOST_RANK, b.mostRank()))), choosing, run);
        });
    }

    private static Diagonal.Entries estimate(Applied b, long products, int rank, boolean choosing, Run run) {
        int samples =
                (int) Math.min(Integer.MAX_VALUE, Scheme.samples(products - 2L * rank * b.imageCost(), b.imageCost()));
        Matrix basis = b.range(rank, run.key().child("model"));
        Matrix basisImages = b.images(basis);
        // The model is a control variate, so an error in it moves no mean.
        b.takeError();
        DiagonalDraws plain = new DiagonalDraws(b.rows());
        DiagonalDraws deflated = new DiagonalDraws(b.rows());
        double[] unit = {0};
        Applied.inBlocks(samples, b.batch(), (from, to) -> {
            Matrix signs = b.signs(run.key().child(from), to - from);
            Matrix images = b.images(signs);
            unit[0] = from == 0 ? Applied.unitOf(images) : unit[0];
            if (choosing) {
                plain.add(signs, images, unit[0]);
            }
            Products.add(-1, Products.timesTranspose(basis, signs).transposed(), basisImages, images);
            deflated.add(signs, images, unit[0]);
        });
        boolean modelled = !choosing
                || Arrays.stream(deflated.squares).sum()
                        < Arrays.stream(plain.squares).sum();
        run.detail("solver", modelled && rank > 0 ? "diag++" : "hutchinson");
        run.detail("rank", modelled ? rank : 0);
        DiagonalDraws kept = modelled ? deflated : plain;
        double[] values = modelled ? Elementwise.columnDots(basis, basisImages) : new double[b.rows()];
        Arrays.setAll(values, i -> values[i] + unit[0] * kept.means[i]);
        double reach = unit[0] * Sampling.quantile(samples, 0) / Math.sqrt(samples * (samples - 1.0));
        double quadrature = b.takeError() / samples / b.rows();
        return new Diagonal.Entries(
                values,
                Arrays.stream(kept.squares)
                        .map(sum -> reach * Math.sqrt(sum) + quadrature)
                        .toArray());
    }

    /** Welford's update of every entry. */
    private void add(Matrix signs, Matrix images, double unit) {
        Parallel.forRanges(means.length, 8L * signs.rows(), (from, to) -> {
            for (int row = 0; row < signs.rows(); row++) {
                double[] z = signs.array(row);
                double[] y = images.array(row);
                int zAt = signs.offset(row);
                int yAt = images.offset(row);
                double share = 1.0 / (double) (count + row + 1);
                for (int i = from; i < to; i++) {
                    double step = z[zAt + i] * y[yAt + i] / unit - means[i];
                    means[i] += share * step;
                    squares[i] += (1 - share) * step * step;
                }
            }
        });
        count += signs.rows();
    }
}
