package dev.residua.problems;

import dev.residua.api.Matrix;
import dev.residua.api.Refinement;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Lapack;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * An {@link SvdProblem} as solvers see it during one solve: centred if asked, and transposed if wide, so that its right
 * vectors are the shorter ones. It owns the true residuals.
 */
public final class SingularSpace {
    /** Probes behind the Frobenius norm of a matrix-free remainder, whose relative error is then below 13%. */
    private static final int NORM_PROBES = 32;

    /** Rounding in a product with A'A, in units of its norm. */
    private static final double GRAM_ROUNDING = 30 * Math.ulp(1.0);

    private final SvdProblem problem;
    private final Run run;
    private final Watched watched;
    private final boolean flipped;
    private final Transposable tall;

    /** The best triplets that have their right vectors in a subspace, with their true residuals. */
    public record Measured(Matrix u, double[] values, Matrix v, double[] residualNorms, double error)
            implements Refinement.Residual {

        /** The first of the triplets, with their own error. */
        public Measured leading(int count) {
            double[] lengths = Arrays.copyOf(residualNorms, count);
            double largest = Arrays.stream(lengths).max().orElseThrow();
            return new Measured(
                    u.columnRange(0, count),
                    Arrays.copyOf(values, count),
                    v.columnRange(0, count),
                    lengths,
                    largest == 0 ? 0 : largest / values[0]);
        }
    }

    public SingularSpace(SvdProblem problem, Run run) {
        this.problem = problem;
        this.run = run;
        watched = new Watched(problem.a(), run);
        Transposable a = problem.centred()
                ? Operators.of(
                        watched.rows(),
                        watched.cols(),
                        x -> centre(watched.times(x)),
                        y -> watched.transposeTimes(centre(y.copy())))
                : watched;
        flipped = a.rows() < a.cols();
        tall = flipped ? Operators.transpose(a) : a;
    }

    private static Matrix ones(int rows) {
        Matrix ones = Matrix.zeros(rows, 1);
        ones.fill(1);
        return ones;
    }

    /** Twice, because what one subtraction leaves of a large mean would be magnified by the next product. */
    private static Matrix centre(Matrix y) {
        Matrix ones = ones(y.rows());
        for (int round = 0; round < 2; round++) {
            Products.add(-1.0 / y.rows(), ones, Products.transposeTimes(y, ones).transposed(), y);
        }
        return y;
    }

    /** The operator, with no more columns than rows. */
    public Transposable tall() {
        return tall;
    }

    /** Whether {@link #tall()} is the transpose of the caller's matrix. */
    public boolean isFlipped() {
        return flipped;
    }

    /**
     * A'A on the complement of some right vectors, with errors that are those of the triplets. Squaring hides singular
     * values far below the largest; locking the large ones brings the next into view.
     *
     * @param locked orthonormal columns, possibly none
     * @param largest the largest singular value, or 0 if it is not known yet
     */
    public Spectrum gram(Matrix locked, double largest) {
        double visible = Math.pow(GRAM_ROUNDING / run.tolerance().orElse(Spectrum.DEFAULT_TOLERANCE), 2);
        return new Spectrum(
                tall.cols(),
                (x, y) -> {
                    tall.applyTransposed(tall.times(locked.cols() == 0 ? x : projectOff(locked, x.copy())), y);
                    projectOff(locked, y);
                },
                (value, norm) -> Math.max(largest, Math.sqrt(norm)) * Math.sqrt(Math.max(value, visible * norm)),
                2 * watched.cost(),
                watched.economicalWidth(),
                run);
    }

    private static Matrix projectOff(Matrix basis, Matrix x) {
        Products.add(-1, basis, Products.transposeTimes(basis, x), x);
        return x;
    }

