package dev.residua.leastsquares;

import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Refinement;
import dev.residua.api.RowBlock;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Products;
import dev.residua.numerics.GolubKahan;
import dev.residua.problems.Design;
import dev.residua.problems.LeastSquares;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.DoubleSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Solves a design with fewer rows than columns through a factor of its transpose, which is tall.
 *
 * <p>The factor's P makes the rows of P'A nearly orthonormal, so LSQR on P'A x = P'r converges at once and, starting
 * from zero, gives the step of least norm. A ridge penalty becomes the least-norm problem [A L] (x, s) = b. An
 * unpenalised intercept is then the mean of the residual, and its column is projected out of P'. It keeps a transposed copy of a
 * stored A, and gives up on columns so unequal that a factor of the rows cannot see the small ones.
 */
final class WideSolver {
    /** Beyond this ratio of column norms, rows that look dependent may differ in the small columns. */
    private static final double TRUSTED_SPREAD = 1e3;

    private static final int MOST_STEPS = 200;

    private final Design design;
    private final Run run;
    private final int rows;
    private final boolean ridge;
    private final Design transpose;

    private record Measured(Matrix vectors, Matrix means, double error) implements Refinement.Residual {}

    private WideSolver(Design design, Run run) {
        this.design = design;
        this.run = run;
        LeastSquares problem = design.problem();
        rows = (int) problem.rows();
        ridge = problem.ridge() > 0;
        int cols = ridge ? problem.cols() : design.unknowns();
        Transposable flipped = design.storage() == Design.Storage.MATRIX_FREE
                ? Operators.transpose(corner(design.operator(), rows, cols))
                : Operators.of(transposedRows(cols));
        double penalty = ridge ? Math.pow(design.ridgeRoots()[0], 2) : 0;
        transpose = Design.of(LeastSquares.of(flipped, Matrix.zeros(cols, 1)).withRidge(penalty), run);
    }

    /** Empty for a design that is not wide, is streamed, has extreme entries or is too large to copy. */
    static Optional<WideSolver> of(Design design, Run run) {
        boolean stored = design.storage() == Design.Storage.DENSE || design.storage() == Design.Storage.SPARSE;
        boolean suitable = design.isWide()
                && !design.isRescaled()
                && design.storage() != Design.Storage.STREAMED
                && (!stored
                        || Memory.fits(
                                (design.storage() == Design.Storage.DENSE ? 8.0 : 40.0) * design.storedEntries()));
        return suitable
                ? Optional.of(new WideSolver(design, run)).filter(solver -> !solver.transpose.isRescaled())
                : Optional.empty();
    }

    /** The tall design to make a model of. */
    Design transpose() {
        return transpose;
    }

    private static Transposable corner(Transposable a, int rows, int cols) {
        return Operators.of(
                rows,
                cols,
                x -> a.times(padded(x, a.cols())).rowRange(0, rows),
                y -> a.transposeTimes(padded(y, a.rows())).rowRange(0, cols));
    }

    private static Matrix padded(Matrix x, int rows) {
        Matrix longer = Matrix.zeros(rows, x.cols());
        x.copyTo(longer.rowRange(0, x.rows()));
        return longer;
    }

    private StoredMatrix transposedRows(int cols) {
        int stored = design.problem().cols();
        if (design.storage() == Design.Storage.SPARSE) {
            List<RowBlock> blocks = design.dataRows()
                    .sum(
                            RowTask.of(ArrayList::new, (block, all) -> all.add(block), (some, all) -> all.addAll(some)),
                            run);
            // Sparse rows in memory come as one block that is not reused.
            SparseMatrix flipped = ((SparseMatrix) blocks.get(0).a()).transposed();
            return cols == stored ? flipped : withRow(flipped, blocks.get(0).b().column(0));
        }
        RowTask<Matrix> task = RowTask.summing(cols, rows, (block, flipped) -> {
            Matrix part = flipped.columnRange((int) block.firstRow(), (int) block.firstRow() + block.rows());
            block.a().toDense().transposeTo(part.rowRange(0, stored));
            block.b().columnRange(0, cols - stored).transposeTo(part.rowRange(stored, cols));
        });
        return design.dataRows().sum(task, run);
    }

