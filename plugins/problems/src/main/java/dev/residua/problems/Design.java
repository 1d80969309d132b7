package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.api.SparseMatrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Kernels;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Twofold;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A {@link LeastSquares} problem as solvers see it, for one solve: minimise |C x - d| in working units, where
 *
 * <pre>
 * C = [ W A   W 1 ]      d = [ W b ]      W = the roots of the weights,
 *     [ L     0   ]          [ 0   ]      L = the root of the ridge penalty, on a diagonal.
 * </pre>
 *
 * Working units differ from the caller's by powers of two, and only where entries are near overflow or underflow. A is
 * not copied. The design owns the true residual, so that no method grades itself, and counts each pass on its run.
 */
public final class Design {
    /** A matrix-free A with no more entries than this is formed at once, which gives its exact rank cheaply. */
    private static final long ENTRIES_WORTH_FORMING = 1 << 21;

    /** Columns whose norms differ by more than this are treated as differing by this, so that squares stay in range. */
    private static final int WIDEST_EXPONENT_SPREAD = 430;

    private final LeastSquares problem;
    private final Run run;
    private final WorkingRows rows;
    private final int weightExponent;
    private final long weightedRows;

    /** The working form of each column of C and then of d is 2 to this power times the caller's. */
    private final int[] exponents;

    private final double[] ridgeRoots;
    private final double[] norms;

    /**
     * The true residual of some iterates, r = d - C x, a column for each target.
     *
     * @param gradient C'r
     * @param norms |r|
     * @param dataNorms |r| without the ridge rows
     */
    public record Residual(Matrix gradient, double[] norms, double[] dataNorms) {}

    private Design(LeastSquares problem, LeastSquares.Data data, Run run) {
        this.problem = problem;
        this.run = run;
        double[] rootWeights = problem.weights()
                .map(weights -> Arrays.stream(weights).map(Math::sqrt).toArray())
                .orElse(null);
        Optional<WeightColumn> column = data instanceof LeastSquares.Streamed streamed && streamed.weighted()
                ? Optional.of(WeightColumn.scan(streamed.rows(), run))
                : Optional.empty();
        weightedRows = rootWeights == null
                ? column.map(WeightColumn::positive).orElse(problem.rows())
                : Arrays.stream(rootWeights).filter(root -> root > 0).count();
        double largestRoot = rootWeights == null
                ? Math.sqrt(column.map(WeightColumn::largest).orElse(1.0))
                : Arrays.stream(rootWeights).max().orElseThrow();
        // With no root above 1, weighting cannot overflow.
        int shift = -Math.getExponent(Math.nextDown(2 * largestRoot));
        if (rootWeights != null) {
            Arrays.setAll(rootWeights, i -> Math.scalb(rootWeights[i], shift));
        }
        weightExponent = shift;
        double ridgeRoot = Math.scalb(Math.sqrt(problem.ridge()), shift);
        RowScaling scaling = new RowScaling(rootWeights, problem.hasIntercept(), null);
        if (column.isPresent()) {
            scaling = scaling.withWeightColumn(shift);
        }
        WorkingRows working = WorkingRows.of(data, scaling, run);
        double[] found = working.columnNorms();
        exponents = new int[found.length];
        if (!Arrays.stream(found).allMatch(ColumnScan::inRange) || (ridgeRoot > 1 && !ColumnScan.inRange(ridgeRoot))) {
            boolean onlyTargets =
                    Arrays.stream(found, 0, problem.cols()).allMatch(ColumnScan::inRange) && ridgeRoot <= 1;
            double[] magnitudes = WorkingRows.magnitudes(
                    onlyTargets ? WorkingRows.withoutEntries(data) : data, scaling, problem.hasIntercept(), run);
            for (int j = 0; j < exponents.length; j++) {
                double magnitude = Math.max(magnitudes[j], j < problem.cols() ? ridgeRoot : 0);
                exponents[j] = magnitude == 0 || ColumnScan.inRange(magnitude) ? 0 : -Math.getExponent(magnitude);
            }
            if (isRescaled()) {
                double[] scales = Arrays.stream(exponents)
                        .mapToDouble(power -> Math.scalb(1.0, power))
                        .toArray();
                working = WorkingRows.of(data, scaling.withColumnScales(scales), run);
                found = working.columnNorms();
            }
        }
        rows = working;
        norms = found;
        ridgeRoots = new double[problem.ridge() > 0 ? problem.cols() : 0];
        for (int j = 0; j < ridgeRoots.length; j++) {
            ridgeRoots[j] = Math.scalb(ridgeRoot, exponents[j]);
            norms[j] = Math.hypot(norms[j], ridgeRoots[j]);
        }
    }