    /** The triplets in the span of orthonormal right vectors, in two passes. A v = value u holds by construction. */
    public Measured measure(Matrix basis) {
        Matrix u = tall.times(basis);
        Lapack.Svd small =
                Lapack.svd(Orthonormal.make(u, run.key().child("left vectors")).weights());
        Products.timesInPlace(u, small.u());
        Matrix v = Products.times(basis, small.vt().transposed());
        double[] values = small.values().toArray();
        Matrix residuals = tall.transposeTimes(u);
        double[] ones = DoubleStream.generate(() -> 1).limit(values.length).toArray();
        Elementwise.combineColumns(Arrays.stream(values).map(value -> -value).toArray(), v, ones, residuals);
        return new Measured(u, values, v, Elementwise.columnNorms(residuals), 0).leading(values.length);
    }

    /**
     * The squared Frobenius norm of the operator, in its working units and in one pass. For a matrix-free one, the part
     * outside the measured triplets is a random estimate.
     */
    public double squaredNorm(Measured known) {
        Optional<StoredMatrix> entries = problem.a().entries();
        if (entries.isEmpty()) {
            Matrix probes = RandomFills.gaussian(run.key().child("norm"), tall.cols(), NORM_PROBES);
            double rest = Math.pow(Elementwise.norm(tall.times(projectOff(known.v(), probes))), 2) / NORM_PROBES;
            return rest
                    + Arrays.stream(known.values()).map(value -> value * value).sum();
        }
        run.countPass();
        return squaresAbout(
                entries.get(), problem.centred() ? means() : new double[watched.cols()], 1 / watched.unit());
    }

    /** Each entry has its mean taken off before it is squared, so large means cancel nothing. */
    private static double squaresAbout(StoredMatrix a, double[] means, double scale) {
        double sum = 0;
        if (a instanceof SparseMatrix sparse) {
            int[] stored = new int[a.cols()];
            for (int k = sparse.start(0); k < sparse.start(a.rows()); k++) {
                stored[sparse.columns()[k]]++;
                sum += Math.pow(scale * sparse.values()[k] - means[sparse.columns()[k]], 2);
            }
            return sum
                    + IntStream.range(0, a.cols())
                            .mapToDouble(j -> means[j] * means[j] * (a.rows() - stored[j]))
                            .sum();
        }
        Matrix centres = Matrix.wrap(1, a.cols(), means);
        Matrix row = Matrix.zeros(1, a.cols());
        Matrix asColumn = Matrix.ofColumn(row.array(0));
        for (int i = 0; i < a.rows(); i++) {
            centres.copyTo(row);
            Elementwise.combine(scale, a.toDense().rowRange(i, i + 1), -1, row);
            sum += Elementwise.columnSquares(asColumn)[0];
        }
        return sum;
    }

    private double[] means() {
        Matrix weights = ones(watched.rows());
        Elementwise.scale(1.0 / watched.rows(), weights);
        return watched.transposeTimes(weights).toArray();
    }

    /** A length in the caller's units. */
    public double toCallerUnits(double length) {
        return watched.unit() * length;
    }

    /** Triplets in the caller's orientation and units, with their signs fixed. */
    public SvdProblem.Triplets answer(Measured measured) {
        Optional<SvdProblem.Components> components =
                problem.centred() ? Optional.of(components(measured)) : Optional.empty();
        Matrix u = (flipped ? measured.v() : measured.u()).copy();
        Matrix v = (flipped ? measured.u() : measured.v()).copy();
        double[] signs = Spectrum.signs(v);
        Elementwise.scaleColumns(signs, u);
        Elementwise.scaleColumns(signs, v);
        return new SvdProblem.Triplets(
                u,
                Arrays.stream(measured.values()).map(this::toCallerUnits).toArray(),
                v.transposed(),
                Arrays.stream(measured.residualNorms()).map(this::toCallerUnits).toArray(),
                components);
    }

    private SvdProblem.Components components(Measured measured) {
        double total = squaredNorm(measured);
        double freedom = Math.max(1, watched.rows() - 1);
        return new SvdProblem.Components(
                Arrays.stream(means()).map(this::toCallerUnits).toArray(),
                Arrays.stream(measured.values())
                        .map(value -> Math.pow(toCallerUnits(value), 2) / freedom)
                        .toArray(),
                Arrays.stream(measured.values())
                        .map(value -> total == 0 ? 0 : value * value / total)
                        .toArray());
    }
}