    private static SparseMatrix withRow(SparseMatrix a, double[] row) {
        int count = a.start(a.rows());
        int[] starts = IntStream.rangeClosed(0, a.rows() + 1)
                .map(i -> i <= a.rows() ? a.start(i) : count + row.length)
                .toArray();
        int[] columns = Arrays.copyOf(a.columns(), count + row.length);
        double[] values = Arrays.copyOf(a.values(), count + row.length);
        for (int j = 0; j < row.length; j++) {
            columns[count + j] = j;
            values[count + j] = row[j];
        }
        return SparseMatrix.wrap(a.rows() + 1, a.cols(), starts, columns, values);
    }

    /** Corrects to the tolerance with a model of the {@link #transpose()}; empty if that model's rank is not to be trusted. */
    Optional<Attempt> solve(Model model) {
        Factor factor = model.factor();
        var lengths =
                Arrays.stream(design.columnNorms()).filter(norm -> norm > 0).summaryStatistics();
        boolean free = ridge && design.problem().hasIntercept();
        if (factor.isDeficient() && (free || lengths.getMax() > TRUSTED_SPREAD * lengths.getMin())) {
            return Optional.empty();
        }
        Matrix b = design.rightHandSides().rowRange(0, rows);
        int cols = design.unknowns() - (free ? 1 : 0);
        Matrix ones = free ? interceptColumn() : Matrix.zeros(rows, 0);
        Refinement.Outcome<Matrix, Measured> outcome = refine(factor, b, ones);
        Matrix x = padded(outcome.answer().rowRange(0, cols), design.unknowns());
        outcome.residual().means().copyTo(x.rowRange(cols, design.unknowns()));
        return Optional.of(attempt(factor, outcome, x));
    }

    private Matrix interceptColumn() {
        Matrix unit = Matrix.zeros(design.unknowns(), 1);
        unit.set(unit.rows() - 1, 0, 1);
        return design.operator().times(unit).rowRange(0, rows);
    }

    /** Takes off the multiples of a column, if there is one, and returns them. Twice, in case they are nearly all. */
    private static Matrix removeAlong(Matrix column, Matrix r) {
        Matrix multiples = Matrix.zeros(column.cols(), r.cols());
        for (int round = 0; round < 2 * column.cols(); round++) {
            Matrix along = Products.transposeTimes(column, r);
            Elementwise.scale(1 / Elementwise.columnSquares(column)[0], along);
            Products.add(-1, column, along, r);
            Elementwise.add(1, along, multiples);
        }
        return multiples;
    }

    /** {@code ones} is the intercept's column if that is free of the penalty, and otherwise has no columns. */
    private Refinement.Outcome<Matrix, Measured> refine(Factor factor, Matrix b, Matrix ones) {
        Transposable a = Operators.transpose(transpose.operator());
        Transposable p = factor.preconditioner();
        Matrix whitenedOnes = ones.cols() == 0 ? Matrix.zeros(p.cols(), 0) : p.transposeTimes(ones);
        UnaryOperator<Matrix> withoutOnes = y -> {
            Matrix rest = y.copy();
            removeAlong(whitenedOnes, rest);
            return rest;
        };
        Transposable left =
                Operators.product(Operators.of(p.cols(), p.cols(), withoutOnes, withoutOnes), Operators.transpose(p));
        double[] norms = Arrays.copyOf(design.columnNorms(), a.cols());
        Arrays.fill(norms, a.cols() - (ridge ? rows : 0), a.cols(), ridge ? design.ridgeRoots()[0] : 0);
        ErrorScale scale = new ErrorScale(norms, norms, Elementwise.columnNorms(b), run);
        double norm = Math.sqrt((double) a.cols() / rows);
        double dropped = factor.dropped() * factor.largest();
        Refinement refinement = scale.refinement(norm, dropped, Correction.USUAL_ROUNDS);
        BiFunction<Matrix, Matrix, Matrix> correct = (x, r) -> {
            Matrix sides = left.times(r);
            double[] first = Elementwise.columnNorms(sides);
            double[] lengths = Elementwise.columnNorms(x);
            GolubKahan iteration = new GolubKahan(Operators.product(left, a), sides, GolubKahan.Variant.LSQR);
            iteration.run(
                    MOST_STEPS,
                    (j, column) -> column.residualNorm()
                            <= Math.max(
                                    Factor.EPSILON * first[j],
                                    Math.min(0.01 * first[j], refinement.goal() * lengths[j])));
            return Elementwise.plus(x, 1, iteration.solution());
        };
        Matrix centred = b.copy();
        removeAlong(ones, centred);
        return refinement.run(
                correct.apply(Matrix.zeros(a.cols(), b.cols()), centred),
                x -> measure(a, factor, x, b, ones, scale, norms),
                (x, measured) -> correct.apply(x, measured.vectors()),
                run);
    }

