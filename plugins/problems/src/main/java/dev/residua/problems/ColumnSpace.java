package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.RowBlock;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Cholesky;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Gram;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.kernels.Triangular;
import dev.residua.numerics.ColumnScales;
import dev.residua.numerics.ConjugateGradients;
import dev.residua.numerics.Whitening;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The range of A, or of A stacked on the root of a ridge penalty times I, and regressions on it.
 *
 * <p>A map N makes the columns of Q = A N orthonormal, exactly or roughly. If exactly, Q is a frame of the range and
 * products solve a regression. If roughly, conjugate gradients on Q'Q solve it, and the frame is the projector itself.
 */
final class ColumnSpace {
    /** Each use of the frame squares its departure from orthonormal, so this much does no harm. */
    private static final double GRAM_ROUNDING = 1e-9;

    private static final double LOOSE = 1e-8;
    /** Far below what a fit counts as rounding, since several regressions and their condition number add up in it. */
    private static final double TIGHT = 4e-15;

    /** A sketch that leaves more than this of a vector in the range has lost a direction. */
    private static final double LOST = 1e-11;

    private static final int MOST_STEPS = 3000;

    /** Beyond this order a dense factor costs more than iterating with a sparse A usually does. */
    private static final int LARGEST_SPARSE_FACTOR = 6000;

    /** QR takes 2 n c^2 operations, and all the sketched regressions of a solve about this many for each entry. */
    private static final double SKETCHED_COST = 5e6;

    private static final int MOST_FORMED_ENTRIES = 1 << 26;
    private static final int BLOCK = 64;

    private final Transposable a;
    private final Transposable map;
    private final Transposable q;
    private final boolean exact;
    private final String solver;
    private final Run run;

    private ColumnSpace(Transposable a, Transposable map, boolean exact, String solver, Run run) {
        this.a = a;
        this.map = map;
        this.exact = exact;
        this.solver = solver;
        this.run = run;
        q = Operators.product(a, map);
    }

    static ColumnSpace of(Transposable given, double ridge, Projection projection, Run run) {
        Projection.Way way = projection.way();
        double size = (double) given.rows() * given.cols();
        Optional<StoredMatrix> entries = given.entries();
        if (entries.isEmpty() && way != Projection.Way.ITERATIVE) {
            if (way != Projection.Way.AUTO || (size <= MOST_FORMED_ENTRIES && Memory.fits(40 * size))) {
                Memory.require(16 * size, "forming the matrix-free A");
                run.countPass();
                entries = Optional.of(Operators.toDense(given));
            }
        }
        Transposable a = stacked(entries.map(Operators::of).orElse(given), ridge, run);
        if (entries.isEmpty()) {
            return iterative(a, DoubleStream.generate(() -> 1).limit(a.cols()).toArray(), run);
        }
        StoredMatrix stored = entries.get();
        RowSource rows = rows(stored, ridge);
        double[] scales = ColumnScales.of(rows, run);
        int order = Math.min(a.rows(), a.cols());
        double bytes = 32.0 * order * a.cols();
        if (way == Projection.Way.ITERATIVE
                || (way == Projection.Way.AUTO
                        && ((stored instanceof SparseMatrix && order > LARGEST_SPARSE_FACTOR)
                                || !Memory.fits(bytes)))) {
            return iterative(a, columnUnits(stored, ridge, scales), run);
        }
        Memory.require(bytes, "a factor of the " + stored.shape() + " matrix A");
        if (way != Projection.Way.SKETCH && a.rows() >= a.cols() && ColumnScales.areHarmless(scales)) {
            run.countPass();
            Optional<Matrix> map = fromGram(stored, ridge);
            if (map.isPresent()) {
                return new ColumnSpace(a, Operators.of(map.get()), true, "cholesky", run);
            }
        }
        double sketchRows = Math.ceil(projection.factor() * a.cols());
        boolean cheaper = 2.0 * a.rows() * a.cols() * a.cols() > SKETCHED_COST * stored.storedEntries();
        if (sketchRows < a.rows() && (way == Projection.Way.SKETCH || (way == Projection.Way.AUTO && cheaper))) {
            Memory.require(bytes + 8 * sketchRows * a.cols(), "a sketch of A");
            Whitening sketched = Whitening.sketched(rows, projection.sketch(), (int) sketchRows, run.child("sketch"));
            ColumnSpace space = new ColumnSpace(a, Operators.of(sketched.map()), false, "sketch", run);
            if (space.reproducesRange(scales)) {
                return space;
            }
            run.detail("sketches_that_lost_rank", 1);
        }
        return new ColumnSpace(a, Operators.of(Whitening.exact(rows, run).map()), true, "qr", run);
    }

