package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Refinement;
import dev.residua.api.RowSource;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Kernels;
import dev.residua.kernels.Lapack;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.kernels.RowQr;
import dev.residua.kernels.SymmetricEigen;
import dev.residua.numerics.Leading;
import java.util.Arrays;
import java.util.Optional;

/**
 * A {@link ReducedRank} problem as methods see it during one solve. A method only chooses directions in the range of A.
 * This class makes the factors from them, and owns their true error and the lower bound.
 *
 * <p>With P the projector on the range of A and F a frame of it, so that P = F F', B splits into the explained part F'B
 * and the unexplained (I - P) B. Lengths are in working units, a power of two away from the caller's.
 */
public final class FitSpace {
    /** Errors below this share of the norm of B count as rounding. */
    private static final double ROUNDING = 1e-12;

    /** Cancellation within A X may raise that share by at most this factor. */
    private static final double MOST_CANCELLATION = 1e4;

    /** Operations below which a measurement is not worth making roughly. */
    private static final double CHEAP = 1e9;

    /** What all the products of a solve cost for each entry of B, in units of QR's m n^2. */
    private static final long USUAL_WORK = 1200;

    /** Within this many blocks, a singular value above the other bound would have grown past {@link #FAR_BELOW} of it. */
    private static final int ROUGH_STEPS = 5;

    private static final double FAR_BELOW = 0.5;

    private final ReducedRank problem;
    private final Projection projection;
    private final Run run;
    private final Watched b;
    private final Transposable targets;
    private final ColumnSpace range;
    private final double tolerance;
    private final double accuracy;
    private final double size;
    private double unexplained = Double.NaN;
    private double tail;
    private double tailTolerance = Double.POSITIVE_INFINITY;

    /**
     * A fit in working units.
     *
     * @param operatorError NaN in the Frobenius norm, where it is measured only for the answer
     * @param error what the tolerance bounds
     */
    public record Measured(Matrix left, Matrix right, double operatorError, double error)
            implements Refinement.Residual {}

    public FitSpace(ReducedRank given, Projection projection, Run run) {
        ReducedRank problem = projection.way() == Projection.Way.AUTO ? withFewRows(given, run) : given;
        boolean operator = problem.norm() == ReducedRank.Norm.OPERATOR;
        tolerance = run.tolerance().orElse(operator ? problem.epsilon() : Spectrum.DEFAULT_TOLERANCE);
        if (operator && tolerance < ReducedRank.LEAST_EPSILON) {
            throw new InputException("in the operator norm the tolerance is epsilon, which must be at least "
                    + ReducedRank.LEAST_EPSILON + ", not " + tolerance);
        }
        this.problem = problem;
        this.projection = projection;
        this.run = run;
        accuracy = Math.min(1e-3, (operator ? tolerance : problem.epsilon()) / 10);
        b = new Watched(withQuickTranspose(problem.b()), "B", run);
        // The first product sets the working unit, so it must be a random one; two more give the norm roughly.
        Matrix probe = b.times(RandomFills.gaussian(run.key().child("size"), b.cols(), 1));
        Matrix image = b.times(b.transposeTimes(probe));
        size = Elementwise.norm(probe) == 0 ? 0 : Math.sqrt(Elementwise.norm(image) / Elementwise.norm(probe));
        range = ColumnSpace.of(problem.a(), problem.ridge(), projection, run);
        run.detail("projection", range.solver());
        targets = problem.ridge() == 0 ? b : padded(b, range.matrix().rows());
    }

    /** A tall dense [A B] gives way to its triangular factor, which changes no norm and makes every later product small. */
    private static ReducedRank withFewRows(ReducedRank problem, Run run) {
        long cols = (long) problem.a().cols() + problem.b().cols();
        if (!(problem.a().entries().orElse(null) instanceof Matrix a)
                || !(problem.b().entries().orElse(null) instanceof Matrix b)
                || a.rows() < 4 * cols
                || cols * cols > USUAL_WORK * b.cols()) {
            return problem;
        }
        RowSource rows = RowSource.of(a, b);
        if (!Arrays.stream(ColumnScan.norms(rows, run)).allMatch(ColumnScan::inRange)) {
            return problem;
        }
        Matrix triangle = rows.sum(RowQr.task((int) cols, (int) cols), run);
        return new ReducedRank(
                Operators.of(triangle.columnRange(0, a.cols()).copy()),
                Operators.of(triangle.columnRange(a.cols(), (int) cols).copy()),
                problem.rank(),
                problem.norm(),
                problem.ridge(),
                problem.epsilon());
    }

