package dev.residua.problems;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Refinement;
import dev.residua.api.RowMap;
import dev.residua.api.RowSource;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Lapack;
import dev.residua.kernels.Products;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * An {@link SvdProblem} as solvers see it during one solve: centred if asked, and transposed if wide and not
 * streamed, so that its right vectors are the shorter ones. It owns the true residuals.
 */
public final class SingularSpace {

    /** Rounding in a product with A'A, in units of its norm. */
    private static final double GRAM_ROUNDING = 30 * Math.ulp(1.0);

    private final SvdProblem problem;
    private final Run run;
    private final SingularOperand operand;

    /**
     * The best triplets that have their right vectors in a subspace, with their true residuals.
     *
     * @param frame for streamed rows, makes from each block of them what {@code u} multiplies to give the left vectors
     */
    public record Measured(
            Matrix u, Optional<RowMap> frame, double[] values, Matrix v, double[] residualNorms, double error)
            implements Refinement.Residual {

        /** The first of the triplets, with their own error. */
        public Measured leading(int count) {
            double[] lengths = Arrays.copyOf(residualNorms, count);
            double largest = Arrays.stream(lengths).max().orElseThrow();
            return new Measured(
                    u.columnRange(0, count),
                    frame,
                    Arrays.copyOf(values, count),
                    v.columnRange(0, count),
                    lengths,
                    largest == 0 ? 0 : largest / values[0]);
        }
    }

    public SingularSpace(SvdProblem problem, Run run) {
        this.problem = problem;
        this.run = run;
        operand = problem.data() instanceof SvdProblem.Streamed streamed
                ? new StreamedOperand(streamed.source(), problem.centred(), run)
                : new LocalOperand(problem.a(), problem.centred(), run);
    }

    /** The length of the right vectors. */
    public int order() {
        return operand.order();
    }

    /** The smaller of the rows and the columns. */
    public int largestRank() {
        return (int) Math.min(problem.data().rows(), problem.data().cols());
    }

    /**
     * The operator, with no more columns than rows.
     *
     * @throws dev.residua.api.InputException if the rows are streamed
     */
    public Transposable tall() {
        if (operand instanceof LocalOperand local) {
            return local.tall();
        }
        throw SvdProblem.needsMemory();
    }

    /** Whether {@link #tall()} is the transpose of the caller's matrix. */
    public boolean isFlipped() {
        return operand instanceof LocalOperand local && local.isFlipped();
    }

    /** (S A)' for streamed rows, in one pass; empty for any others, which {@link #tall()} multiplies. */
    public Optional<Matrix> sketchOfStream(Sketch sketch, int size, Run sketchRun) {
        return operand instanceof StreamedOperand streamed
                ? Optional.of(streamed.sketch(sketch, size, sketchRun))
                : Optional.empty();
    }

    /** A' times an orthonormal basis of A V: a step of subspace iteration that squares nothing. */
    public Matrix powerStep(Matrix v, Key key) {
        SingularOperand.Image image = operand.image(v, key);
        return image.transposeTimes().apply(image.q());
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
        SingularOperand.Square square = operand.square(largest == 0);
        return new Spectrum(
                order(),
                (x, y) -> {
                    square.times()
                            .apply(locked.cols() == 0 ? x : projectOff(locked, x.copy()))
                            .copyTo(y);
                    projectOff(locked, y);
                },
                (value, norm) -> Math.max(largest, Math.sqrt(norm)) * Math.sqrt(Math.max(value, visible * norm)),
                square.cost(),
                square.economicalWidth(),
                run);
    }

    static Matrix projectOff(Matrix basis, Matrix x) {
        Products.add(-1, basis, Products.transposeTimes(basis, x), x);
        return x;
    }

    /**
     * The triplets in the span of orthonormal right vectors, in two passes, or usually one over streamed rows. A v =
     * value u holds by construction.
     */
    public Measured measure(Matrix basis) {
        SingularOperand.Image image = operand.image(basis, run.key().child("left vectors"));
        Matrix u = image.q();
        Lapack.Svd small = Lapack.svd(image.weights());
        Products.timesInPlace(u, small.u());
        Matrix v = Products.times(basis, small.vt().transposed());
        double[] values = small.values().toArray();
        Matrix residuals = image.transposeTimes().apply(u);
        double[] ones = DoubleStream.generate(() -> 1).limit(values.length).toArray();
        Elementwise.combineColumns(Arrays.stream(values).map(value -> -value).toArray(), v, ones, residuals);
        return new Measured(u, image.frame(), values, v, Elementwise.columnNorms(residuals), 0).leading(values.length);
    }

    /**
     * The squared Frobenius norm of the operator, in its working units and in one pass. For a matrix-free one, the part
     * outside the measured triplets is a random estimate.
     */
    public double squaredNorm(Measured known) {
        return operand.squaredNorm(known);
    }

    /** A length in the caller's units. */
    public double toCallerUnits(double length) {
        return operand.unit() * length;
    }

    /** Triplets in the caller's orientation and units, with their signs fixed. */
    public SvdProblem.Triplets answer(Measured measured) {
        Optional<SvdProblem.Components> components =
                problem.centred() ? Optional.of(components(measured)) : Optional.empty();
        Matrix u = (isFlipped() ? measured.v() : measured.u()).copy();
        Matrix v = (isFlipped() ? measured.u() : measured.v()).copy();
        double[] signs = Spectrum.signs(v);
        Elementwise.scaleColumns(signs, u);
        Elementwise.scaleColumns(signs, v);
        return new SvdProblem.Triplets(
                measured.frame().map(frame -> left(frame, u)).orElseGet(() -> Tall.of(u)),
                Arrays.stream(measured.values()).map(this::toCallerUnits).toArray(),
                v.transposed(),
                Arrays.stream(measured.residualNorms()).map(this::toCallerUnits).toArray(),
                components);
    }

    private Tall left(RowMap frame, Matrix u) {
        RowSource rows = ((SvdProblem.Streamed) problem.data()).source();
        return Tall.of(rows, u.cols(), block -> Products.times(frame.apply(block), u));
    }

    private SvdProblem.Components components(Measured measured) {
        double total = squaredNorm(measured);
        double freedom = (double) Math.max(1, problem.data().rows() - 1);
        return new SvdProblem.Components(
                Arrays.stream(operand.means()).map(this::toCallerUnits).toArray(),
                Arrays.stream(measured.values())
                        .map(value -> Math.pow(toCallerUnits(value), 2) / freedom)
                        .toArray(),
                Arrays.stream(measured.values())
                        .map(value -> total == 0 ? 0 : value * value / total)
                        .toArray());
    }
}
