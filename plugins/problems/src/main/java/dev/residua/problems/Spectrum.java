package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Refinement;
import dev.residua.api.Run;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.kernels.SymmetricEigen;
import dev.residua.numerics.SymmetricTarget;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A symmetric operator whose algebraically largest eigenpairs are wanted, as solvers see it during one solve. It owns
 * the true residual and the meaning of the error, so that no method grades itself.
 */
public final class Spectrum implements SymmetricTarget {
    /** The default tolerance of {@code eig} and {@code svd}. */
    public static final double DEFAULT_TOLERANCE = 1e-8;

    /** Ten times the 1e-12 that counts as rounding, because asymmetry and negativity are seen through random vectors. */
    public static final double ROUNDING = 1e-11;

    /** A matrix-free operator's products may be inexact, so only a plain asymmetry is refused; the residuals show any less. */
    private static final double PLAIN_ASYMMETRY = 1e-3;

    private static final int SYMMETRY_PROBES = 3;

    private final int order;
    private final BiConsumer<Matrix, Matrix> product;
    private final DoubleBinaryOperator residualScale;
    private final double cost;
    private final int economicalWidth;
    private final double tolerance;

    /** Draws the probes of the symmetry test, until that has been made or where none is needed. */
    private @Nullable Key symmetryKey;

    private double asymmetryAllowed;

    private double norm;
    private double lowest;
    private @Nullable Ritz last;

    /**
     * The best pairs in a subspace, by Rayleigh and Ritz, with their true residuals.
     *
     * @param values descending
     * @param error the largest among the wanted pairs
     */
    public record Ritz(double[] values, Matrix vectors, Matrix residuals, double[] residualNorms, double error)
            implements Refinement.Residual {}

    /** A spectrum with the way back to the caller's terms. */
    public record View(Spectrum spectrum, Function<Ritz, Eigenproblem.Pairs> answer) {}

    /**
     * Describes an operator.
     *
     * @param product overwrites its second argument with the product of its first
     * @param residualScale from a value and the norm so far, what that pair's residual is measured against
     */
    Spectrum(
            int order,
            BiConsumer<Matrix, Matrix> product,
            DoubleBinaryOperator residualScale,
            double cost,
            int economicalWidth,
            Run run) {
        this.economicalWidth = economicalWidth;
        this.order = order;
        this.product = product;
        this.residualScale = residualScale;
        this.cost = cost;
        tolerance = run.tolerance().orElse(DEFAULT_TOLERANCE);
    }

    /** The operator of a problem, negated if the smallest pairs are wanted. */
    public static View of(Eigenproblem problem, Run run) {
        Watched a = new Watched(problem.a(), run);
        double sign = problem.which() == Eigenproblem.Which.SMALLEST ? -1 : 1;
        BiConsumer<Matrix, Matrix> product = (x, y) -> {
            a.apply(x, y);
            if (sign < 0) {
                Elementwise.scale(-1, y);
            }
        };
        int rank = problem.rank();
        Spectrum spectrum = new Spectrum(a.rows(), product, (value, norm) -> norm, a.cost(), a.economicalWidth(), run);
        spectrum.symmetryKey = run.key().child("symmetry");
        spectrum.asymmetryAllowed = problem.a().entries().isPresent() ? ROUNDING : PLAIN_ASYMMETRY;
        return new View(spectrum, ritz -> {
            Matrix vectors = ritz.vectors().columnRange(0, rank).copy();
            Elementwise.scaleColumns(signs(vectors), vectors);
            return new Eigenproblem.Pairs(
                    Arrays.stream(ritz.values(), 0, rank)
                            .map(value -> sign * a.unit() * value + 0.0)
                            .toArray(),
                    vectors,
                    Arrays.stream(ritz.residualNorms(), 0, rank)
                            .map(length -> a.unit() * length)
                            .toArray());
        });
    }

    /** The probes of the symmetry test share the first pass. */
    private void applyWithProbes(Matrix x, Matrix y, Key key) {
        int n = x.rows();
        Matrix wider = Matrix.zeros(n, x.cols() + SYMMETRY_PROBES);
        Matrix probes = wider.columnRange(x.cols(), wider.cols());
        Matrix drawn = RandomFills.gaussian(key, SYMMETRY_PROBES, n);
        Elementwise.scale(1 / Math.sqrt(n), drawn);
        drawn.transposeTo(probes);
        x.copyTo(wider.columnRange(0, x.cols()));
        Matrix all = times(wider);
        all.columnRange(0, x.cols()).copyTo(y);
        requireSymmetry(probes, all.columnRange(x.cols(), wider.cols()));
    }