    /** Gathering along the rows of a transposed copy is several times quicker than scattering. */
    private static Transposable withQuickTranspose(Transposable b) {
        if (!(b.entries().orElse(null) instanceof SparseMatrix sparse) || !Memory.fits(48.0 * sparse.storedEntries())) {
            return b;
        }
        Transposable transpose = Operators.of(sparse.transposed());
        return new Transposable() {
            @Override
            public int rows() {
                return b.rows();
            }

            @Override
            public int cols() {
                return b.cols();
            }

            @Override
            public void apply(Matrix x, Matrix y) {
                b.apply(x, y);
            }

            @Override
            public void applyTransposed(Matrix y, Matrix x) {
                transpose.apply(y, x);
            }

            @Override
            public Optional<StoredMatrix> entries() {
                return b.entries();
            }
        };
    }

    private static Transposable padded(Transposable b, int height) {
        return Operators.of(
                height,
                b.cols(),
                x -> {
                    Matrix y = Matrix.zeros(height, x.cols());
                    b.apply(x, y.rowRange(0, b.rows()));
                    return y;
                },
                y -> b.transposeTimes(y.rowRange(0, b.rows())));
    }

    /** What the result's error must not exceed: epsilon, in the operator norm. */
    public double tolerance() {
        return tolerance;
    }

    /** The norm of B, to within a small factor. */
    public double size() {
        return size;
    }

    /** The work of a product of B with one vector, in operations of the dense product. */
    public double cost() {
        return b.cost();
    }

    /** The block width that does the most for its cost in products with B. */
    public int economicalWidth() {
        return Math.max(Kernels.lanes(), b.economicalWidth());
    }

    /** F'B. Its leading left singular vectors are the directions of the Frobenius solution. */
    public Transposable explained() {
        return Operators.product(Operators.transpose(range.frame()), targets);
    }

    /** How many directions a fit takes. */
    public int directions() {
        return Math.min(problem.width(), range.frame().cols());
    }

    /** D X, where D = B'(I - P) B. Not for a problem with a ridge. */
    public Matrix unexplainedGram(Matrix x) {
        return b.transposeTimes(range.removeRange(b.times(x)));
    }

    /** The norm of (I - P) B, from below. */
    public double unexplainedNorm() {
        if (Double.isNaN(unexplained)) {
            ColumnSpace plain = problem.ridge() == 0 ? range : ColumnSpace.of(problem.a(), 0, projection, run);
            unexplained = Leading.norm(
                    b.cols(),
                    x -> b.transposeTimes(plain.removeRange(b.times(x))),
                    accuracy,
                    ROUNDING * size,
                    run.key().child("unexplained"));
        }
        return unexplained;
    }

    /**
     * The lower bound on the operator error, or the level of rounding if that is more.
     *
     * @param sharp whether to make sure of its digits, after a fit has failed to come near it
     */
    public double goal(boolean sharp) {
        return Math.max(ROUNDING * size, lowerBound(sharp));
    }

    private double lowerBound(boolean sharp) {
        int order = Math.min(b.rows(), b.cols());
        boolean cheap = 40 * (problem.rank() + 1.0) * b.cost() < CHEAP;
        double wanted = sharp || cheap ? 1e-3 * accuracy / Math.sqrt(order) : 3 * accuracy;
        if (problem.rank() < order && wanted < tailTolerance) {
            tailTolerance = wanted;
            // A value far below the other bound needs no digits, which in a flat spectrum are dear.
            if (!cheap && !sharp) {
                tail = Math.max(tail, nextValue(wanted, ROUGH_STEPS));
            }
            if (cheap || sharp || tail >= FAR_BELOW * unexplainedNorm()) {
                tail = Math.max(tail, nextValue(wanted, Leading.MOST_STEPS));
            }
        }
        return Math.max(tail, unexplainedNorm());
    }

    /** Singular value rank + 1 of B, from below. */
    private double nextValue(double wanted, int steps) {
        int count = problem.rank() + 1;
        Transposable tall = b.rows() < b.cols() ? Operators.transpose(b) : b;
        Matrix vectors = new Leading(tall.cols(), x -> tall.transposeTimes(tall.times(x)), economicalWidth())
                .vectors(count, wanted, unexplainedNorm(), steps, run.key().child("tail"));
        // Whatever the vectors are, the least singular value on their span is no more than the one wanted.
        return Lapack.svd(Orthonormal.make(tall.times(vectors), run.key()).weights())
                .values()
                .get(count - 1, 0);
    }

    /** No error is below the next singular value, so one that meets the other bound shows that value not to matter. */
    private double lowerBoundBeside(double error) {
        return error <= (1 + accuracy / 10) * unexplainedNorm() ? Math.max(tail, unexplained) : lowerBound(false);
    }

