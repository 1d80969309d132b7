package dev.residua.leastsquares;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Lapack;
import dev.residua.kernels.Products;
import dev.residua.problems.Design;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import java.util.Arrays;

/**
 * QR, and then the SVD of the scaled triangle to decide the rank: 2 m n^2 + O(n^3) operations (Chan, 1982). A second
 * SVD gives the singular values in the caller's units, each to within rounding of the largest.
 */
record SvdMethod() implements Method<LeastSquares, Fit> {
    @Override
    public Result<Fit> solve(LeastSquares problem, Run run) {
        return Attempt.solveWithExtras(problem, run, (design, extras) -> {
            Matrix reduced = QrSolver.reduced(design, run);
            Matrix relative = reduced.columnRange(0, design.unknowns()).copy();
            Elementwise.scaleColumns(design.unitScales(), relative);
            double[] norms = design.relativeNorms();
            Elementwise.scaleColumns(norms, relative);
            Matrix values = Lapack.svd(relative).values();
            Elementwise.scale(
                    Arrays.stream(design.callerNorms()).max().orElseThrow()
                            / Arrays.stream(norms).max().orElseThrow(),
                    values);
            extras.put("singular_values", values);
            return new Correction(design, model(design, reduced, 0), Correction.USUAL_ROUNDS, run)
                    .with(new CgCorrector());
        });
    }

    /** As {@link RankRevealing#from}, after singular values at rounding level have been removed. */
    static Model model(Design design, Matrix reduced, double distortion) {
        int n = design.unknowns();
        Matrix scaled = reduced.columnRange(0, n).copy();
        Elementwise.scaleColumns(design.unitScales(), scaled);
        Lapack.Svd svd = Lapack.svd(scaled);
        double[] values = svd.values().toArray();
        double floor = RankRevealing.threshold(design) * values[0];
        int rank = (int) Arrays.stream(values).filter(value -> value > floor).count();
        if (rank == values.length || rank == 0) {
            return RankRevealing.from(design, reduced, distortion);
        }
        // Rotating the rows, rather than rebuilding them from V, keeps each column's rounding relative to itself.
        return RankRevealing.fromRows(
                design, Products.transposeTimes(svd.u().columnRange(0, rank), reduced), distortion);
    }
}
