package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import java.util.function.UnaryOperator;

/** Estimates |A - A'| / |A|, in the Frobenius norm, by comparing x'A y with y'A x for random x and y. */
public final class Symmetry {
    /** A hundred times the 1e-12 that counts as rounding, because one pair of probes measures it only roughly. */
    public static final double ROUNDING = 1e-10;

    private Symmetry() {}

    /**
     * The estimate from one product with two vectors.
     *
     * @throws InputException if the product is not finite
     */
    public static double defect(int order, UnaryOperator<Matrix> product, Key key) {
        Matrix rows = Matrix.zeros(2, order);
        RandomFills.uniform(key, rows);
        return defectOfRows(rows, product.apply(rows.transposed()).transposed());
    }

    /** The estimate from two or more random columns whose images are known already. */
    public static double defect(Matrix probes, Matrix images) {
        return defectOfRows(probes.transposed(), images.transposed());
    }

    /** Overwrites the images. */
    private static double defectOfRows(Matrix probes, Matrix images) {
        double largest = Elementwise.largestMagnitude(images);
        if (!Double.isFinite(largest)) {
            throw new InputException("a product with A gave NaN or infinity");
        }
        if (largest == 0) {
            return 0;
        }
        Elementwise.scale(1 / Math.max(Double.MIN_NORMAL, largest), images);
        Matrix form = Products.timesTranspose(probes, images);
        // For unit x and y, x'A y - y'A x is about |A - A'| / n, and A x about |A| / sqrt(n).
        double count = probes.rows();
        return Elementwise.norm(Elementwise.plus(form, -1, form.transposed()))
                * Math.sqrt(probes.cols() * count / (count - 1))
                / (Elementwise.norm(probes) * Elementwise.norm(images));
    }
}
