package dev.residua.api;

/** An operator that also multiplies by its transpose. */
public interface Transposable extends Operator {
    /** Overwrites x with A' y, under the same rules as {@link #apply}. */
    void applyTransposed(Matrix y, Matrix x);

    /** A' y as a new matrix. */
    default Matrix transposeTimes(Matrix y) {
        Matrix x = Matrix.zeros(cols(), y.cols());
        applyTransposed(y, x);
        return x;
    }

    /**
     * Replaces R by R - A X and returns A' times the new R: the step of every least-squares iteration. An operator that
     * can do both in one sweep overrides this.
     */
    default Matrix residualProduct(Matrix x, Matrix r) {
        Matrix product = times(x);
        for (int i = 0; i < r.rows(); i++) {
            for (int j = 0; j < r.cols(); j++) {
                r.add(i, j, -product.get(i, j));
            }
        }
        return transposeTimes(r);
    }
}
