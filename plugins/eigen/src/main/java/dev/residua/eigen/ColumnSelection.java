package dev.residua.eigen;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Lapack;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.PivotedQr;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.problems.ColumnSubset;
import dev.residua.problems.SingularSpace;
import dev.residua.problems.SvdProblem;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Chooses columns from a randomized SVD. Pivoted QR of diag(s) V' takes, in turn, the column that the earlier ones
 * explain least (Voronin and Martinsson, 2017). Leverage sampling draws columns without replacement, in proportion to
 * their weight in the leading right vectors (Drineas, Mahoney and Muthukrishnan, 2008), and is usually worse. Neither
 * is optimal; the projection error is measured afterwards, in two more passes.
 */
record ColumnSelection(RandomizedSvd svd, boolean byLeverage) implements Method<ColumnSubset, ColumnSubset.Selection> {
    /** Below this share of |A|^2, the difference of squares has lost too many digits to give the error. */
    private static final double CANCELLED = 1e-10;

    private static final int PROBES = 32;

    @Override
    public Result<ColumnSubset.Selection> solve(ColumnSubset problem, Run run) {
        int rank = problem.rank();
        SingularSpace space = new SingularSpace(new SvdProblem(problem.a(), rank, false), run);
        SingularSpace.Measured measured = svd.approximate(space, rank, run);
        Matrix right = space.isFlipped() ? measured.u() : measured.v();
        int[] chosen = byLeverage
                ? sample(right.columnRange(0, rank), run.key().child("columns"))
                : pivot(right, measured.values(), rank);
        Transposable a = space.isFlipped() ? Operators.transpose(space.tall()) : space.tall();
        Matrix basis = span(a, chosen, run);
        double total = space.squaredNorm(measured);
        double left = total - Math.pow(Elementwise.norm(a.transposeTimes(basis)), 2);
        if (left < CANCELLED * total || problem.a().entries().isEmpty()) {
            Matrix outside = a.times(RandomFills.gaussian(run.key().child("error"), a.cols(), PROBES));
            Products.add(-1, basis, Products.transposeTimes(basis, outside), outside);
            left = Math.pow(Elementwise.norm(outside), 2) / PROBES;
        }
        double error = total == 0 ? 0 : Math.sqrt(left / total);
        return run.result(
                new ColumnSubset.Selection(chosen, space.toCallerUnits(Math.sqrt(left))),
                Stop.APPROXIMATE,
                error,
                error);
    }

    private static int[] pivot(Matrix right, double[] values, int rank) {
        Matrix weighted = right.copy();
        Elementwise.scaleColumns(values, weighted);
        return Arrays.copyOf(new PivotedQr(weighted, 0).order(), rank);
    }

    /** The first arrivals of exponential clocks are a weighted sample without replacement. */
    private static int[] sample(Matrix right, Key key) {
        double[] arrivals = Elementwise.columnSquares(right.transposed());
        Arrays.setAll(arrivals, j -> -StrictMath.log1p(-key.uniform(j)) / arrivals[j]);
        return IntStream.range(0, arrivals.length)
                .boxed()
                .sorted(Comparator.comparingDouble(j -> arrivals[j]))
                .limit(right.cols())
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** An orthonormal basis of the chosen columns alone: a dependent one must not bring a direction of its own. */
    private static Matrix span(Transposable a, int[] chosen, Run run) {
        Matrix units = Matrix.zeros(a.cols(), chosen.length);
        for (int j = 0; j < chosen.length; j++) {
            units.set(chosen[j], j, 1);
        }
        Matrix columns = a.times(units);
        Elementwise.scaleColumns(
                Arrays.stream(Elementwise.columnNorms(columns))
                        .map(length -> length > 0 ? 1 / length : 0)
                        .toArray(),
                columns);
        Lapack.Svd small = Lapack.svd(Orthonormal.make(columns, run.key()).weights());
        int independent = (int) Arrays.stream(small.values().toArray())
                .filter(value -> value > 1e-13)
                .count();
        return Products.times(columns, small.u().columnRange(0, independent));
    }
}
