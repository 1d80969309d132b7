package dev.residua.kernels;

import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import java.util.Arrays;

/**
 * How a block W was made orthonormal, and orthogonal to a basis V: the original is V {@code overlap} + W {@code weights}.
 *
 * <p>All the work is in products. The block is projected and normalised through its Gram matrix, by Cholesky or, where
 * that is unsafe, by its eigenvectors (Stathopoulos and Wu's SVQB, 2002), and again for as long as either step magnified
 * rounding. Columns that turn out to hold nothing are replaced by random ones, so the block always keeps its width.
 */
public record Orthonormal(Matrix overlap, Matrix weights) {
    private static final double EPSILON = Math.ulp(1.0);
    private static final int MOST_ROUNDS = 12;

    /** The growth of rounding above which a block is normalised again, projected again, and unsafe for Cholesky. */
    private static final double RENORMALISE = 8;

    private static final double REPROJECT = 100;
    private static final double UNSAFE = 1e6;

    /** Makes a block's columns orthonormal in place. */
    public static Orthonormal make(Matrix block, Key key) {
        return extend(block.columnRange(0, 0), block, key);
    }

    /**
     * Makes a block orthonormal in place, and orthogonal to an orthonormal basis. Together they must fit the space.
     *
     * @throws InputException if the block is not finite
     */
    public static Orthonormal extend(Matrix basis, Matrix block, Key key) {
        return extend(Layout.COLUMNS, basis, block, key);
    }

    /** The same for vectors that are stored as rows, which is far quicker for a few long ones. */
    public static Orthonormal extendRows(Matrix basis, Matrix block, Key key) {
        return extend(Layout.ROWS, basis, block, key);
    }

    /** Which way the vectors lie. */
    private enum Layout {
        COLUMNS,
        ROWS;

        int count(Matrix vectors) {
            return this == ROWS ? vectors.rows() : vectors.cols();
        }

        int length(Matrix vectors) {
            return this == ROWS ? vectors.cols() : vectors.rows();
        }

        Matrix innerProducts(Matrix left, Matrix right) {
            return this == ROWS ? Products.timesTranspose(left, right) : Products.transposeTimes(left, right);
        }

        void subtract(Matrix basis, Matrix weights, Matrix block) {
            if (this == ROWS) {
                Products.add(-1, weights.transposed(), basis, block);
            } else {
                Products.add(-1, basis, weights, block);
            }
        }

        void mix(Matrix block, Matrix weights) {
            if (this == ROWS) {
                Products.leftTimesInPlace(weights.transposed(), block);
            } else {
                Products.timesInPlace(block, weights);
            }
        }

        void replace(Matrix block, int j, Matrix row) {
            if (this == ROWS) {
                row.copyTo(block.rowRange(j, j + 1));
            } else {
                row.transposeTo(block.columnRange(j, j + 1));
            }
        }
    }

    private static Orthonormal extend(Layout layout, Matrix basis, Matrix block, Key key) {
        int width = layout.count(block);
        int length = layout.length(block);
        Matrix overlap = Matrix.zeros(layout.count(basis), width);
        Matrix weights = Matrix.identity(width);
        double growth = Double.POSITIVE_INFINITY;
        double size = 0;
        for (int round = 0; growth > RENORMALISE; round++) {
            if (round == MOST_ROUNDS) {
                throw new IllegalArgumentException(
                        overlap.rows() + " + " + width + " orthonormal vectors do not fit " + length + " dimensions");
            }
            double[] before = new double[width];
            if (growth > REPROJECT) {
                Matrix along = layout.innerProducts(basis, block);
                layout.subtract(basis, along, block);
                Products.add(1, along, weights, overlap);
                before = Elementwise.columnSquares(along);
            }
            Matrix gram = layout.innerProducts(block, block);
            double[] lengths = new double[width];
            for (int j = 0; j < width; j++) {
                lengths[j] = Math.sqrt(gram.get(j, j));
                before[j] = Math.sqrt(before[j] + gram.get(j, j));
                size = round == 0 ? Math.max(size, before[j]) : size;
            }
            if (!Arrays.stream(before).allMatch(Double::isFinite)) {
                throw new InputException("a product with the matrix gave NaN or infinity");
            }
            boolean replaced = false;
            for (int j = 0; j < width; j++) {
                boolean collapsed = lengths[j] <= 1e-3 * (round == 0 ? before[j] : 1);
                double content = lengths[j] * Elementwise.norm(weights.rowRange(j, j + 1));
                if (lengths[j] < 1e-140 || (collapsed && content <= EPSILON * size)) {
                    Matrix fresh = RandomFills.gaussian(key.child(round).child(j), 1, length);
                    Elementwise.scale(1 / Math.sqrt(length), fresh);
                    layout.replace(block, j, fresh);
                    weights.rowRange(j, j + 1).fill(0);
                    replaced = true;
                }
            }
            growth = replaced ? Double.POSITIVE_INFINITY : normalise(layout, block, gram, lengths, before, weights);
        }
        return new Orthonormal(overlap, weights);
    }

    /** Normalises the block, updates its weights and returns by how much rounding was magnified. */
    private static double normalise(
            Layout layout, Matrix block, Matrix gram, double[] lengths, double[] before, Matrix weights) {
        int width = gram.rows();
        double[] inverses = Arrays.stream(lengths).map(length -> 1 / length).toArray();
        Elementwise.scaleRows(inverses, gram);
        Elementwise.scaleColumns(inverses, gram);
        Matrix inverse = Matrix.identity(width);
        Matrix factor = gram.copy();
        boolean triangular = Cholesky.factorInPlace(factor).isPresent();
        if (triangular) {
            Triangular.solve(factor, inverse);
        }
        if (!triangular || !(Elementwise.norm(inverse) < UNSAFE)) {
            SymmetricEigen eigen = SymmetricEigen.of(gram);
            double floor = 100 * EPSILON * eigen.values()[0];
            double[] roots = Arrays.stream(eigen.values())
                    .map(value -> Math.sqrt(Math.max(value, floor)))
                    .toArray();
            inverse = eigen.vectors();
            factor = inverse.transposed();
            Elementwise.scaleRows(roots, factor);
            Elementwise.scaleColumns(Arrays.stream(roots).map(root -> 1 / root).toArray(), inverse);
        }
        Elementwise.scaleRows(inverses, inverse);
        Elementwise.scaleColumns(lengths, factor);
        layout.mix(block, inverse);
        Products.times(factor, weights).copyTo(weights);
        Elementwise.scaleRows(before, inverse);
        return Arrays.stream(Elementwise.columnNorms(inverse)).max().orElse(0);
    }
}
