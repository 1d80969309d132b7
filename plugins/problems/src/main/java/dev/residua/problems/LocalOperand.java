package dev.residua.problems;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import java.util.Arrays;
import java.util.Optional;

/** The matrix of an {@link SvdProblem} that is in memory or matrix-free, transposed if it is wide. */
final class LocalOperand implements SingularOperand {
    /** Probes behind the Frobenius norm of a matrix-free remainder, whose relative error is then below 13%. */
    private static final int NORM_PROBES = 32;

    private static final int SLAB_ENTRIES = 1 << 16;

    private final Transposable given;
    private final boolean centred;
    private final Run run;
    private final Watched watched;
    private final Transposable tall;

    LocalOperand(Transposable given, boolean centred, Run run) {
        this.given = given;
        this.centred = centred;
        this.run = run;
        watched = new Watched(given, run);
        Transposable a = centred
                ? Operators.of(
                        watched.rows(),
                        watched.cols(),
                        x -> centre(watched.times(x)),
                        y -> watched.transposeTimes(centre(y.copy())))
                : watched;
        tall = isFlipped() ? Operators.transpose(a) : a;
    }

    /** Twice, because what one subtraction leaves of a large mean would be magnified by the next product. */
    private static Matrix centre(Matrix y) {
        Matrix ones = Centring.ones(y.rows());
        for (int round = 0; round < 2; round++) {
            Products.add(-1.0 / y.rows(), ones, Products.transposeTimes(y, ones).transposed(), y);
        }
        return y;
    }

    Transposable tall() {
        return tall;
    }

    boolean isFlipped() {
        return given.rows() < given.cols();
    }

    @Override
    public int order() {
        return tall.cols();
    }

    @Override
    public double unit() {
        return watched.unit();
    }

    @Override
    public Square square(boolean start) {
        return new Square(x -> tall.transposeTimes(tall.times(x)), 2 * watched.cost(), watched.economicalWidth());
    }

    @Override
    public Image image(Matrix basis, Key key) {
        Matrix q = tall.times(basis);
        return new Image(q, Orthonormal.make(q, key).weights(), Optional.empty(), tall::transposeTimes);
    }

    @Override
    public double squaredNorm(SingularSpace.Measured known) {
        Optional<StoredMatrix> entries = given.entries();
        if (entries.isEmpty()) {
            Matrix probes = RandomFills.gaussian(run.key().child("norm"), tall.cols(), NORM_PROBES);
            Matrix outside = SingularSpace.projectOff(known.v(), probes);
            return Math.pow(Elementwise.norm(tall.times(outside)), 2) / NORM_PROBES
                    + Arrays.stream(known.values()).map(value -> value * value).sum();
        }
        run.countPass();
        StoredMatrix a = entries.get();
        Centring centring = new Centring(centred ? means() : null);
        double[] scales = new double[a.cols()];
        Arrays.fill(scales, 1 / unit());
        RowScaling scaling = new RowScaling(null, false, unit() == 1 ? null : scales);
        int height = a instanceof SparseMatrix ? a.rows() : Math.max(1, SLAB_ENTRIES / a.cols());
        double sum = 0;
        for (int top = 0, count; top < a.rows(); top += count) {
            count = Math.min(height, a.rows() - top);
            sum += centring.squares(scaling.scaled(top, a.rowRange(top, top + count)));
        }
        return sum;
    }

    @Override
    public double[] means() {
        Matrix weights = Centring.ones(watched.rows());
        Elementwise.scale(1.0 / watched.rows(), weights);
        return watched.transposeTimes(weights).toArray();
    }
}
