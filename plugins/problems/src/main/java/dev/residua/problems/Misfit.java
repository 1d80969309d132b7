package dev.residua.problems;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import java.util.Optional;
import java.util.stream.IntStream;

/** B less the fit Z R, in the working units of B, without forming it. */
record Misfit(Watched b, Matrix z, Matrix r) implements Transposable {
    /** Below this share of the squared norm of B, a difference of squares has too few digits left. */
    private static final double CANCELLED = 1e-7;

    private static final long MOST_FORMED_ENTRIES = 1L << 30;
    private static final int SLAB_ENTRIES = 1 << 18;

    /** The estimate's relative standard error is at most 1 / sqrt(2 PROBES). */
    private static final int PROBES = 128;

    private static final int PROBES_AT_ONCE = 16;

    @Override
    public int rows() {
        return b.rows();
    }

    @Override
    public int cols() {
        return b.cols();
    }

    @Override
    public void apply(Matrix x, Matrix y) {
        b.apply(x, y);
        Products.add(-1, z, Products.times(r, x), y);
    }

    @Override
    public void applyTransposed(Matrix y, Matrix x) {
        b.applyTransposed(y, x);
        Products.addTransposed(-1, r, Products.transposeTimes(z, y), x);
    }

    /** Exact, except for many matrix-free targets and for a nearly perfect fit of a huge sparse B. R must be Z'B. */
    double frobeniusNorm(Optional<StoredMatrix> entries, Key key) {
        if (entries.orElse(null) instanceof SparseMatrix sparse) {
            double whole = 0;
            for (int k = sparse.start(0); k < sparse.start(rows()); k++) {
                double entry = sparse.values()[k] / b.unit();
                whole += entry * entry;
            }
            Matrix overlaps = Products.times(Products.transposeTimes(z, z), Products.timesTranspose(r, r));
            double squares = whole
                    - 2 * Math.pow(Elementwise.norm(r), 2)
                    + IntStream.range(0, r.rows())
                            .mapToDouble(i -> overlaps.get(i, i))
                            .sum();
            if (squares >= CANCELLED * whole) {
                return Math.sqrt(squares);
            }
        }
        return Math.sqrt(
                entries.filter(known -> known instanceof Matrix || (long) rows() * cols() <= MOST_FORMED_ENTRIES)
                        .map(this::squaresBySlabs)
                        .orElseGet(() -> squaresByProbes(key)));
    }

    private double squaresBySlabs(StoredMatrix entries) {
        int height = Math.max(8, SLAB_ENTRIES / cols());
        Matrix buffer = Matrix.zeros(Math.min(height, rows()), cols());
        double squares = 0;
        for (long top = 0; top < rows(); top += height) {
            int bottom = (int) Math.min(rows(), top + height);
            Matrix slab = buffer.rowRange(0, bottom - (int) top);
            entries.rowRange((int) top, bottom).copyTo(slab);
            if (b.unit() != 1) {
                Elementwise.scale(1 / b.unit(), slab);
            }
            Products.add(-1, z.rowRange((int) top, bottom), r, slab);
            squares += Math.pow(Elementwise.norm(slab), 2);
        }
        return squares;
    }

    private double squaresByProbes(Key key) {
        int count = Math.min(cols(), PROBES);
        double squares = 0;
        for (int first = 0; first < count; first += PROBES_AT_ONCE) {
            Matrix images = Matrix.zeros(rows(), Math.min(PROBES_AT_ONCE, count - first));
            if (count == cols()) {
                Operators.copyColumns(this, first, images);
            } else {
                apply(RandomFills.gaussian(key.child(first), cols(), images.cols()), images);
            }
            squares += Math.pow(Elementwise.norm(images), 2);
        }
        return count == cols() ? squares : squares / count;
    }
}
