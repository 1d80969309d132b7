package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.PagedMatrix;
import dev.residua.api.RowSource;
import dev.residua.api.Slot;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Operators;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The problem of minimising sum_i w_i (a_i x + c - b_i)^2 + ridge |x|^2, for each column of b.
 *
 * <p>The intercept c is optional, never penalised, and the last coefficient of the answer. Where several answers fit
 * equally well, the one whose coefficients (intercept included) have the least norm in the caller's units is meant.
 * A problem is immutable and holds its matrices without copying them. Shapes are checked here, entries by the solve's
 * first pass.
 */
public final class LeastSquares {
    /** The methods of {@code lstsq}. */
    public static final Slot<Method<LeastSquares, Fit>> METHODS = new Slot<>("lstsq");

    private final Data data;
    private final double @Nullable [] weights;
    private final double ridge;
    private final boolean intercept;
    private final boolean standardErrors;

    /** Where A and b are. */
    public sealed interface Data {}

    /** A stored or matrix-free A, and b in memory. */
    public record Local(Transposable a, Matrix b) implements Data {}

    /**
     * Rows of [A b] that are reached only by passes.
     *
     * @param weighted whether the source's last column is not part of b but holds the weights
     */
    public record Streamed(RowSource rows, boolean weighted) implements Data {}

    private LeastSquares(
            Data data, double @Nullable [] weights, double ridge, boolean intercept, boolean standardErrors) {
        this.data = data;
        this.weights = weights;
        this.ridge = ridge;
        this.intercept = intercept;
        this.standardErrors = standardErrors;
    }

    public static LeastSquares of(StoredMatrix a, double[] b) {
        return of(a, Matrix.ofColumn(b));
    }

    /** A dense, sparse or paged A, with one right-hand side in each column of b. */
    public static LeastSquares of(StoredMatrix a, Matrix b) {
        return a instanceof PagedMatrix ? of(RowSource.of(a, b)) : of(Operators.of(a), b);
    }

    /** An A that may be known only by its products. */
    public static LeastSquares of(Transposable a, Matrix b) {
        if (a.rows() != b.rows()) {
            throw new InputException("A is " + a.rows() + " x " + a.cols() + " but b is " + b.shape()
                    + "; they need the same number of rows");
        }
        return checked(new Local(a, b));
    }

    /** Rows that need not fit in memory. Methods that keep a vector as long as b refuse such a problem. */
    public static LeastSquares of(RowSource rows) {
        return checked(new Streamed(rows, false));
    }

    /** The same for rows whose last column holds their {@linkplain #withWeights weights}, which a pass checks. */
    public static LeastSquares ofWeighted(RowSource rows) {
        return checked(new Streamed(rows, true));
    }

    private static LeastSquares checked(Data data) {
        LeastSquares problem = new LeastSquares(data, null, 0, false, false);
        if (problem.rows() == 0 || problem.cols() == 0 || problem.targets() <= 0) {
            throw new InputException("there is nothing to fit: A is " + problem.rows() + " x " + problem.cols()
                    + " and b has " + problem.targets() + " columns");
        }
        return problem;
    }

    /** Multiplies each row's squared residual by a weight. Weights are finite, not negative and not all zero. */
    public LeastSquares withWeights(double... values) {
        if (data instanceof Streamed streamed && streamed.weighted()) {
            throw new InputException("the rows have weights already");
        }
        if (values.length != rows()) {
            throw new InputException("there are " + values.length + " weights for " + rows() + " rows");
        }
        boolean anyPositive = false;
        for (int i = 0; i < values.length; i++) {
            requireWeight(values[i], i);
            anyPositive |= values[i] > 0;
        }
        requireSomeWeight(anyPositive);
        return new LeastSquares(data, values.clone(), ridge, intercept, standardErrors);
    }

    static void requireWeight(double weight, long row) {
        if (!(weight >= 0 && Double.isFinite(weight))) {
            throw new InputException("weight " + (row + 1) + " (counting from 1) is " + weight
                    + "; weights must be finite and not negative");
        }
    }

    static void requireSomeWeight(boolean anyPositive) {
        if (!anyPositive) {
            throw new InputException("every weight is 0, so there is nothing to fit");
        }
    }

    /** Adds {@code penalty |x|^2}. */
    public LeastSquares withRidge(double penalty) {
        if (!(penalty >= 0 && Double.isFinite(penalty))) {
            throw new InputException("the ridge penalty must be finite and not negative, not " + penalty);
        }
        return new LeastSquares(data, weights, penalty, intercept, standardErrors);
    }

    /** Also fits a constant, without storing a wider A. */
    public LeastSquares withIntercept() {
        return new LeastSquares(data, weights, ridge, true, standardErrors);
    }

    /** Asks for {@link Fit#standardErrors()}, which may cost a QR factorisation of A. */
    public LeastSquares withStandardErrors() {
        return new LeastSquares(data, weights, ridge, intercept, true);
    }

    /** The unpenalised problem of the first rows alone; empty unless A is stored and some of them have weight. */
    public Optional<LeastSquares> leadingRows(int count) {
        double[] kept = weights == null ? null : Arrays.copyOf(weights, count);
        if (!(data instanceof Local local)
                || (kept != null && Arrays.stream(kept).allMatch(weight -> weight == 0))) {
            return Optional.empty();
        }
        return local.a()
                .entries()
                .map(a ->
                        new Local(Operators.of(a.rowRange(0, count)), local.b().rowRange(0, count)))
                .map(rows -> new LeastSquares(rows, kept, 0, intercept, false));
    }

    public Data data() {
        return data;
    }

    public long rows() {
        return data instanceof Local local
                ? local.a().rows()
                : ((Streamed) data).rows().rows();
    }

    /** The columns of A, without the intercept. */
    public int cols() {
        return data instanceof Local local
                ? local.a().cols()
                : ((Streamed) data).rows().cols();
    }

    /** The columns of b. */
    public int targets() {
        return data instanceof Local local
                ? local.b().cols()
                : ((Streamed) data).rows().targets() - (((Streamed) data).weighted() ? 1 : 0);
    }

    /** The coefficients for each target, with the intercept. */
    public int unknowns() {
        return cols() + (intercept ? 1 : 0);
    }

    /** A copy of the weights, if there are any and they are not part of the rows. */
    public Optional<double[]> weights() {
        return Optional.ofNullable(weights).map(double[]::clone);
    }

    public double ridge() {
        return ridge;
    }

    public boolean hasIntercept() {
        return intercept;
    }

    public boolean wantsStandardErrors() {
        return standardErrors;
    }
}