    private static ColumnSpace iterative(Transposable a, double[] units, Run run) {
        return new ColumnSpace(a, Operators.diagonal(units), false, "iterative", run);
    }

    /** A wide A gets one unit for all columns, because only then do the iterates have the least norm. */
    private static double[] columnUnits(StoredMatrix a, double ridge, double[] scales) {
        double[] units = scales.clone();
        if (a.rows() < a.cols()) {
            Arrays.fill(units, Arrays.stream(scales).min().orElseThrow());
        } else if (ColumnScales.areHarmless(scales)) {
            double[] squares = Elementwise.columnSquares(a);
            Arrays.setAll(units, j -> squares[j] + ridge == 0 ? 0 : 1 / Math.sqrt(squares[j] + ridge));
        }
        return units;
    }

    /** Empty if squaring A has cost too many digits. A column of zeros stays one in Q. */
    private static Optional<Matrix> fromGram(StoredMatrix a, double ridge) {
        int cols = a.cols();
        Matrix gram = Matrix.zeros(cols, cols);
        Gram.add(a, gram);
        Gram.mirror(gram);
        double[] units = new double[cols];
        Arrays.setAll(units, j -> gram.get(j, j) + ridge == 0 ? 0 : 1 / Math.sqrt(gram.get(j, j) + ridge));
        Elementwise.scaleRows(units, gram);
        Elementwise.scaleColumns(units, gram);
        for (int j = 0; j < cols; j++) {
            gram.set(j, j, 1);
        }
        return Cholesky.factorInPlace(gram).flatMap(factor -> {
            Matrix map = Matrix.identity(cols);
            Triangular.solve(factor, map);
            double rounding = Math.ulp(1.0) * Math.pow(Elementwise.norm(map), 2);
            Elementwise.scaleRows(units, map);
            return rounding <= GRAM_ROUNDING ? Optional.of(map) : Optional.empty();
        });
    }

    private static Transposable stacked(Transposable a, double ridge, Run run) {
        int rows = a.rows();
        int height = ridge > 0 ? Math.addExact(rows, a.cols()) : rows;
        return Operators.of(
                height,
                a.cols(),
                x -> {
                    run.countPass();
                    Matrix y = Matrix.zeros(height, x.cols());
                    a.apply(x, y.rowRange(0, rows));
                    if (ridge > 0) {
                        Elementwise.add(Math.sqrt(ridge), x, y.rowRange(rows, height));
                    }
                    return y;
                },
                y -> {
                    run.countPass();
                    Matrix x = a.transposeTimes(y.rowRange(0, rows));
                    if (ridge > 0) {
                        Elementwise.add(Math.sqrt(ridge), y.rowRange(rows, height), x);
                    }
                    return x;
                });
    }

    private static RowSource rows(StoredMatrix a, double ridge) {
        if (ridge == 0) {
            return RowSource.of(a);
        }
        int cols = a.cols();
        int[] diagonal = IntStream.range(0, cols).toArray();
        double[] roots =
                DoubleStream.generate(() -> Math.sqrt(ridge)).limit(cols).toArray();
        RowBlock penalty = new RowBlock(
                a.rows(), SparseMatrix.ofTriplets(cols, cols, diagonal, diagonal, roots), Matrix.zeros(cols, 0));
        return new RowSource() {
            @Override
            public long rows() {
                return (long) a.rows() + cols;
            }

            @Override
            public int cols() {
                return cols;
            }

            @Override
            public int targets() {
                return 0;
            }

            @Override
            public long storedEntries() {
                return a.storedEntries() + cols;
            }

            @Override
            public <S> S sum(RowTask<S> task, Run run) {
                S sum = RowSource.of(a).sum(task, run);
                task.add(penalty, sum);
                return sum;
            }
        };
    }