    /** One change to A explains the part of r in its range; another makes the rest, z, exactly orthogonal to it. */
    private Measured measure(
            Transposable a, Factor factor, Matrix x, Matrix b, Matrix ones, ErrorScale scale, double[] norms) {
        Matrix r = Elementwise.plus(b, -1, a.times(x));
        Matrix means = removeAlong(ones, r);
        Matrix inRange = factor.project(r);
        double[] sizes = scale.sizes(x);
        double[] residuals = Elementwise.columnNorms(r);
        double[] unexplained = Elementwise.columnNorms(inRange);
        if (factor.isDeficient()) {
            Matrix z = Elementwise.plus(r, -1, inRange);
            Elementwise.add(-1, factor.project(z), z);
            Matrix products = a.transposeTimes(z);
            Elementwise.scaleRows(
                    Arrays.stream(norms).map(norm -> norm == 0 ? 0 : 1 / norm).toArray(), products);
            double[] leaks = Elementwise.columnNorms(products);
            double[] lengths = Elementwise.columnNorms(z);
            Arrays.setAll(unexplained, j -> unexplained[j] + (leaks[j] == 0 ? 0 : sizes[j] * leaks[j] / lengths[j]));
        }
        if (ridge && !factor.isDeficient()) {
            double[] strays = strayFromRowSpace(a, x, ones, norms);
            Arrays.setAll(unexplained, j -> Math.hypot(unexplained[j], sizes[j] * strays[j]));
            Arrays.fill(residuals, Double.POSITIVE_INFINITY);
        }
        double error = IntStream.range(0, x.cols())
                .mapToDouble(j -> scale.error(Math.min(residuals[j], unexplained[j]), sizes[j]))
                .max()
                .orElseThrow();
        return new Measured(inRange, means, error);
    }

    /**
     * The least-norm answer is (x, s) = [A L]'y with y = s / L, which is orthogonal to a free intercept's column. This is how
     * far the unit columns must move for that to hold.
     */
    private double[] strayFromRowSpace(Transposable a, Matrix z, Matrix ones, double[] norms) {
        int cols = a.cols() - rows;
        double root = design.ridgeRoots()[0];
        Matrix y = z.rowRange(cols, a.cols()).copy();
        Elementwise.scale(1 / root, y);
        Matrix stray = Elementwise.plus(a.transposeTimes(y), -1, z).rowRange(0, cols);
        Elementwise.scaleRows(
                Arrays.stream(norms, 0, cols).map(norm -> 1 / norm).toArray(), stray);
        double[] strays = Elementwise.columnNorms(stray);
        double[] tilts = Elementwise.columnNorms(Products.transposeTimes(ones, y));
        Arrays.setAll(
                strays, j -> tilts[j] == 0 ? strays[j] : Math.hypot(strays[j], tilts[j] / Elementwise.norm(ones)));
        double[] lengths = Elementwise.columnNorms(y);
        double[] coefficients = Elementwise.columnNorms(z.rowRange(0, cols));
        Arrays.setAll(strays, j -> strays[j] == 0 ? 0 : strays[j] / Math.hypot(lengths[j], coefficients[j] / root));
        return strays;
    }

    private Attempt attempt(Factor factor, Refinement.Outcome<Matrix, Measured> outcome, Matrix x) {
        // With a penalty, the directions that A does not reach have the root of the penalty as their singular value.
        DoubleSupplier condition =
                ridge ? () -> Factor.norm(design.operator()) / design.ridgeRoots()[0] : factor::condition;
        return new Attempt(
                x,
                outcome.stop(),
                outcome.initialError(),
                outcome.error(),
                design.residual(x).dataNorms(),
                OptionalInt.of(ridge && !factor.isDeficient() ? design.unknowns() : factor.rank()),
                condition,
                Optional.empty());
    }
}
