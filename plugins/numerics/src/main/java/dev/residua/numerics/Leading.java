package dev.residua.numerics;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Run;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * Leading singular vectors and values of some M, by {@link BlockKrylov} on products with M'M, as a step of a larger
 * solve. Its iterations are not that solve's, so it records nothing; the product counts passes and checks for
 * cancellation. Entries of the product must be safe to square.
 *
 * @param gram returns M'M X as a new matrix, perhaps inexactly
 * @param width the block width that does the most for its cost
 */
public record Leading(int order, UnaryOperator<Matrix> gram, int width) {
    /** More blocks than any spectrum should need. */
    public static final int MOST_STEPS = 2000;

    /** Rounding in a product with M'M, in units of its norm. */
    private static final double ROUNDING = 4 * Math.ulp(1.0);

    /** Eigenvalues below this share of the largest are blurred by its rounding. */
    private static final double VISIBLE = 1e-6;

    /** Vectors above this share are sharp enough to be locked. */
    private static final double SHARP = 1e-4;

    /** Below this share of the first eigenvalue, the product itself is only rounding. */
    private static final double NOISE = 1e-28;

    /** The chance that a norm is further from the truth than was asked. */
    private static final double MISS = 1e-4;

    /**
     * The 2-norm of M, from below. A small residual alone proves little, since a random start barely touches one large
     * value among many equal ones. So it stops at a residual smaller than that touch, or at the depth that suffices for
     * any spectrum (Kuczynski and Wozniakowski, 1992).
     *
     * @param accuracy the relative error allowed
     * @param negligible a norm below which only the size matters
     */
    public static double norm(int order, UnaryOperator<Matrix> gram, double accuracy, double negligible, Key key) {
        double touch = MISS / Math.sqrt(order);
        int depth = (int) Math.ceil(Math.log(1.65 / touch) / (2 * Math.sqrt(2 * accuracy))) + 1;
        Stage stage =
                new Stage(new Leading(order, gram, 1), Matrix.zeros(order, 0), 0, 2 * accuracy * touch, negligible);
        stage.find(1, depth, key);
        return Math.sqrt(stage.norm());
    }

    /**
     * Orthonormal right vectors, the leading ones first. Each triplet's residual is brought below the tolerance times the
     * first singular value that is left out, however far below the largest that is: vectors whose values would hide the
     * others are locked, and the rest are found on their complement.
     *
     * @param negligible stands for that value, if it is larger
     * @param steps the most blocks of products between two lockings
     */
    public Matrix vectors(int count, double tolerance, double negligible, int steps, Key key) {
        Matrix vectors = Matrix.zeros(order, count);
        double noise = 0;
        int locked = 0;
        while (locked < count) {
            Matrix rest = vectors.columnRange(locked, count);
            Stage stage = new Stage(
                    this,
                    vectors.columnRange(0, locked),
                    rest.cols(),
                    tolerance,
                    Math.max(negligible, Math.sqrt(noise)));
            stage.find(rest.cols(), steps, key.child(locked)).copyTo(rest);
            double top = stage.norm();
            if (stage.yardstick() < SHARP * top) {
                // An inexact product leaves traces of the small directions, which matter across so wide a gap.
                stage.times(rest).copyTo(rest);
            }
            Orthonormal.extend(vectors.columnRange(0, locked), rest, key.child(~locked));
            noise = Math.max(noise, NOISE * top);
            if (top <= noise || Math.max(stage.values[rest.cols() - 1], negligible * negligible) >= VISIBLE * top) {
                break;
            }
            locked += (int) Arrays.stream(stage.values, 0, rest.cols())
                    .filter(value -> value >= SHARP * top)
                    .count();
        }
        return vectors;
    }

    /** M'M on the complement of some vectors. */
    private static final class Stage implements SymmetricTarget {
        private final Leading whole;
        private final Matrix locked;
        private final int firstLeftOut;
        private final double tolerance;
        private final double negligible;
        private double[] values = {0};

        Stage(Leading whole, Matrix locked, int firstLeftOut, double tolerance, double negligible) {
            this.whole = whole;
            this.locked = locked;
            this.firstLeftOut = firstLeftOut;
            this.tolerance = tolerance;
            this.negligible = negligible;
        }

        /** The eigenvalue against which residuals are measured. */
        double yardstick() {
            return Math.max(negligible * negligible, values[Math.min(firstLeftOut, values.length - 1)]);
        }

        Matrix find(int count, int steps, Key key) {
            return new BlockKrylov(steps).find(this, count, Run.of(key.bits(0))).vectors();
        }

        @Override
        public int order() {
            return whole.order;
        }

        @Override
        public int economicalWidth() {
            return whole.width;
        }

        @Override
        public double tolerance() {
            return tolerance;
        }

        @Override
        public void apply(Matrix x, Matrix y) {
            deflate(whole.gram.apply(locked.cols() == 0 ? x : deflate(x.copy())))
                    .copyTo(y);
        }

        private Matrix deflate(Matrix x) {
            // Twice, because the part to be removed may be far larger than what stays.
            for (int round = 0; round < 2 && locked.cols() > 0; round++) {
                Products.add(-1, locked, Products.transposeTimes(locked, x), x);
            }
            return x;
        }

        @Override
        public void observe(double[] ritzValues) {
            values = ritzValues;
        }

        @Override
        public double norm() {
            return Math.max(0, values[0]);
        }

        @Override
        public double error(double value, double residualNorm) {
            double least = yardstick();
            double scale = Math.sqrt(least) * Math.sqrt(Math.max(value, least));
            return residualNorm == 0 ? 0 : residualNorm / Math.max(scale, ROUNDING * norm() / tolerance);
        }
    }
}
