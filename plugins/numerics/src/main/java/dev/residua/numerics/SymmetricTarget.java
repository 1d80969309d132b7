package dev.residua.numerics;

import dev.residua.api.Matrix;

/** A symmetric operator whose largest eigenpairs are wanted, with the measure by which they count as found. */
public interface SymmetricTarget {
    int order();

    /** The block width beyond which a product's time grows in step with its columns. */
    int economicalWidth();

    /** The {@link #error} at which a pair counts as found. */
    double tolerance();

    /** Overwrites y with the product. */
    void apply(Matrix x, Matrix y);

    /** The same for uniformly random orthonormal columns, which may serve as probes of the operator. */
    default void applyToRandom(Matrix x, Matrix y) {
        apply(x, y);
    }

    /** The product as a new matrix. */
    default Matrix times(Matrix x) {
        Matrix y = Matrix.zeros(order(), x.cols());
        apply(x, y);
        return y;
    }

    /** Takes note of descending Ritz values, which bound the norm from below. */
    void observe(double[] values);

    /** An estimate from below of the 2-norm, from the values observed. */
    double norm();

    /** The error of a pair with this value and residual norm. */
    double error(double value, double residualNorm);
}
