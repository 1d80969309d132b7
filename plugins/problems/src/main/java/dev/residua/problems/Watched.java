package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Kernels;

/**
 * A caller's operator during one solve. It counts passes, refuses NaN, and divides all products by a power of two, set
 * by the first of them, that keeps their fourth powers within range.
 */
final class Watched implements Transposable {
    private static final int WIDEST_EXPONENT = 60;

    /** A dense matrix this small is read from the cache, at twice the rate. */
    private static final long CACHED_ENTRIES = 1 << 22;

    private final Operator a;
    private final Run run;
    private final String name;
    private double unit;

    Watched(Operator a, Run run) {
        this(a, "A", run);
    }

    Watched(Operator a, String name, Run run) {
        this.name = name;
        this.a = a;
        this.run = run;
        run.detail("kernel", Kernels.name());
    }

    /** What a product must be multiplied by to be in the caller's units. */
    double unit() {
        return unit == 0 ? 1 : unit;
    }

    /** The work of a product with one vector, in operations of the dense product. */
    double cost() {
        return a.entries()
                .map(entries -> (entries instanceof SparseMatrix ? 40.0 : 2.0) * entries.storedEntries())
                .orElse(40.0 * (a.rows() + (double) a.cols()));
    }

    /**
     * The block width that does the most for its cost. Reading a dense matrix takes as long as multiplying two vector
     * registers of columns by it; a sparse product costs more with every column. Of other operators nothing is known
     * but that a pass may be dear.
     */
    int economicalWidth() {
        return a.entries()
                .map(entries -> entries instanceof SparseMatrix
                        ? 2
                        : Math.max(4, Kernels.lanes()) * (entries.storedEntries() <= CACHED_ENTRIES ? 1 : 2))
                .orElse(Integer.MAX_VALUE);
    }

    @Override
    public int rows() {
        return a.rows();
    }

    @Override
    public int cols() {
        return a.cols();
    }

    @Override
    public void apply(Matrix x, Matrix y) {
        run.countPass();
        a.apply(x, y);
        rescale(y);
    }

    @Override
    public void applyTransposed(Matrix y, Matrix x) {
        run.countPass();
        ((Transposable) a).applyTransposed(y, x);
        rescale(x);
    }

    private void rescale(Matrix product) {
        if (unit == 0) {
            double largest = Elementwise.largestMagnitude(product);
            if (!Double.isFinite(largest)) {
                a.entries().ifPresent(entries -> entries.requireFinite(name, 0));
                throw new InputException("a product with " + name + " gave NaN or infinity");
            }
            int exponent = Math.max(Double.MIN_EXPONENT, Math.getExponent(largest));
            unit = largest == 0 ? 0 : Math.abs(exponent) <= WIDEST_EXPONENT ? 1 : Math.scalb(1.0, exponent);
        }
        if (unit() != 1) {
            Elementwise.scale(1 / unit, product);
        }
    }
}
