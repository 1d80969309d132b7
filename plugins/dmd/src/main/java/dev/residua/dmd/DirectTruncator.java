package dev.residua.dmd;

import dev.residua.api.Matrix;
import dev.residua.api.Run;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Gram;
import dev.residua.kernels.Lapack;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.RowQr;
import dev.residua.kernels.SymmetricEigen;
import java.util.Arrays;
import java.util.OptionalInt;

/**
 * The SVD of X by way of its triangular factor, in 2 l s^2 + O(s^3) operations for a longer side l and a shorter side s.
 * A large X goes through its Gram matrix instead, in half of them at a higher rate, if every value that is wanted is
 * large enough to survive being squared.
 */
final class DirectTruncator implements Truncator {
    /** The Gram matrix then loses at most six digits of the last vector. */
    private static final double GRAM_RANGE = 1e-3;

    /** Below this many operations the factorisation takes no time worth saving. */
    private static final double GRAM_PAYS = 1e8;

    @Override
    public Truncation truncate(Matrix states, OptionalInt rank, int delays, Run run) {
        Matrix x = Truncation.before(states);
        Matrix tall = x.rows() >= x.cols() ? x : x.transposed();
        int order = tall.cols();
        if (rank.isPresent() && (double) tall.storedEntries() * order > GRAM_PAYS) {
            run.countPass();
            Matrix gram = Matrix.zeros(order, order);
            Gram.add(tall, gram);
            Gram.mirror(gram);
            SymmetricEigen eigen = SymmetricEigen.of(gram);
            int kept = Math.min(order, rank.getAsInt());
            double[] values = Arrays.stream(eigen.values()).map(Math::sqrt).toArray();
            if (values[kept - 1] > GRAM_RANGE * values[0]) {
                run.detail("solver", "gram");
                return Truncation.of(values, right(x, eigen.vectors().columnRange(0, kept), run), kept);
            }
        }
        run.detail("solver", "qr");
        run.countPass();
        Lapack.Svd svd = Lapack.svd(RowQr.of(tall, order));
        double[] values = svd.values().toArray();
        int most = rank.isPresent() ? Ranks.usable(values, rank.getAsInt()) : Ranks.candidates(values);
        Matrix right = right(x, svd.vt().rowRange(0, most).transposed(), run);
        if (rank.isPresent() || most == 0) {
            return Truncation.of(values, right, most);
        }
        double threshold = Ranks.medianThreshold(x, values);
        if (most < x.cols()) {
            threshold = Math.min(threshold, Ranks.threshold(x, unpredictable(states, right, delays, run)));
        }
        return Truncation.of(values, right, Ranks.above(values, threshold));
    }

    /** The right vectors of X, from those on its shorter side. */
    private static Matrix right(Matrix x, Matrix vectors, Run run) {
        if (x.rows() >= x.cols() || vectors.cols() == 0) {
            return vectors;
        }
        run.countPass();
        Matrix right = Products.transposeTimes(x, vectors);
        // Each column is freed of those before it, whose rounding would otherwise be divided by its smaller value.
        Orthonormal.make(right, run.key());
        return right;
    }

    /**
     * The size, in each entry, of what no linear map predicts, which is at least that of the noise. It saves short
     * snapshots, whose median singular value may well be signal.
     */
    private static double unpredictable(Matrix states, Matrix right, int delays, Run run) {
        run.countPass();
        int length = states.rows() / delays;
        Matrix next = states.block(states.rows() - length, 1, length, right.rows());
        Matrix weights = Products.times(next, right);
        int height = Math.max(256, (1 << 20) / next.cols());
        double norm = 0;
        for (int top = 0, end; top < length; top = end) {
            end = top + Math.min(height, length - top);
            Matrix missed = next.rowRange(top, end).copy();
            Products.addTimesTranspose(-1, weights.rowRange(top, end), right, missed);
            norm = Math.hypot(norm, Elementwise.norm(missed));
        }
        return norm / Math.sqrt((double) length * (right.rows() - right.cols()));
    }
}
