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
}