    private void requireSymmetry(Matrix probes, Matrix images) {
        double asymmetry = Symmetry.defect(probes, images);
        if (asymmetry > asymmetryAllowed) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "A is not symmetric: A - A' is about %.1g times its size; use svd for its singular values, or give eig"
                            + " (A + A') / 2 if the difference is noise",
                    asymmetry));
        }
    }

    /** For each column, the sign that makes its largest entry positive. Of nearly equal entries the first decides. */
    static double[] signs(Matrix vectors) {
        double[] leading = new double[vectors.cols()];
        for (int i = 0; i < vectors.rows(); i++) {
            double[] row = vectors.array(i);
            int at = vectors.offset(i);
            for (int j = 0; j < leading.length; j++) {
                if (Math.abs(row[at + j]) > (1 + 1e-4) * Math.abs(leading[j])) {
                    leading[j] = row[at + j];
                }
            }
        }
        return Arrays.stream(leading).map(entry -> entry < 0 ? -1 : 1).toArray();
    }

    @Override
    public int order() {
        return order;
    }

    /** The work of a product with one vector, in operations of the dense product. */
    public double cost() {
        return cost;
    }

    @Override
    public int economicalWidth() {
        return economicalWidth;
    }

    @Override
    public double tolerance() {
        return tolerance;
    }

    /** The least Ritz value met so far, or 0 if that is less. */
    public double lowest() {
        return lowest;
    }

    /** The largest magnitude of a Ritz value met so far: an estimate from below of the 2-norm. */
    @Override
    public double norm() {
        return norm;
    }

    @Override
    public void apply(Matrix x, Matrix y) {
        Key key = symmetryKey;
        symmetryKey = null;
        if (key == null) {
            product.accept(x, y);
        } else {
            applyWithProbes(x, y, key);
        }
    }

    /** The same for uniformly random orthonormal columns, which can serve as the probes of the symmetry test. */
    @Override
    public void applyToRandom(Matrix x, Matrix y) {
        if (symmetryKey == null || x.cols() < 2) {
            apply(x, y);
            return;
        }
        symmetryKey = null;
        product.accept(x, y);
        requireSymmetry(x, y);
    }

    @Override
    public void observe(double[] values) {
        lowest = Math.min(lowest, values[values.length - 1]);
        norm = Math.max(norm, Math.max(values[0], -lowest));
    }

    @Override
    public double error(double value, double residualNorm) {
        return residualNorm == 0 ? 0 : residualNorm / residualScale.applyAsDouble(value, norm);
    }

    /** The pairs in the span of orthonormal columns, in one pass, or none if they are the vectors last measured. */
    @SuppressWarnings("ReferenceEquality")
    public Ritz measure(Matrix basis, int wanted) {
        if (last == null || last.vectors() != basis) {
            Matrix images = times(basis);
            SymmetricEigen small = SymmetricEigen.of(Products.transposeTimes(basis, images));
            last = ritz(basis, images, small, basis.cols(), wanted);
        }
        return last;
    }

    /** The leading {@code count} pairs from a basis, its images and the eigenpairs of their product. */
    public Ritz ritz(Matrix basis, Matrix images, SymmetricEigen small, int count, int wanted) {
        observe(small.values());
        double[] values = Arrays.copyOf(small.values(), count);
        Matrix vectors = Products.times(basis, small.vectors().columnRange(0, count));
        Matrix residuals = Products.times(images, small.vectors().columnRange(0, count));
        double[] ones = DoubleStream.generate(() -> 1).limit(count).toArray();
        Elementwise.combineColumns(Arrays.stream(values).map(value -> -value).toArray(), vectors, ones, residuals);
        double[] lengths = Elementwise.columnNorms(residuals);
        double error = IntStream.range(0, wanted)
                .mapToDouble(i -> error(values[i], lengths[i]))
                .max()
                .orElseThrow();
        return new Ritz(values, vectors, residuals, lengths, error);
    }
}
