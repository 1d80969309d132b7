package dev.residua.problems;

import dev.residua.api.RowBlock;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;

/**
 * What one pass shows of weights that come with the rows, as the last column of b.
 *
 * @param positive how many are above 0
 */
record WeightColumn(double largest, long positive) {
    /** Refuses weights that {@link LeastSquares#withWeights} would. */
    static WeightColumn scan(RowSource rows, Run run) {
        RowTask<double[]> task = RowTask.of(
                () -> new double[2],
                (block, sum) -> {
                    double[] weights = of(block);
                    for (int i = 0; i < weights.length; i++) {
                        LeastSquares.requireWeight(weights[i], block.firstRow() + i);
                        sum[0] = Math.max(sum[0], weights[i]);
                        sum[1] += weights[i] > 0 ? 1 : 0;
                    }
                },
                (other, sum) -> {
                    sum[0] = Math.max(sum[0], other[0]);
                    sum[1] += other[1];
                });
        double[] sum = rows.sum(task, run);
        LeastSquares.requireSomeWeight(sum[1] > 0);
        return new WeightColumn(sum[0], (long) sum[1]);
    }

    static double[] of(RowBlock block) {
        return block.b().column(block.b().cols() - 1);
    }
}
