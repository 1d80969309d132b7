package dev.residua.sketches;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.api.Result;
import dev.residua.api.RowBlock;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.numerics.Slabs;
import dev.residua.numerics.Whitening;
import dev.residua.problems.Leverage.Scores;
import dev.residua.problems.Tall;
import java.util.Arrays;

/**
 * The leverage of each row of [A b]: its squared length in an orthonormal basis of the columns. The input may be dense
 * or sparse, of any rank and with columns in any units. Memory is a few numbers for each pair of columns
 * and, unless the rows are on a cluster, one for each row. Entries that are not finite are refused with an {@link InputException}.
 */
public final class LeverageScores {
    /** The relative error of a typical sketched score unless another is asked for: enough to sample or rank by. */
    public static final double DEFAULT_ERROR = 0.36;

    private static final double DEFAULT_EXACT_TOLERANCE = 1e-8;
    private static final int MOST_ROWS = Integer.MAX_VALUE - 8;
    private static final int SLAB_ENTRIES = 1 << 17;

    private LeverageScores() {}

    /** The scores of the rows of A, to rounding error. */
    public static double[] of(StoredMatrix a) {
        return exact(RowSource.of(a), Run.of(0)).bestEffort().toArray();
    }

    /**
     * By Householder QR, in three passes and 4 m n^2 operations. The error is rounding error times the condition number
     * after scaling the columns; above the run's tolerance, 1e-8 by default, the result is {@link Stop#APPROXIMATE}.
     */
    public static Result<Scores> exact(RowSource data, Run run) {
        requireIndexable(data);
        Whitening whitening = Whitening.exact(data, run);
        Lengths scores = Lengths.of(data, whitening.map(), run);
        int rank = whitening.rank();
        double error = Math.max(whitening.roundingError(), Math.abs(scores.total() - rank) / Math.max(1, rank));
        boolean met = error <= run.tolerance().orElse(DEFAULT_EXACT_TOLERANCE);
        run.detail("scores", "exact");
        return run.result(scores.clipped(1, rank), met ? Stop.CONVERGED : Stop.APPROXIMATE, error, error);
    }

    /**
     * By a sparse sketch and a random projection (Drineas, Magdon-Ismail, Mahoney and Woodruff, "Fast approximation of
     * matrix coherence and statistical leverage", 2012), in two passes and O(entries / error^2 + n^3) operations. The
     * scores are scaled to sum to the rank and then capped at 1. Data no taller than the sketch gets exact scores.
     *
     * @param error the most that the standard deviation of a score may be, relative to the score
     */
    public static Result<Scores> sketched(RowSource data, double error, Run run) {
        if (!(error > 0)) {
            throw new InputException("the relative error of leverage scores must be positive, not " + error);
        }
        requireIndexable(data);
        int cols = data.cols() + data.targets();
        // The sketch and the projection each give a score a relative variance of 2 over their degrees of freedom.
        double freedom = Math.max(8, Math.ceil(4 / (error * error)));
        double size = Math.max(4.0 * cols + 256, cols + 3 + freedom);
        if (size >= data.rows()) {
            return exact(data, run);
        }
        Whitening whitening = Whitening.sketched(data, new SparseSignSketch(8), (int) size, run.child("sketch"));
        int rank = whitening.rank();
        Matrix map = whitening.map();
        double variance = 2 / (size - rank - 3);
        if (freedom < rank) {
            map = Products.times(map, RandomFills.gaussian(run.key().child("projection"), rank, (int) freedom));
            variance += 2 / freedom;
        }
        Lengths scores = Lengths.of(data, map, run);
        double reached = rank == 0 ? 0 : Math.max(whitening.roundingError(), Math.sqrt(variance));
        run.detail("scores", "sketched");
        return run.result(
                scores.clipped(rank == 0 ? 0 : rank / scores.total(), rank), Stop.APPROXIMATE, reached, reached);
    }

