package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.PagedMatrix;
import dev.residua.api.RowBlock;
import dev.residua.api.RowMap;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Kernels;
import dev.residua.kernels.Lapack;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.kernels.RowQr;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The matrix of an {@link SvdProblem} whose rows are reached only by passes. Nothing as long as a column is kept: a
 * product with A'A is one pass, and left vectors are a rule that makes their rows from those of A.
 */
final class StreamedOperand implements SingularOperand {
    /** A Krylov method seldom needs fewer passes than this. */
    private static final int USUAL_PASSES = 12;

    /** Within this many binary orders of 1, fourth powers of the norm stay in range. */
    private static final int WIDEST_EXPONENT = 60;

    /** Vectors with this condition number become orthonormal in one step, to within as many roundings. */
    private static final double WELL_CONDITIONED = 32;

    private static final double NOTHING_LEFT = 32 * Math.ulp(1.0);
    private static final int MOST_ROUNDS = 12;

    private final RowSource rows;
    private final Run run;
    private final int cols;
    private final double unit;
    private final RowScaling scaling;
    private final Moments moments;
    private final Centring centring;

    StreamedOperand(RowSource given, boolean centred, Run run) {
        run.detail("kernel", Kernels.name());
        this.run = run;
        rows = given;
        cols = given.cols();
        RowScaling found = new RowScaling(null, false, null);
        Moments scanned = Moments.of(given, centred, run);
        int exponent = 0;
        if (Math.abs(Math.getExponent(scanned.squares())) > 2 * WIDEST_EXPONENT) {
            double[] magnitudes = ColumnScan.magnitudes(given, found, false, run);
            double largest = Arrays.stream(magnitudes, 0, cols).max().orElseThrow();
            exponent = largest == 0 ? 0 : Math.max(Double.MIN_EXPONENT, Math.getExponent(largest));
            double[] scales = new double[cols + given.targets()];
            Arrays.fill(scales, 1);
            Arrays.fill(scales, 0, cols, Math.scalb(1.0, -exponent));
            found = found.withColumnScales(scales);
            scanned = Moments.of(found.apply(given), centred, run);
        }
        unit = Math.scalb(1.0, exponent);
        scaling = found;
        moments = scanned;
        centring = new Centring(centred ? scanned.means() : null);
    }

    @Override
    public int order() {
        return cols;
    }

    @Override
    public double unit() {
        return unit;
    }

    @Override
    public Square square(boolean start) {
        double entries = (cols + 1.0) * (cols + 1.0);
        double forming = Passes.gram((double) rows.rows(), cols, (double) rows.storedEntries())
                + Passes.sending(rows, entries)
                + USUAL_PASSES * 32 * entries;
        if (start
                && forming <= USUAL_PASSES * Passes.cost(rows)
                && Passes.canReturn(rows, entries)
                && Memory.fits(24 * entries)) {
            run.detail("start", "gram");
            Matrix gram = centring.gram(scaling.apply(rows), run);
            return new Square(x -> Products.times(gram, x), 2 * entries, Math.max(8, 2 * Kernels.lanes()));
        }
        double cost = Math.max(4.0 * rows.storedEntries(), Passes.cost(rows) / 32);
        return new Square(this::squareTimes, cost, Integer.MAX_VALUE);
    }

    private Matrix squareTimes(Matrix x) {
        Centring shift = centring;
        int height = Math.max(128, PagedMatrix.PAGE_ENTRIES / x.cols());
        RowTask<Matrix> task = RowTask.summing(cols, x.cols(), (block, sum) -> {
            for (int top = 0, count; top < block.rows(); top += count) {
                count = Math.min(height, block.rows() - top);
                Transposable slab = shift.of(block.a().rowRange(top, top + count));
                Elementwise.add(-1, slab.residualProduct(x, Matrix.zeros(count, x.cols())), sum);
            }
        });
        return scaling.apply(rows).sum(task, run);
    }

    /** The transpose of a sketch of the rows. */
    Matrix sketch(Sketch sketch, int size, Run sketchRun) {
        Matrix sketched = sketch.apply(new RowScaling(null, true, null).apply(scaling.apply(rows)), size, sketchRun);
        Matrix a = sketched.columnRange(0, cols);
        Products.add(-1, sketched.columnRange(cols, cols + 1), Matrix.wrap(1, cols, moments.means()), a);
        return a.transposed();
    }

