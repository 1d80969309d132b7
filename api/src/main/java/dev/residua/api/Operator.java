package dev.residua.api;

import java.util.Optional;

/** A linear map, known by its products with blocks of vectors. Implementations are immutable and thread-safe. */
public interface Operator {
    /** Matrix-free operators that are built from options alone. */
    Slot<Operator> SLOT = new Slot<>("operator");

    int rows();

    int cols();

    /**
     * Overwrites y with A x. Either may be a view; they share no entries and x is left as it was.
     *
     * @param x {@code cols()} rows, one column per vector
     * @param y {@code rows()} rows, as many columns as x
     */
    void apply(Matrix x, Matrix y);

    /** A x as a new matrix. */
    default Matrix times(Matrix x) {
        Matrix y = Matrix.zeros(rows(), x.cols());
        apply(x, y);
        return y;
    }

    /** The entries, if they are stored. Methods that need them say so when they are not. */
    default Optional<StoredMatrix> entries() {
        return Optional.empty();
    }
}
