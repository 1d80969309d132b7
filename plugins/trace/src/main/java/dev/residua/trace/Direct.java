package dev.residua.trace;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Parallel;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.Cholesky;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Products;
import dev.residua.kernels.RowQr;
import dev.residua.kernels.SymmetricEigen;
import dev.residua.kernels.Triangular;
import dev.residua.problems.MatrixFunction;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The trace or diagonal of f(A) without sampling: from the entries of A, or from a dense factorisation. */
final class Direct {
    private static final double EPSILON = Math.ulp(1.0);

    /** Work that takes a few hundredths of a second, and so counts as none. */
    private static final double NEGLIGIBLE = 2e9;

    /** Work that takes a minute or two. */
    private static final double TOO_MUCH = 1.5e13;

    /** An eigendecomposition takes 9 n^3 operations, at about an eighth of the rate of a product. */
    private static final double EIGEN_COST = 72;

    private final Metered a;
    private final MatrixFunction function;
    private final boolean sumOnly;

    /**
     * Numbers that add up to the trace; unless only the sum was wanted, they are the diagonal.
     *
     * @param error an estimate of the error of their sum, from rounding or quadrature
     */
    record Terms(double[] values, double error) {}

    Direct(Metered a, MatrixFunction function, boolean sumOnly) {
        this.a = a;
        this.function = function;
        this.sumOnly = sumOnly;
    }

    private boolean readsEntries() {
        return function.isPolynomial()
                && (function.exponent() == 0
                        || (function.exponent() <= 2 && a.entries().isPresent()));
    }

    private Optional<SparseMatrix> graph() {
        return a.entries()
                .filter(stored -> sumOnly && function.exponent() == 3 && stored instanceof SparseMatrix)
                .map(SparseMatrix.class::cast)
                .filter(sparse -> Triangles.cost(sparse) < denseCost() + NEGLIGIBLE && a.isSymmetric());
    }

    private double denseCost() {
        double n = a.order();
        double factor;
        if (function.isPolynomial()) {
            factor = 2 * Math.max(0, Math.ceil(function.exponent() / 2) - 1);
        } else if (function.equals(MatrixFunction.INVERSE)) {
            factor = 1;
        } else {
            factor = sumOnly && function.equals(MatrixFunction.LOG) ? 0.5 : EIGEN_COST;
        }
        return n * n * (factor * n + 100);
    }

    /** As how many products the exact answer counts; infinite if it is out of reach. */
    double products() {
        if (readsEntries()) {
            return 0;
        }
        Optional<Double> sparse = graph().map(Triangles::cost);
        double work = sparse.orElseGet(this::denseCost);
        double copies = sumOnly && function.equals(MatrixFunction.LOG) ? 1 : 5;
        if (sparse.isEmpty() && (work > TOO_MUCH || !Memory.fits(8 * copies * a.order() * a.order()))) {
            return Double.POSITIVE_INFINITY;
        }
        return (a.entries().isPresent() ? 0 : a.order()) + (work <= NEGLIGIBLE ? 0 : work / a.cost());
    }

    Terms compute(Run run) {
        if (readsEntries()) {
            run.detail("solver", "entries");
            run.countPass();
            a.entries().ifPresent(stored -> stored.requireFinite("A", 0));
            return new Terms(
                    function.exponent() == 0
                            ? DoubleStream.generate(() -> 1).limit(a.order()).toArray()
                            : fromEntries(a.entries().orElseThrow()),
                    0);
        }
        Optional<SparseMatrix> graph = graph();
        if (graph.isPresent()) {
            run.detail("solver", "triangles");
            return new Terms(new double[] {Triangles.traceOfCube(graph.get(), run)}, 0);
        }
        Matrix dense = a.toDense();
        if (function.isPolynomial()) {
            run.detail("solver", "dense products");
            return rounded(power(dense, run), 1);
        }
        boolean symmetric = new Metered(Operators.of(dense), run).isSymmetric()
                || (a.entries().isEmpty() && nearlySymmetric(dense));
        if (function.equals(MatrixFunction.INVERSE)) {
            return inverse(dense, symmetric, run);
        }
        if (!symmetric) {
            throw Eigenvalues.notSymmetric(function);
        }
        return sumOnly && function.equals(MatrixFunction.LOG) ? logDeterminant(dense, run) : spectral(dense, run);
    }

    private static boolean nearlySymmetric(Matrix dense) {
        return Elementwise.largestMagnitude(Elementwise.plus(dense, -1, dense.transposed()))
                <= Metered.INEXACT * Elementwise.largestMagnitude(dense);
    }

    private double[] fromEntries(StoredMatrix stored) {
        return function.exponent() == 1 ? diagonal(stored) : productDiagonal(stored, stored);
    }

    static double[] diagonal(StoredMatrix square) {
        return IntStream.range(0, square.rows())
                .mapToDouble(i -> square.get(i, i))
                .toArray();
    }

