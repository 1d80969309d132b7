package dev.residua.trace;

import dev.residua.api.Estimate;
import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Run;
import dev.residua.api.Sampling;
import dev.residua.kernels.Cholesky;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Lapack;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.kernels.Triangular;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * XTrace and XNysTrace (Epperly, Tropp and Webber, 2024), with normalised Gaussian probes. Each probe in turn measures
 * what the model of all the others leaves over, so every product serves both purposes.
 *
 * <p>The k estimates are dependent and do not fit {@link Sampling}. Every pair of probes enters two of them, which can
 * double the variance of their mean. XNysTrace's also move together as far as the directions that they leave out
 * coincide, which on a steep spectrum is nearly all the way. The interval allows for both; its coverage is measured
 * and not proved.
 */
final class LeaveOneOut {
    private static final double EPSILON = Math.ulp(1.0);

    /** XNysTrace's shift may grow to this share of the trace before the matrix is called indefinite. */
    private static final double LARGEST_SHIFT = 1e-9;

    private LeaveOneOut() {}

    static Scheme<Estimate> xtrace() {
        return Scheme.withModel(
                24, b -> (products, run) -> xtrace(b, probes(b, products, 2 * b.imageCost(), run), run.key()));
    }

    static Scheme<Estimate> xnystrace() {
        return Scheme.withModel(12, b -> (products, run) -> {
            long before = b.a.products();
            if (!b.a.isSymmetric()) {
                throw notSemidefinite();
            }
            return xnystrace(b, probes(b, products - (b.a.products() - before), b.imageCost(), run));
        });
    }

    private static Matrix probes(Applied b, long products, int cost, Run run) {
        long count = Scheme.samples(products, cost);
        if (count > b.mostRank()) {
            run.warn(
                    "this method holds at most " + b.mostRank() + " probes of this length; auto can use more products");
        }
        run.detail("rank", Math.min(count, b.mostRank()));
        return RandomFills.gaussian(run.key().child("probes"), (int) Math.min(count, b.mostRank()), b.rows());
    }

    private static Estimate xtrace(Applied b, Matrix probes, Key key) {
        int k = probes.rows();
        Matrix basis = b.images(probes);
        double error = b.takeError() / k;
        Matrix r = Applied.orthonormalise(basis, key);
        Matrix images = b.images(basis);
        Matrix h = Products.timesTranspose(basis, images);
        Matrix s = leftOutDirections(r);
        Matrix x = Products.timesTranspose(basis, probes);
        double[] sw = Elementwise.columnDots(s, x);
        Matrix along = s.copy();
        Elementwise.scaleColumns(sw, along);
        Elementwise.add(-1, along, x);
        double[] shs = Elementwise.columnDots(s, Products.times(h, s));
        double[] sr = Elementwise.columnDots(s, r);
        double[] zx = Elementwise.columnDots(Products.timesTranspose(images, probes), x);
        double[] xhx = Elementwise.columnDots(x, Products.times(h, x));
        double[] whole = Applied.rowSquares(probes);
        double[] inside = Elementwise.columnSquares(x);
        double[] estimates = new double[k];
        Arrays.setAll(
                estimates,
                i -> (b.rows() - k + 1) / (whole[i] - inside[i]) * (sw[i] * sr[i] - zx[i] + xhx[i]) - shs[i]);
        return mean(estimates, 2).plus(trace(h)).widened(error + b.takeError());
    }

    /** The unit columns of R^-T. Flooring the singular values makes them null vectors where R is singular. */
    private static Matrix leftOutDirections(Matrix r) {
        Lapack.Svd svd = Lapack.svd(r);
        double[] values = svd.values().toArray();
        Elementwise.scaleRows(
                Arrays.stream(values)
                        .map(value -> value > EPSILON * values[0] ? values[0] / value : 1 / EPSILON)
                        .toArray(),
                svd.vt());
        return unitColumns(Products.times(svd.u(), svd.vt()));
    }

    private static Estimate xnystrace(Applied b, Matrix probes) {
        int k = probes.rows();
        Matrix images = b.images(probes);
        double error = b.takeError() / k;
        double unit = Applied.unitOf(images);
        Elementwise.scale(1 / unit, images);
        Matrix core = Products.timesTranspose(probes, images);
        if (Elementwise.largestMagnitude(core) == 0) {
            return Estimate.exact(0);
        }
        Matrix gram = Products.timesTranspose(probes, probes);
        double size = Math.abs(trace(core)) / k;
        double shift = Math.max(EPSILON * size, 0.01 * error / unit) / b.rows();
        Optional<Matrix> factor = Cholesky.factorInPlace(Elementwise.plus(core, shift, gram));
        while (factor.isEmpty()) {
            shift *= 10;
            if (!(shift > 0 && shift * b.rows() <= LARGEST_SHIFT * size + 10 * error / unit)) {
                throw notSemidefinite();
            }
            factor = Cholesky.factorInPlace(Elementwise.plus(core, shift, gram));
        }
        Elementwise.add(shift, probes, images);
        Triangular.solveTransposed(factor.get(), images);
        Matrix model = Products.timesTranspose(images, images);
        Matrix s = transposedInverse(factor.get());
        double[] inverseCore = Elementwise.columnSquares(s);
        double[] inverseGram = Elementwise.columnSquares(
                transposedInverse(Cholesky.factorInPlace(gram).orElseThrow()));
        double[] lost = Elementwise.columnDots(s, Products.times(model, s));
        double[] estimates = new double[k];
        Arrays.setAll(estimates, i -> unit * (((b.rows() - k + 1) * inverseGram[i] - lost[i]) / inverseCore[i]));
        double shifted = shift * b.rows();
        double coincidence = Math.pow(Elementwise.norm(Products.transposeTimes(unitColumns(s), s)), 2) / k;
        return mean(estimates, 1 + coincidence)
                .plus(unit * (trace(model) - shifted))
                .widened(error + unit * shifted);
    }

    private static InputException notSemidefinite() {
        return new InputException(
                "xnystrace needs f(A) to be symmetric and positive semidefinite, but it is not; use xtrace");
    }

    private static Matrix transposedInverse(Matrix triangle) {
        Matrix inverse = Matrix.identity(triangle.rows());
        Triangular.solveTransposed(triangle, inverse);
        return inverse;
    }

    private static Matrix unitColumns(Matrix columns) {
        Elementwise.scaleColumns(
                Arrays.stream(Elementwise.columnNorms(columns))
                        .map(norm -> 1 / norm)
                        .toArray(),
                columns);
        return columns;
    }

    private static double trace(Matrix square) {
        return IntStream.range(0, square.rows())
                .mapToDouble(i -> square.get(i, i))
                .sum();
    }

    /** The mean of estimates whose dependence multiplies its variance by the given factor. */
    private static Estimate mean(double[] estimates, double inflation) {
        int k = estimates.length;
        double mean = Arrays.stream(estimates).sum() / k;
        double standardError =
                Arrays.stream(estimates).map(value -> value - mean).reduce(0, Math::hypot)
                        * Math.sqrt(inflation / k / (k - 1));
        return new Estimate(mean, standardError, mean, mean, k)
                .widened(Sampling.quantile(k, SignDraws.SKEWNESS) * standardError);
    }
}
