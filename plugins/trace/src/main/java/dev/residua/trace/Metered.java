package dev.residua.trace;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.problems.Symmetry;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** The caller's A during one solve. It counts products, refuses NaN, and knows what a product costs. */
final class Metered {
    /** The products of a matrix-free operator may be inexact. */
    static final double INEXACT = 1e-7;

    /** The operations of a dense product that take as long as one entry of a sparse one. */
    private static final double SPARSE_ENTRY_COST = 40;

    private final Operator a;
    private final Run run;
    private final AtomicLong products = new AtomicLong();
    private double asymmetry = -1;

    Metered(Operator a, Run run) {
        if (a.rows() != a.cols()) {
            throw new InputException("a trace needs a square matrix, but A is " + a.rows() + " x " + a.cols());
        }
        this.a = a;
        this.run = run;
    }

    int order() {
        return a.rows();
    }

    Optional<StoredMatrix> entries() {
        return a.entries();
    }

    /** The vectors multiplied so far. */
    long products() {
        return products.get();
    }

    /** The work of a product with one vector, in operations of the dense product. */
    double cost() {
        return entries()
                .map(stored -> stored instanceof Matrix
                        ? 2.0 * stored.storedEntries()
                        : SPARSE_ENTRY_COST * (double) (stored.storedEntries() + order()))
                .orElse(10 * SPARSE_ENTRY_COST * order());
    }

    /** The columns of a product. A sparse one reads its block in random order, so that block should fit the cache. */
    int width() {
        if (entries().filter(SparseMatrix.class::isInstance).isPresent()) {
            return order() <= 1 << 14 ? 32 : order() <= 1 << 17 ? 8 : 2;
        }
        return Math.max(2, Math.min(64, (1 << 23) / Math.max(1, order())));
    }

    Matrix times(Matrix x) {
        Matrix y = Matrix.zeros(order(), x.cols());
        apply(x, y);
        return y;
    }

    void apply(Matrix x, Matrix y) {
        run.countPass();
        products.addAndGet(x.cols());
        a.apply(x, y);
        if (!Double.isFinite(Elementwise.largestMagnitude(y))) {
            entries().ifPresent(stored -> stored.requireFinite("A", 0));
            throw new InputException("a product with A gave NaN or infinity");
        }
    }

    /** Whether x'Ay = y'Ax for random x and y, which the first call finds out with two products. */
    boolean isSymmetric() {
        if (asymmetry < 0) {
            asymmetry = Symmetry.defect(order(), this::times, run.key().child("symmetry"));
        }
        return asymmetry <= (entries().isPresent() ? Symmetry.ROUNDING : INEXACT);
    }

    /** The entries as a new matrix, from products with unit vectors if they are not stored. */
    Matrix toDense() {
        Matrix dense = Matrix.zeros(order(), order());
        entries()
                .ifPresentOrElse(
                        stored -> {
                            run.countPass();
                            stored.requireFinite("A", 0);
                            stored.copyTo(dense);
                        },
                        () -> Operators.copyColumns(
                                Operators.of(order(), order(), this::times, this::times), 0, dense));
        return dense;
    }
}
