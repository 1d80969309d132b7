package dev.residua.leastsquares;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.PivotedQr;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.kernels.Triangular;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * How the dependent columns of a scaled design follow from its basic ones, and the way from a solution in the basic
 * columns to the equivalent one of least norm in the caller's units.
 *
 * <p>With N the column norms, that solution is the pseudo-inverse of B = [I W] N applied to the basic one. B's columns
 * may differ by a hundred orders of magnitude, so B' is factored with its rows sorted and its columns pivoted, which
 * is stable row by row (Cox and Higham, 1998).
 */
final class Dependencies {
    private final int rank;
    private final int[] order;
    private final Matrix w;
    private final double stretch;
    private final double dropped;
    private final double[] norms;
    private final int[] bySize;
    private final PivotedQr qr;
    private final Matrix triangle;

    /**
     * Factors B', in about 3 n rank^2 operations.
     *
     * @param order the basic columns and then the dependent ones
     * @param noise the relative size below which an entry of W is taken for rounding error. Left in, such an entry would
     *     let a huge column stand in for a tiny one that it has nothing to do with.
     */
    Dependencies(int[] order, Matrix w, double[] norms, double noise, double dropped) {
        this.dropped = dropped;
        this.rank = w.rows();
        this.order = order;
        this.w = w;
        this.norms = norms;
        stretch = w.cols() == 0 ? 1 : Math.hypot(1, Factor.norm(Operators.of(w)));
        double[] lengths = Elementwise.columnNorms(w);
        Matrix transpose = Matrix.zeros(order.length, rank);
        for (int j = 0; j < order.length; j++) {
            for (int i = 0; i < rank; i++) {
                double entry = j < rank ? (i == j ? 1 : 0) : w.get(i, j - rank);
                if (j < rank || Math.abs(entry) > noise * lengths[j - rank]) {
                    transpose.set(order[j], i, entry * norms[order[j]]);
                }
            }
        }
        bySize = IntStream.range(0, order.length)
                .boxed()
                .sorted(Comparator.comparingDouble(j -> -norms[j]))
                .mapToInt(Integer::intValue)
                .toArray();
        qr = new PivotedQr(gather(transpose, bySize).transposed(), 0);
        triangle = qr.upper();
    }

    /** The same dependencies, with the least norm taken as if all columns were equally long. */
    Dependencies withEqualLengths() {
        return new Dependencies(order, w, Arrays.stream(norms).map(Math::signum).toArray(), 0, dropped);
    }

    /** The norm of what was taken for zero, relative to the design's. */
    double dropped() {
        return dropped;
    }

    private static Matrix gather(Matrix x, int[] rows) {
        Matrix gathered = Matrix.zeros(rows.length, x.cols());
        for (int i = 0; i < rows.length; i++) {
            x.rowRange(rows[i], rows[i] + 1).copyTo(gathered.rowRange(i, i + 1));
        }
        return gathered;
    }

    private static Matrix scatter(Matrix x, int[] rows) {
        Matrix scattered = Matrix.zeros(rows.length, x.cols());
        for (int i = 0; i < x.rows(); i++) {
            x.rowRange(i, i + 1).copyTo(scattered.rowRange(rows[i], rows[i] + 1));
        }
        return scattered;
    }

    /** The 2-norm of [I W]. */
    double stretch() {
        return stretch;
    }

    /** [I W], with its columns back in their places. */
    Transposable combination() {
        return Operators.of(
                rank,
                order.length,
                x -> {
                    Matrix sorted = gather(x, order);
                    Matrix basic = sorted.rowRange(0, rank).copy();
                    Products.add(1, w, sorted.rowRange(rank, order.length), basic);
                    return basic;
                },
                z -> {
                    Matrix sorted = Matrix.zeros(order.length, z.cols());
                    z.copyTo(sorted.rowRange(0, rank));
                    Products.addTransposed(1, w, z, sorted.rowRange(rank, order.length));
                    return scatter(sorted, order);
                });
    }

    /** From scaled basic coefficients to the scaled coefficients of the same fit with least norm. */
    Transposable leastNorm() {
        Transposable pseudoInverse = Operators.of(
                order.length,
                rank,
                z -> {
                    Matrix solved = gather(z, qr.order());
                    Triangular.solveTransposed(triangle, solved);
                    return fromRowSpace(solved);
                },
                x -> {
                    Matrix solved = toRowSpace(x);
                    Triangular.solve(triangle, solved);
                    return scatter(solved, qr.order());
                });
        return Operators.product(Operators.diagonal(norms), pseudoInverse);
    }

    /** The orthogonal projection, in the caller's units, on the row space. */
    Matrix project(Matrix x) {
        return fromRowSpace(toRowSpace(x));
    }

    private Matrix toRowSpace(Matrix x) {
        return qr.transposeTimes(gather(x, bySize)).rowRange(0, rank);
    }

    private Matrix fromRowSpace(Matrix coordinates) {
        Matrix padded = Matrix.zeros(order.length, coordinates.cols());
        coordinates.copyTo(padded.rowRange(0, rank));
        return scatter(qr.times(padded), bySize);
    }

    Matrix basicRows(Matrix gradient) {
        return gather(gradient, Arrays.copyOf(order, rank));
    }

    /** The part of a scaled gradient that the basic columns do not account for. */
    Matrix droppedRows(Matrix gradient) {
        Matrix dropped = gather(gradient, Arrays.copyOfRange(order, rank, order.length));
        Products.addTransposed(-1, w, basicRows(gradient), dropped);
        return dropped;
    }

    /** A random combination of the scaled null vectors [-W; I]. */
    Matrix randomNullVector(Key key) {
        Matrix sorted =
                Matrix.ofColumn(RandomFills.gaussian(key, 1, order.length).toArray());
        sorted.rowRange(0, rank).fill(0);
        Products.add(-1, w, sorted.rowRange(rank, order.length), sorted.rowRange(0, rank));
        return scatter(sorted, order);
    }
}
