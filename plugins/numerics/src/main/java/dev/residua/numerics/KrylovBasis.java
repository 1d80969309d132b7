package dev.residua.numerics;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.kernels.SymmetricEigen;

/**
 * An orthonormal basis of a block Krylov space, a vector to a row, with the operator's projection on it.
 *
 * <p>Rounding, or an inexact product, lets each new block drift towards older vectors. Removing that drift reads the
 * whole basis twice, which for a sparse matrix costs more than the product. Two random combinations of the basis show
 * its size for the price of two vectors, so it is removed only once it matters. This is Simon's partial
 * reorthogonalisation (1984), with a sketch in place of his recurrence.
 */
final class KrylovBasis {
    private static final int LEAST_CAPACITY = 48;
    private static final int WITNESSES = 2;

    private final SymmetricTarget target;
    private final int width;
    private final Key key;

    /** The basis, and after it the next block. */
    private final Matrix rows;

    private final Matrix witnesses;
    private final Matrix projected;
    private final Matrix operand;
    private final Matrix product;
    private Matrix coupling;
    private int size;
    private int steps;
    private boolean drifted;

    /** The first row that the next product is coupled to in exact arithmetic. */
    private int coupledFrom;

    static int capacity(int rank, int width) {
        return (int) Math.min(Integer.MAX_VALUE / 2, Math.max(LEAST_CAPACITY, Math.max(5L * rank, 8L * width)));
    }

    KrylovBasis(SymmetricTarget target, int rank, int width, Key key) {
        this.target = target;
        this.width = width;
        this.key = key;
        int order = target.order();
        int capacity = capacity(rank, width);
        Memory.require(8.0 * order * (capacity + 3.0 * width + rank + WITNESSES), "a Krylov basis for rank " + rank);
        rows = Matrix.zeros(capacity + width, order);
        witnesses = Matrix.zeros(WITNESSES, order);
        projected = Matrix.zeros(capacity, capacity);
        operand = Matrix.zeros(order, width);
        product = Matrix.zeros(order, width);
        RandomFills.uniform(key.child("start"), next());
        coupling = Orthonormal.extendRows(rows.rowRange(0, 0), next(), key).weights();
    }

    int size() {
        return size;
    }

    boolean isFull() {
        return size + width > projected.rows();
    }

    private Matrix next() {
        return rows.rowRange(size, size + width);
    }

    /** Takes in the next block with one product, leaving no more than about {@code drift} of overlap in the basis. */
    void extend(double drift) {
        Key stepKey = key.child(++steps);
        next().transposeTo(operand);
        addToWitnesses(next(), stepKey);
        size += width;
        if (steps == 1) {
            target.applyToRandom(operand, product);
        } else {
            target.apply(operand, product);
        }
        Matrix next = next();
        product.transposeTo(next);

        Matrix column = Matrix.zeros(size, width);
        Matrix coupled = rows.rowRange(coupledFrom, size);
        Matrix along = column.rowRange(coupledFrom, size);
        Products.addTimesTranspose(1, coupled, next, along);
        Products.add(-1, along.transposed(), coupled, next);
        coupling = Orthonormal.extendRows(rows.rowRange(0, 0), next, stepKey).weights();

        // The block before this one has drifted almost as far, and passes that on: so clean two in a row.
        boolean second = drifted;
        drifted = !second && !(Elementwise.norm(Products.timesTranspose(witnesses, next)) < drift);
        if (drifted || second) {
            Orthonormal cleaned = Orthonormal.extendRows(rows.rowRange(0, size), next, stepKey.child("again"));
            Products.add(1, cleaned.overlap(), coupling, column);
            coupling = Products.times(cleaned.weights(), coupling);
        }
        column.transposeTo(projected.block(size - width, 0, width, size));
        column.copyTo(projected.block(0, size - width, size, width));
        coupledFrom = size - width;
    }

    private void addToWitnesses(Matrix vectors, Key stepKey) {
        Matrix weights = Matrix.zeros(WITNESSES, vectors.rows());
        RandomFills.uniform(stepKey.child("witness"), weights);
        Products.add(1, weights, vectors, witnesses);
    }

    /** The Ritz values, and the Ritz vectors' coordinates. */
    SymmetricEigen ritz() {
        return SymmetricEigen.of(projected.block(0, 0, size, size));
    }

    /** What the recurrence says of the residual norms of the leading pairs. */
    double[] residualEstimates(SymmetricEigen ritz, int count) {
        return Elementwise.columnNorms(Products.times(coupling, ritz.vectors().block(size - width, 0, width, count)));
    }

    /** Shrinks the basis to its leading Ritz vectors, at least {@code rank} of them. */
    void restart(SymmetricEigen ritz, int rank) {
        int kept = projected.rows() - (projected.rows() - rank) * 3 / 4 / width * width;
        Matrix next = next();
        witnesses.fill(0);
        addToWitnesses(rotate(ritz, kept), key.child(~steps));
        projected.fill(0);
        for (int i = 0; i < kept; i++) {
            projected.set(i, i, ritz.values()[i]);
        }
        size = kept;
        next.copyTo(next());
        coupledFrom = 0;
    }

    /** The leading Ritz vectors as orthonormal columns. This uses the basis up. */
    Matrix finish(SymmetricEigen ritz, int count) {
        Matrix vectors = rotate(ritz, count);
        Orthonormal.extendRows(rows.rowRange(0, 0), vectors, key.child("finish"));
        return vectors.transposed();
    }

    private Matrix rotate(SymmetricEigen ritz, int count) {
        Products.leftTimesInPlace(ritz.vectors().columnRange(0, count).transposed(), rows.rowRange(0, size));
        return rows.rowRange(0, count);
    }
}