    /** The diagonal of L R. Dense factors are read in tiles, so that the columns of R stay in cache. */
    private static double[] productDiagonal(StoredMatrix left, StoredMatrix right) {
        int n = left.rows();
        double[] diagonal = new double[n];
        Parallel.forRanges(n, 8 * (1 + left.storedEntries() / n), (from, to) -> {
            if (left instanceof SparseMatrix sparse) {
                for (int i = from; i < to; i++) {
                    for (int k = sparse.start(i); k < sparse.start(i + 1); k++) {
                        diagonal[i] += sparse.values()[k] * right.get(sparse.columns()[k], i);
                    }
                }
                return;
            }
            Applied.inBlocks(n, 64, (first, end) -> {
                for (int i = from; i < to; i++) {
                    for (int j = first; j < end; j++) {
                        diagonal[i] += left.get(i, j) * right.get(j, i);
                    }
                }
            });
        });
        return diagonal;
    }

    private double[] power(Matrix dense, Run run) {
        int exponent = (int) function.exponent();
        if (exponent == 1) {
            return diagonal(dense);
        }
        Matrix half = dense;
        for (int reached = 1; reached < exponent / 2; reached++) {
            run.countPass();
            half = Products.times(half, dense);
        }
        return productDiagonal(half, exponent % 2 == 0 ? half : Products.times(half, dense));
    }

    private Terms logDeterminant(Matrix dense, Run run) {
        run.detail("solver", "cholesky");
        double[] entries = diagonal(dense);
        double[] pivots = diagonal(Cholesky.factorInPlace(dense).orElseThrow(() -> Eigenvalues.notDefinite(function)));
        // A pivot is what cancellation leaves of its diagonal entry, so it carries that entry's rounding.
        double cancellation = IntStream.range(0, pivots.length)
                .mapToDouble(i -> entries[i] / pivots[i] / pivots[i])
                .sum();
        if (!(cancellation * EPSILON * pivots.length < 0.1)) {
            throw Eigenvalues.notDefinite(function);
        }
        Terms terms = rounded(
                Arrays.stream(pivots).map(pivot -> 2 * function.at(pivot)).toArray(), 1);
        return new Terms(terms.values(), terms.error() + EPSILON * pivots.length * cancellation);
    }

    /** By Cholesky where that works, and otherwise by QR, which takes any nonsingular matrix. */
    private Terms inverse(Matrix dense, boolean symmetric, Run run) {
        int n = dense.rows();
        Optional<Matrix> factor = symmetric ? Cholesky.factorInPlace(dense.copy()) : Optional.empty();
        run.detail("solver", factor.isPresent() ? "cholesky" : "qr");
        double[] diagonal;
        double condition = 0;
        if (factor.isPresent()) {
            diagonal = Triangular.inverseDiagonal(factor.get());
            for (int i = 0; i < n; i++) {
                condition += dense.get(i, i) * diagonal[i];
            }
        } else {
            Matrix both = Matrix.zeros(n, 2 * n);
            dense.copyTo(both.columnRange(0, n));
            Matrix.identity(n).copyTo(both.columnRange(n, 2 * n));
            both = RowQr.of(both, n);
            Matrix inverse = both.columnRange(n, 2 * n);
            Triangular.solve(both.columnRange(0, n), inverse);
            diagonal = diagonal(inverse);
            double[] columns = Elementwise.columnNorms(dense);
            double[] rows = Applied.rowSquares(inverse);
            for (int i = 0; i < n; i++) {
                condition += columns[i] * Math.sqrt(rows[i]);
            }
        }
        if (!(condition * EPSILON < 0.1)) {
            throw new InputException("inverse needs a nonsingular matrix, but A is singular to rounding");
        }
        return rounded(diagonal, condition);
    }

    private Terms spectral(Matrix dense, Run run) {
        run.detail("solver", "eigendecomposition");
        SymmetricEigen eigen = SymmetricEigen.of(dense);
        double[] values = Eigenvalues.map(function, eigen.values());
        double blur = 4
                * Math.sqrt(values.length)
                * EPSILON
                * Arrays.stream(eigen.values()).map(Math::abs).max().orElse(0);
        double[] moved = Eigenvalues.map(
                function,
                Arrays.stream(eigen.values()).map(value -> value + blur).toArray());
        double error = IntStream.range(0, values.length)
                .mapToDouble(i -> Math.abs(moved[i] - values[i]))
                .sum();
        Matrix rows = eigen.vectors().transposed();
        Matrix weighted = rows.copy();
        Elementwise.scaleRows(values, weighted);
        Terms terms = rounded(sumOnly ? values : Elementwise.columnDots(rows, weighted), 1);
        return new Terms(terms.values(), terms.error() + error);
    }

    static Terms rounded(double[] values, double condition) {
        return new Terms(
                values,
                EPSILON
                        * (values.length + condition)
                        * Arrays.stream(values).map(Math::abs).sum());
    }
}
