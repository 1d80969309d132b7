package dev.residua.conformance.contracts;

import dev.residua.api.Matrix;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import java.util.Arrays;
import java.util.List;

/** The ways in which a caller may store the same entries. Each makes a fresh copy. */
enum Layout {
    CONTIGUOUS("one array"),
    VIEW("a view into a larger matrix"),
    ROWS("Matrix.ofRows"),
    SPARSE("a sparse matrix"),
    SPARSE_VIEW("a row range of a sparse matrix");

    static final List<Layout> DENSE = List.of(CONTIGUOUS, VIEW, ROWS);

    private final String description;

    Layout(String description) {
        this.description = description;
    }

    StoredMatrix store(Matrix entries) {
        return switch (this) {
            case SPARSE -> SparseMatrix.of(entries);
            case SPARSE_VIEW ->
                SparseMatrix.of(new Framed(entries).whole.columnRange(Framed.LEFT, Framed.LEFT + entries.cols()))
                        .rowRange(Framed.TOP, Framed.TOP + entries.rows());
            default -> dense(entries);
        };
    }

    /** For matrices that are always dense, such as b. */
    Matrix dense(Matrix entries) {
        return switch (this) {
            case VIEW, SPARSE_VIEW -> new Framed(entries).view;
            case ROWS -> Matrix.ofRows(entries.toRows());
            default -> entries.copy();
        };
    }

    @Override
    public String toString() {
        return description;
    }

    /** A copy inside a frame of NaN, which spoils any result that strays outside the view. */
    static final class Framed {
        private static final int TOP = 2;
        private static final int LEFT = 3;

        private final Matrix whole;
        final Matrix view;

        Framed(Matrix entries) {
            whole = Matrix.zeros(TOP + entries.rows() + 1, LEFT + entries.cols() + 2);
            whole.fill(Double.NaN);
            view = whole.block(TOP, LEFT, entries.rows(), entries.cols());
            entries.copyTo(view);
        }

        /** Wipes the view, and then tells whether the frame is as it was. */
        boolean wipeAndCheckFrame() {
            view.fill(Double.NaN);
            return Arrays.stream(whole.toArray()).allMatch(Double::isNaN);
        }
    }
}