    /**
     * Checks and measures the data, in one pass unless a column is zero or extreme.
     *
     * @throws InputException with the position of an entry that is NaN or infinite
     */
    public static Design of(LeastSquares problem, Run run) {
        run.detail("kernel", Kernels.name());
        Memory.require(
                8.0
                        * problem.targets()
                        * (12.0 * problem.unknowns()
                                + (problem.data() instanceof LeastSquares.Local ? problem.rows() : 0)),
                "solving for " + problem.unknowns() + " x " + problem.targets() + " coefficients");
        if (problem.data() instanceof LeastSquares.Local local
                && local.a().entries().isEmpty()
                && problem.rows() * problem.cols() <= ENTRIES_WORTH_FORMING) {
            run.countPass();
            return new Design(
                    problem, new LeastSquares.Local(Operators.of(Operators.toDense(local.a())), local.b()), run);
        }
        return new Design(problem, problem.data(), run);
    }

    public LeastSquares problem() {
        return problem;
    }

    /** The columns of C. */
    public int unknowns() {
        return problem.unknowns();
    }

    public int targets() {
        return problem.targets();
    }

    /** The rows whose weight is not 0. */
    public long weightedRows() {
        return weightedRows;
    }

    /** Whether C has fewer rows than columns, not counting ridge rows. */
    public boolean isWide() {
        return problem.rows() < unknowns();
    }

    /** Where the entries of A are. */
    public enum Storage {
        DENSE,
        SPARSE,
        /** Known by products only: {@link #dataRows()} has to form A, and column norms are estimates. */
        MATRIX_FREE,
        /** Reached by passes only: there is no {@link #operator()}. */
        STREAMED
    }

    public Storage storage() {
        return rows.storage();
    }

    /** The entries that one pass reads; for a matrix-free A, as if it were dense. */
    public long storedEntries() {
        return rows.storedEntries();
    }

    /** Whether working units differ from the caller's in more than a factor common to all rows. */
    public boolean isRescaled() {
        return Arrays.stream(exponents).anyMatch(exponent -> exponent != 0);
    }

    /** The norm of each column of C. */
    public double[] columnNorms() {
        return Arrays.copyOf(norms, unknowns());
    }

    /** One over each column's norm, or 0 for a column of zeros. */
    public double[] unitScales() {
        return Arrays.stream(norms, 0, unknowns())
                .map(norm -> norm == 0 ? 0 : 1 / norm)
                .toArray();
    }

    /** The norm of each column of d. */
    public double[] targetNorms() {
        return Arrays.copyOfRange(norms, unknowns(), norms.length);
    }

    /** The norms of C's columns in the caller's units, all divided by one number so that the largest is near 1. */
    public double[] relativeNorms() {
        int top = IntStream.range(0, unknowns())
                .filter(j -> norms[j] > 0)
                .map(j -> Math.getExponent(norms[j]) - exponents[j])
                .max()
                .orElse(0);
        double least = Math.scalb(1.0, -WIDEST_EXPONENT_SPREAD);
        return IntStream.range(0, unknowns())
                .mapToDouble(j -> norms[j] == 0 ? 0 : Math.max(least, Math.scalb(norms[j], -exponents[j] - top)))
                .toArray();
    }

    /** The norms of C's columns in the caller's units. Their squares may be out of range. */
    public double[] callerNorms() {
        return IntStream.range(0, unknowns())
                .mapToDouble(j -> Math.scalb(norms[j], -exponents[j] - weightExponent))
                .toArray();
    }

    /** The diagonal of L; empty without a penalty. */
    public double[] ridgeRoots() {
        return ridgeRoots.clone();
    }

    /**
     * The rows of [C d] without the ridge rows. In each block, A is W A and b is [W 1, W b].
     *
     * @throws InputException if A is matrix-free and too large to form
     */
    public RowSource dataRows() {
        return rows.source();
    }

    /** The ridge rows of [C d]; none without a penalty. */
    public SparseMatrix ridgeRows() {
        int[] diagonal = IntStream.rangeClosed(0, ridgeRoots.length).toArray();
        return SparseMatrix.wrap(ridgeRoots.length, norms.length, diagonal, diagonal, ridgeRoots);
    }

    /** S times the {@link #dataRows()}. An oblivious sketch takes a matrix-free A a few columns at a time. */
    public Matrix sketch(Sketch sketch, int size, Run sketchRun) {
        return rows.sketch(sketch, size, sketchRun);
    }

    /** The residual of x, row by row in one pass, never as C'd - C'C x. */
    public Residual residual(Matrix x) {
        return sweep(x, true);
    }