    /**
     * Each pass factors the vectors so far by QR. If they are far from orthogonal, the rule gains a step that mends this,
     * with random columns in place of those that hold nothing, and another pass measures what that step really gives.
     */
    @Override
    public Image image(Matrix basis, Key key) {
        int width = basis.cols();
        Matrix weights = Matrix.identity(width);
        Frame frame = new Frame(scaling, centring, basis.copy(), List.of());
        for (int round = 0; round < MOST_ROUNDS; round++) {
            Matrix sum = rows.sum(frame.task(), run);
            Matrix triangle = sum.rowRange(0, width);
            double[] lengths = Elementwise.columnNorms(triangle);
            double[] inverses = Arrays.stream(lengths)
                    .map(length -> length > 1e-140 ? 1 / length : 0)
                    .toArray();
            Elementwise.scaleColumns(inverses, triangle);
            Lapack.Svd svd = Lapack.svd(triangle);
            double[] values = Arrays.stream(svd.values().toArray())
                    .map(value -> value > NOTHING_LEFT ? value : 0)
                    .toArray();
            int kept = (int) Arrays.stream(values).filter(value -> value > 0).count();
            Matrix mix = svd.vt().transposed();
            Elementwise.scaleRows(inverses, mix);
            Elementwise.scaleColumns(
                    Arrays.stream(values)
                            .map(value -> value > 0 ? 1 / value : 0)
                            .toArray(),
                    mix);
            Elementwise.scaleRows(lengths, weights);
            weights = Products.times(svd.vt(), weights);
            Elementwise.scaleRows(values, weights);
            if (kept == width && values[0] <= WELL_CONDITIONED * values[width - 1]) {
                Matrix products = sum.rowRange(width, sum.rows());
                return new Image(mix, weights, Optional.of(frame), q -> Products.times(products, q));
            }
            frame = frame.then(new Frame.Step(mix, kept, key.child(round)));
        }
        throw new InputException(
                "the rows differ from one pass to the next, so their singular vectors cannot be found");
    }

    /** The rule for some left vectors: A times a basis, and then some steps, each rounded the same way every time. */
    private record Frame(RowScaling scaling, Centring centring, Matrix basis, List<Step> steps) implements RowMap {
        /** Mixes the vectors, and draws those from {@code kept} on afresh. */
        record Step(Matrix mix, int kept, Key key) implements Serializable {}

        Frame then(Step step) {
            return new Frame(
                    scaling,
                    centring,
                    basis,
                    Stream.concat(steps.stream(), Stream.of(step)).toList());
        }

        @Override
        public Matrix apply(RowBlock block) {
            return vectors(working(block), block.firstRow());
        }

        private Transposable working(RowBlock block) {
            return centring.of(scaling.scaled(block.firstRow(), block.a()));
        }

        private Matrix vectors(Transposable a, long firstRow) {
            Matrix y = a.times(basis);
            for (Step step : steps) {
                y = Products.times(y, step.mix());
                if (step.kept() < y.cols()) {
                    RandomFills.gaussian(step.key(), firstRow, y.columnRange(step.kept(), y.cols()));
                }
            }
            return y;
        }

        /** Sums to the triangular factor of the vectors Y over A'Y. */
        RowTask<Matrix> task() {
            int width = basis.cols();
            int height = width + basis.rows();
            return RowTask.of(
                    () -> Matrix.zeros(height, width),
                    (block, sum) -> {
                        Transposable a = working(block);
                        Matrix y = vectors(a, block.firstRow());
                        RowQr.add(y, sum.rowRange(0, width));
                        Elementwise.add(1, a.transposeTimes(y), sum.rowRange(width, height));
                    },
                    (other, sum) -> {
                        RowQr.add(other.rowRange(0, width), sum.rowRange(0, width));
                        Elementwise.add(1, other.rowRange(width, height), sum.rowRange(width, height));
                    });
        }
    }

    @Override
    public double squaredNorm(SingularSpace.Measured known) {
        return moments.squares();
    }

    @Override
    public double[] means() {
        return moments.means();
    }
}
