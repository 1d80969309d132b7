package dev.residua.problems;

import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Gram;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Products;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes given means off blocks of rows. A dense block is copied, so that large means cancel nothing later; a sparse one
 * stays sparse, and its products are corrected.
 *
 * @param means null to leave the rows as they are
 */
record Centring(double @Nullable [] means) implements Serializable {
    Transposable of(StoredMatrix block) {
        if (means == null || block instanceof Matrix) {
            return Operators.of(subtracted(block));
        }
        Matrix ones = ones(block.rows());
        Matrix centre = Matrix.wrap(1, block.cols(), means);
        return Operators.of(
                block.rows(),
                block.cols(),
                x -> {
                    Matrix y = Products.times(block, x);
                    Products.add(-1, ones, Products.times(centre, x), y);
                    return y;
                },
                y -> {
                    Matrix x = Products.transposeTimes(block, y);
                    Products.addTransposed(-1, centre, Products.transposeTimes(ones, y), x);
                    return x;
                });
    }

    static Matrix ones(int rows) {
        Matrix ones = Matrix.zeros(rows, 1);
        ones.fill(1);
        return ones;
    }

    /** A centred copy of a dense block. Any other is returned as it is. */
    private StoredMatrix subtracted(StoredMatrix block) {
        if (means == null || !(block instanceof Matrix dense)) {
            return block;
        }
        Matrix centred = Matrix.zeros(dense.rows(), dense.cols());
        Parallel.forRanges(dense.rows(), 4L * dense.cols(), (top, bottom) -> {
            for (int i = top; i < bottom; i++) {
                subtract(dense.array(i), dense.offset(i), means, centred.array(i), centred.offset(i));
            }
        });
        return centred;
    }

    private static void subtract(double[] from, int start, double[] means, double[] to, int at) {
        for (int j = 0; j < means.length; j++) {
            to[at + j] = from[start + j] - means[j];
        }
    }

    /** The squared Frobenius norm. Each entry has its mean taken off before it is squared. */
    double squares(StoredMatrix block) {
        if (means == null || !(block instanceof SparseMatrix sparse)) {
            return Arrays.stream(Elementwise.columnSquares(subtracted(block))).sum();
        }
        double sum = 0;
        int[] stored = new int[sparse.cols()];
        for (int k = sparse.start(0); k < sparse.start(sparse.rows()); k++) {
            stored[sparse.columns()[k]]++;
            sum += Math.pow(sparse.values()[k] - means[sparse.columns()[k]], 2);
        }
        return sum
                + IntStream.range(0, sparse.cols())
                        .mapToDouble(j -> means[j] * means[j] * (sparse.rows() - stored[j]))
                        .sum();
    }

    /** The Gram matrix of all the rows, in one pass. */
    Matrix gram(RowSource rows, Run run) {
        int n = rows.cols();
        // The last row collects, for the sparse blocks, what their correction needs: column sums less half the means.
        RowTask<Matrix> task = RowTask.summing(n + 1, n, (block, sum) -> {
            Gram.add(subtracted(block.a()), sum.rowRange(0, n));
            if (means != null && block.a() instanceof SparseMatrix sparse) {
                Matrix last = sum.rowRange(n, n + 1);
                Elementwise.add(
                        1, Products.transposeTimes(sparse, ones(block.rows())).transposed(), last);
                Elementwise.add(-0.5 * block.rows(), Matrix.wrap(1, n, means), last);
            }
        });
        Matrix sum = rows.sum(task, run);
        Matrix gram = sum.rowRange(0, n);
        if (means != null) {
            Products.addTransposed(-1, Matrix.wrap(1, n, means), sum.rowRange(n, n + 1), gram);
            Products.addTransposed(-1, sum.rowRange(n, n + 1), Matrix.wrap(1, n, means), gram);
        }
        Gram.mirror(gram);
        return gram;
    }
}
