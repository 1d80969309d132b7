package dev.residua.leastsquares;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.kernels.Cholesky;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Gram;
import dev.residua.kernels.Operators;
import dev.residua.problems.Design;
import java.util.Arrays;

/**
 * Guesses the scaled condition number from a few rows, so that no pass is wasted on a Gram matrix that cannot work.
 * A wrong guess costs time and nothing else: every model is checked against all the rows.
 */
final class ConditionSample {
    private ConditionSample() {}

    static int size(Design design) {
        return 2 * design.unknowns() + 32;
    }

    /** Infinite if the sample's Gram matrix is singular to rounding. Costs about 2.4 n^3 operations. */
    static double estimate(Design design, Run run) {
        int n = design.unknowns();
        int size = size(design);
        long stratum = design.problem().rows() / size;
        Key key = run.key().child("condition sample");
        RowTask<Matrix> pick = RowTask.summing(size, n + design.targets(), (block, sample) -> {
            long last = Math.min(size - 1, (block.firstRow() + block.rows() - 1) / stratum);
            for (int i = (int) (block.firstRow() / stratum); i <= last; i++) {
                long row = i * stratum + key.below(i, stratum) - block.firstRow();
                if (row >= 0 && row < block.rows()) {
                    block.rowRange((int) row, (int) row + 1).copyTo(sample.rowRange(i, i + 1));
                }
            }
        });
        Matrix sample = design.dataRows().sum(pick, run).columnRange(0, n);
        double[] scales = Elementwise.columnSquares(sample);
        double[] ridge = Arrays.copyOf(design.ridgeRoots(), n);
        // The penalty has to shrink with the rows. A column that the sample missed is presumed independent.
        Arrays.setAll(ridge, j -> scales[j] == 0 ? 1 : ridge[j] * ridge[j] / stratum);
        Arrays.setAll(scales, j -> 1 / Math.sqrt(scales[j] + ridge[j]));
        Elementwise.scaleColumns(scales, sample);
        Matrix gram = Matrix.zeros(n, n);
        Gram.add(sample, gram);
        Gram.mirror(gram);
        for (int j = 0; j < n; j++) {
            gram.add(j, j, ridge[j] * scales[j] * scales[j]);
        }
        return Cholesky.factorInPlace(gram)
                .map(r -> Factor.norm(Operators.of(r)) / Factor.smallestSingularValue(r))
                .orElse(Double.POSITIVE_INFINITY);
    }
}