    /** Whether a random vector in the range is fitted. A sketch that lost a direction, or nearly did, fails this. */
    private boolean reproducesRange(double[] scales) {
        Matrix x = RandomFills.gaussian(run.key().child("range"), a.cols(), 1);
        Elementwise.scaleRows(scales, x);
        Matrix z = a.times(x);
        ConjugateGradients fit = iterate(z, TIGHT);
        return fit.reached()
                && Elementwise.norm(Elementwise.plus(z, -1, q.times(fit.solution()))) <= LOST * Elementwise.norm(z);
    }

    String solver() {
        return solver;
    }

    /** A, with any rows of the penalty. */
    Transposable matrix() {
        return a;
    }

    /** An F for which F F' is the projector on the range. */
    Transposable frame() {
        UnaryOperator<Matrix> project = z -> q.times(solve(z, TIGHT));
        return exact ? q : Operators.of(a.rows(), a.rows(), project, project);
    }

    /** Coefficients Y with A Y = F U. */
    Matrix coefficients(Matrix u) {
        if (!exact) {
            return map.times(solve(u, TIGHT));
        }
        Matrix corrected = q.transposeTimes(q.times(u));
        Elementwise.combine(2, u, -1, corrected);
        return map.times(corrected);
    }

    /** Takes the range out of Z, in place. Twice, because a product with B' magnifies what one regression leaves. */
    Matrix removeRange(Matrix z) {
        Elementwise.add(-1, q.times(solve(z, LOOSE)), z);
        Elementwise.add(-1, q.times(solve(z, TIGHT)), z);
        return z;
    }

    /** Coefficients with the same fit and no part in the null space of A. */
    Matrix shortest(Matrix coefficients) {
        int rank = map.cols();
        if (rank == a.cols() || rank == 0) {
            return coefficients;
        }
        Matrix rowSpace = Matrix.zeros(a.cols(), rank);
        Matrix basic = map.entries().orElseThrow().toDense();
        for (int left = 0; left < rank; left += BLOCK) {
            int right = Math.min(rank, left + BLOCK);
            a.transposeTimes(a.times(basic.columnRange(left, right))).copyTo(rowSpace.columnRange(left, right));
        }
        Elementwise.scale(1 / Elementwise.largestMagnitude(rowSpace), rowSpace);
        Orthonormal.make(rowSpace, run.key().child("row space"));
        Matrix shortest = Products.times(rowSpace, Products.transposeTimes(rowSpace, coefficients));
        // Columns in very different units blur the row space, and the fit must not suffer for that.
        Matrix fit = a.times(coefficients);
        for (int round = 0; round < 2; round++) {
            Elementwise.add(1, map.times(solve(Elementwise.plus(fit, -1, a.times(shortest)), TIGHT)), shortest);
        }
        return shortest;
    }

    private Matrix solve(Matrix z, double tolerance) {
        if (exact) {
            return q.transposeTimes(z);
        }
        ConjugateGradients fit = iterate(z, tolerance);
        if (!fit.reached()) {
            fit.residual().requireFinite("a product with A", 0);
            // An unfinished regression would overstate the lower bound, and so pass a poor answer as optimal.
            throw new InputException("A is too ill-conditioned for " + MOST_STEPS + " steps of conjugate gradients;"
                    + " set projection=direct, which factors it, or use a ridge penalty");
        }
        return fit.solution();
    }

    private ConjugateGradients iterate(Matrix z, double tolerance) {
        Matrix gradient = q.transposeTimes(z);
        double[] lengths = Elementwise.columnNorms(z);
        double[] slopes = Elementwise.columnNorms(gradient);
        double[] targets = new double[lengths.length];
        Arrays.setAll(targets, j -> tolerance * Math.max(lengths[j], slopes[j]));
        return ConjugateGradients.solve(y -> q.transposeTimes(q.times(y)), gradient, targets, MOST_STEPS);
    }
}