    /** A distribution over the rows: sketched scores, mixed with a share {@code shrink} of the uniform one. */
    static double[] probabilities(RowSource data, double shrink, Run run) {
        double[] scores = sketched(data, DEFAULT_ERROR, run).bestEffort().toArray();
        double sum = total(scores);
        double even = 1.0 / scores.length;
        Arrays.setAll(scores, i -> sum == 0 ? even : (1 - shrink) * scores[i] / sum + shrink * even);
        return scores;
    }

    private static void requireIndexable(RowSource data) {
        if (data.rows() > MOST_ROWS && data.cluster().isEmpty()) {
            throw new InputException("leverage scores are kept for at most " + MOST_ROWS + " rows, but there are "
                    + data.rows() + "; use an oblivious sketch such as sparse-sign");
        }
    }

    private static double total(double[] scores) {
        double sum = Arrays.stream(scores).sum();
        if (!Double.isFinite(sum)) {
            throw new InputException("a column is so near zero that its inverse overflows; multiply it by a constant");
        }
        return sum;
    }

    /**
     * The squared lengths of the rows of [A b] times a map.
     *
     * @param kept each row's, or on a cluster only their sum
     */
    private record Lengths(RowSource data, Matrix map, double[] kept) {
        static Lengths of(RowSource data, Matrix map, Run run) {
            RowTask<Matrix> task = data.cluster().isPresent()
                    ? RowTask.summing(
                            1,
                            1,
                            (block, sum) -> sum.add(
                                    0,
                                    0,
                                    Arrays.stream(squaredLengths(block, map, run))
                                            .sum()))
                    : RowTask.summing(
                            (int) data.rows(),
                            1,
                            (block, all) -> Matrix.ofColumn(squaredLengths(block, map, run))
                                    .copyTo(all.rowRange(
                                            (int) block.firstRow(), (int) block.firstRow() + block.rows())));
            return new Lengths(data, map, data.sum(task, run).array(0));
        }

        double total() {
            return LeverageScores.total(kept);
        }

        Scores clipped(double factor, int rank) {
            Matrix whitening = map;
            Tall scores = data.cluster().isPresent()
                    ? Tall.of(data, 1, block -> clip(squaredLengths(block, whitening, Run.of(0)), factor))
                    : Tall.of(clip(kept, factor));
            return new Scores(scores, rank);
        }
    }

    private static Matrix clip(double[] scores, double factor) {
        Arrays.setAll(scores, i -> Math.min(1, factor * scores[i]));
        return Matrix.ofColumn(scores);
    }

    private static double[] squaredLengths(RowBlock block, Matrix map, Run run) {
        double[] lengths = Matrix.zeros(block.rows(), 1).array(0);
        long cost = (1 + block.a().storedEntries() / Math.max(1, block.rows())) * map.cols();
        Parallel.forRanges(block.rows(), cost, (from, to) -> {
            int height = Math.min(to - from, Math.max(128, SLAB_ENTRIES / Math.max(1, map.cols())));
            Matrix buffer = Matrix.zeros(height, map.cols());
            Slabs.forEach(block.rowRange(from, to), height, rows -> {
                run.checkCancelled();
                putSquaredLengths(rows, map, buffer.rowRange(0, rows.rows()), lengths, (int)
                        (rows.firstRow() - block.firstRow()));
            });
        });
        return lengths;
    }

    private static void putSquaredLengths(RowBlock rows, Matrix map, Matrix image, double[] lengths, int first) {
        int cols = rows.a().cols();
        image.fill(0);
        Products.add(1, rows.a(), map.rowRange(0, cols), image);
        Products.add(1, rows.b(), map.rowRange(cols, map.rows()), image);
        for (int i = 0; i < rows.rows(); i++) {
            double[] row = image.array(i);
            int at = image.offset(i);
            double sum = 0;
            for (int j = at; j < at + image.cols(); j++) {
                sum += row[j] * row[j];
            }
            lengths[first + i] = sum;
        }
    }
}