    /** The best fit within the span of F U, for orthonormal columns U, with its true error. */
    public Measured measure(Matrix u) {
        Matrix left = orthonormalFit(range.shortest(range.coefficients(u)));
        Matrix loadings = targets.transposeTimes(range.matrix().times(left));
        if (left.cols() > 0) {
            Matrix turn = Lapack.svd(
                            Orthonormal.make(loadings.copy(), run.key()).weights())
                    .vt()
                    .transposed();
            Elementwise.scaleColumns(Spectrum.signs(Products.times(loadings, turn)), turn);
            left = Products.times(left, turn);
            loadings = Products.times(loadings, turn);
        }
        Matrix right = loadings.transposed();
        if (problem.norm() == ReducedRank.Norm.FROBENIUS) {
            return new Measured(left, right, Double.NaN, tripletError(left, loadings));
        }
        double error = operatorError(left, right);
        return new Measured(left, right, error, ratio(error, left, right) - 1);
    }

    /** Recombines coefficients so that their fits are orthonormal, and drops directions that lie outside the range. */
    private Matrix orthonormalFit(Matrix coefficients) {
        if (coefficients.cols() == 0) {
            return coefficients;
        }
        Matrix fit = range.matrix().times(coefficients);
        SymmetricEigen gram = SymmetricEigen.of(Products.transposeTimes(fit, fit));
        double[] scales = Arrays.stream(gram.values())
                .filter(value -> value > 0.01)
                .map(value -> 1 / Math.sqrt(value))
                .toArray();
        Matrix kept = Products.times(coefficients, gram.vectors().columnRange(0, scales.length));
        Elementwise.scaleColumns(scales, kept);
        return kept;
    }

    /** The largest |P B v - value z| over the largest value. B'z = value v holds by construction. */
    private double tripletError(Matrix left, Matrix loadings) {
        if (left.cols() == 0) {
            return 0;
        }
        Matrix v = loadings.copy();
        Orthonormal.make(v, run.key());
        Matrix residuals = range.frame().times(explained().times(v));
        Products.add(-1, range.matrix().times(left), Products.transposeTimes(loadings, v), residuals);
        double largest = Arrays.stream(Elementwise.columnNorms(residuals)).max().orElseThrow();
        return largest <= ROUNDING * size ? 0 : largest / Elementwise.columnNorms(loadings)[0];
    }

    private Matrix fitted(Matrix left) {
        return range.matrix().times(left).rowRange(0, b.rows());
    }

    private double operatorError(Matrix left, Matrix right) {
        Transposable residual = new Misfit(b, fitted(left), right);
        Transposable tall = b.rows() < b.cols() ? Operators.transpose(residual) : residual;
        return Leading.norm(
                tall.cols(),
                x -> tall.transposeTimes(tall.times(x)),
                accuracy,
                ROUNDING * size,
                run.key().child("error").child(run.passes()));
    }

    private double ratio(double error, Matrix left, Matrix right) {
        double rounding = rounding(left, right);
        if (error <= rounding) {
            return 1;
        }
        double bound = lowerBoundBeside(error);
        return Math.max(1, (error - rounding) / Math.max(bound, rounding));
    }

    /** Random signs between A and X undo any cancellation, which shows how large the terms of A X are. */
    private double rounding(Matrix left, Matrix right) {
        Matrix column = Products.times(left, Matrix.ofColumn(Elementwise.columnNorms(right.transposed())));
        Matrix signs = Matrix.zeros(1, column.rows());
        RandomFills.signs(run.key().child("rounding"), 0, signs);
        Elementwise.scaleRows(signs.toArray(), column);
        double terms = Elementwise.norm(range.matrix().times(column));
        return ROUNDING * Math.max(size, Math.min(MOST_CANCELLATION * size, terms / 100));
    }

    /** A fit in the caller's units, with its errors in both norms. */
    public ReducedRank.Factors answer(Measured measured) {
        Matrix left = Matrix.zeros(problem.a().cols(), problem.width());
        Matrix right = Matrix.zeros(problem.width(), b.cols());
        measured.left().copyTo(left.columnRange(0, measured.left().cols()));
        measured.right().copyTo(right.rowRange(0, measured.right().rows()));
        double error = Double.isNaN(measured.operatorError()) ? operatorError(left, right) : measured.operatorError();
        double frobenius = new Misfit(b, fitted(left), right)
                .frobeniusNorm(problem.b().entries(), run.key().child("frobenius"));
        double ratio = ratio(error, left, right);
        double bound = lowerBoundBeside(error);
        Elementwise.scale(b.unit(), right);
        // Both are measured from below, and the error is at least the bound.
        return new ReducedRank.Factors(
                left, right, b.unit() * Math.max(error, bound), b.unit() * frobenius, b.unit() * bound, ratio);
    }
}