    /**
     * The residual of x with all sums in twice the precision, a pass for each target. For a matrix-free A it is the
     * ordinary residual.
     */
    public Residual twofoldResidual(Matrix x) {
        if (storage() == Storage.MATRIX_FREE) {
            return residual(x);
        }
        int unknowns = unknowns();
        int ones = unknowns - problem.cols();
        Matrix gradient = Matrix.zeros(unknowns(), targets());
        double[] squares = new double[targets()];
        for (int target = 0; target < targets(); target++) {
            int column = ones + target;
            double[] coefficients = x.column(target);
            RowTask<Twofold> task = RowTask.of(
                    () -> new Twofold(unknowns),
                    (block, sum) -> sum.addRows(
                            block.a(),
                            block.b().columnRange(0, ones),
                            block.b().columnRange(column, column + 1),
                            coefficients),
                    (other, sum) -> sum.add(other));
            Twofold sum = dataRows().sum(task, run);
            squares[target] = sum.squares();
            for (int j = 0; j < unknowns(); j++) {
                gradient.set(j, target, sum.product(j));
            }
        }
        return withRidge(x, gradient, squares);
    }

    /** C'(C V), in one pass. */
    public Matrix normalProduct(Matrix v) {
        Matrix product = sweep(v, false).gradient();
        Elementwise.scale(-1, product);
        return product;
    }

    /** The norm of each column of C V, in one pass. */
    public double[] productNorms(Matrix v) {
        return sweep(v, false).norms();
    }

    private Residual sweep(Matrix x, boolean withTargets) {
        Matrix sums = rows.sweep(x, withTargets);
        return withRidge(
                x,
                sums.rowRange(0, unknowns()),
                sums.rowRange(unknowns(), sums.rows()).toArray());
    }

    private Residual withRidge(Matrix x, Matrix gradient, double[] dataSquares) {
        Matrix ridgeResidual = Matrix.zeros(ridgeRoots.length, x.cols());
        subtractRidge(x, ridgeResidual, gradient);
        double[] total = Elementwise.columnSquares(ridgeResidual);
        Arrays.setAll(total, j -> Math.sqrt(total[j] + dataSquares[j]));
        Arrays.setAll(dataSquares, j -> Math.sqrt(dataSquares[j]));
        return new Residual(gradient, total, dataSquares);
    }

    /** The ridge rows' share of a residual product: r -= L x, and the gradient gains L r. */
    private void subtractRidge(Matrix x, Matrix r, Matrix gradient) {
        for (int i = 0; i < ridgeRoots.length; i++) {
            for (int j = 0; j < x.cols(); j++) {
                r.add(i, j, -ridgeRoots[i] * x.get(i, j));
                gradient.add(i, j, ridgeRoots[i] * r.get(i, j));
            }
        }
    }

    /**
     * C, for methods that keep vectors as long as d.
     *
     * @throws InputException if the rows are streamed
     */
    public Transposable operator() {
        int dataRows = rows.targets().rows();
        int height = Math.addExact(dataRows, ridgeRoots.length);
        return new Transposable() {
            @Override
            public int rows() {
                return height;
            }

            @Override
            public int cols() {
                return unknowns();
            }

            @Override
            public Matrix residualProduct(Matrix x, Matrix r) {
                Matrix gradient = rows.residualProduct(x, r.rowRange(0, dataRows));
                subtractRidge(x, r.rowRange(dataRows, height), gradient);
                return gradient;
            }

            // Reading A sets the time of a pass, so the fused product serves for each of its halves.
            @Override
            public void apply(Matrix x, Matrix y) {
                y.fill(0);
                residualProduct(x, y);
                Elementwise.scale(-1, y);
            }

            @Override
            public void applyTransposed(Matrix y, Matrix x) {
                residualProduct(Matrix.zeros(unknowns(), y.cols()), y).copyTo(x);
            }
        };
    }

    /**
     * A copy of d.
     *
     * @throws InputException if the rows are streamed
     */
    public Matrix rightHandSides() {
        Matrix b = rows.targets();
        Matrix d = Matrix.zeros(b.rows() + ridgeRoots.length, targets());
        b.columnRange(b.cols() - targets(), b.cols()).copyTo(d.rowRange(0, b.rows()));
        return d;
    }

    /**
     * Coefficients, or their standard errors, in the caller's units.
     *
     * @throws InputException if they are beyond the range of doubles
     */
    public Matrix toCallerUnits(Matrix x) {
        Matrix converted = Matrix.zeros(x.rows(), x.cols());
        for (int i = 0; i < x.rows(); i++) {
            for (int j = 0; j < x.cols(); j++) {
                int shift = exponents[i] - exponents[unknowns() + j];
                double value = Math.scalb(x.get(i, j), shift);
                double lost = Math.abs(Math.scalb(value, -shift) - x.get(i, j)) * norms[i];
                if (lost > 1e-14 * norms[unknowns() + j]) {
                    throw new InputException("coefficient " + (i + 1) + " is beyond the range of double precision,"
                            + " because b and that column of A are of such different sizes; rescale one of them");
                }
                converted.set(i, j, value);
            }
        }
        return converted;
    }

    /** Residual norms in the caller's units. */
    public List<Double> toCallerUnits(double[] residualNorms) {
        return IntStream.range(0, targets())
                .mapToObj(j -> Math.scalb(residualNorms[j], -exponents[unknowns() + j] - weightExponent))
                .toList();
    }
}
