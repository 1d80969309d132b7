package dev.residua.leastsquares;

import dev.residua.api.Matrix;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Lapack;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Products;
import dev.residua.problems.Design;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The ridge answers of a small problem [M c] for a range of penalties, from one SVD. The intercept is not penalised.
 *
 * @param penalties in the caller's units: 0, and then rising evenly in the logarithm across the squared singular values
 * @param answers in working units, one for each penalty
 */
record RidgePath(double[] penalties, List<Matrix> answers) {
    private static final int LENGTH = 32;

    static RidgePath of(Design design, Matrix reduced) {
        int n = design.unknowns();
        int cols = design.problem().cols();
        Matrix centred = reduced.copy();
        Matrix ones = reduced.columnRange(cols, n);
        Matrix means = Products.transposeTimes(ones, reduced);
        if (n > cols && means.get(0, cols) > 0) {
            Elementwise.scale(1 / means.get(0, cols), means);
            Products.add(-1, ones, means, centred);
        }
        // The penalty is on coefficients in the caller's units.
        double[] units = Arrays.copyOf(design.callerNorms(), cols);
        double unit = Math.max(Double.MIN_NORMAL, Arrays.stream(units).max().orElseThrow());
        Arrays.setAll(units, j -> units[j] / unit);
        double[] scales = design.unitScales();
        double floor = RankRevealing.threshold(design) * Elementwise.norm(Matrix.ofColumn(units));
        Arrays.setAll(units, j -> units[j] * scales[j]);
        Elementwise.scaleColumns(units, centred.columnRange(0, cols));
        Lapack.Svd svd = Lapack.svd(centred.columnRange(0, cols));
        Matrix projected = Products.transposeTimes(svd.u(), centred.columnRange(n, centred.cols()));
        double[] values = svd.values().toArray();
        double least =
                Arrays.stream(values).filter(value -> value > floor).min().orElse(1) / 10;
        double most = Math.max(least, 10 * values[0]);
        double[] penalties = new double[LENGTH];
        List<Matrix> answers = new ArrayList<>();
        for (int k = 0; k < LENGTH; k++) {
            double root = k == 0 ? 0 : least * Math.pow(most / least, (k - 1.0) / (LENGTH - 2));
            double[] filter = Arrays.stream(values)
                    .map(value -> value > floor ? 1 / (value + root * (root / value)) : 0)
                    .toArray();
            Matrix x = Matrix.zeros(n, design.targets());
            Matrix slopes = x.rowRange(0, cols);
            Products.addTransposed(1, svd.vt(), Operators.diagonal(filter).times(projected), slopes);
            Elementwise.scaleRows(units, slopes);
            means.columnRange(n, means.cols()).copyTo(x.rowRange(cols, n));
            Products.add(-1, means.columnRange(0, cols), slopes, x.rowRange(cols, n));
            answers.add(x);
            penalties[k] = Math.pow(root * unit, 2);
        }
        return new RidgePath(penalties, answers);
    }
}
