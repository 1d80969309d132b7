package dev.residua.kernels;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Parallel;

/** Random matrices. Row i depends only on the key, the width and {@code firstRow + i}, so any rows can be redrawn. */
public final class RandomFills {
    private RandomFills() {}

    /** A new matrix of independent standard normal entries. */
    public static Matrix gaussian(Key key, int rows, int cols) {
        Matrix matrix = Matrix.zeros(rows, cols);
        gaussian(key, 0, matrix);
        return matrix;
    }

    /** Overwrites a matrix with independent standard normal entries. */
    public static void gaussian(Key key, long firstRow, Matrix target) {
        int pairs = target.cols() / 2;
        Parallel.forRanges(target.rows(), 16L * target.cols(), (from, to) -> {
            double[] unused = new double[1];
            for (int i = from; i < to; i++) {
                Key rowKey = key.child(firstRow + i);
                double[] row = target.array(i);
                int at = target.offset(i);
                if (pairs > 0) {
                    Loops.BEST.gaussianPairs(rowKey, 0, row, at, row, at + pairs, pairs);
                }
                if (target.cols() % 2 == 1) {
                    ScalarLoops.PLAIN.gaussianPairs(rowKey, pairs, row, at + 2 * pairs, unused, 0, 1);
                }
            }
        });
    }

    /** Overwrites a matrix with independent entries, uniform between -1 and 1. Even one long row uses all threads. */
    public static void uniform(Key key, Matrix target) {
        Parallel.forRanges(target.cols(), 8L * target.rows(), (from, to) -> {
            for (int i = 0; i < target.rows(); i++) {
                Key rowKey = key.child(i);
                double[] row = target.array(i);
                int at = target.offset(i);
                for (int j = from; j < to; j++) {
                    row[at + j] = 2 * rowKey.uniform(j) - 1;
                }
            }
        });
    }

    /** Overwrites a matrix with independent signs, 1 or -1. */
    public static void signs(Key key, long firstRow, Matrix target) {
        Parallel.forRanges(target.rows(), 2L * target.cols(), (from, to) -> {
            for (int i = from; i < to; i++) {
                Key rowKey = key.child(firstRow + i);
                for (int j = 0; j < target.cols(); j += Long.SIZE) {
                    int length = Math.min(Long.SIZE, target.cols() - j);
                    Loops.BEST.signs(rowKey.bits(j), target.array(i), target.offset(i) + j, length);
                }
            }
        });
    }
}
