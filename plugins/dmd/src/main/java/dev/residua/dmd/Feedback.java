package dev.residua.dmd;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.kernels.Cholesky;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.PivotedQr;
import dev.residua.kernels.Products;
import dev.residua.kernels.SymmetricEigen;
import dev.residua.kernels.Triangular;
import dev.residua.kernels.Vectors;
import dev.residua.problems.LinearModel;
import java.util.Arrays;

/**
 * The model Q H Q' of a stream, corrected to first order by each prediction error.
 *
 * <p>For a pair (x, y) with a = Q'x, the error is e = y - Q H a and the gain g solves G g = a, where G is the forgetful
 * sum of a a'. The corrected image of the basis is Z = Q H + e g', and the new basis spans it. Z lies in the span of Q
 * and one more vector, so a single reflection there gives that basis in O(n r), in place of a QR factorisation of Z.
 */
final class Feedback {
    /** Added to G, whose trace is 1, so that a direction with no data gets no gain. */
    private static final double RIDGE = 1e-12;

    /** Directions with less than this share of G's trace hold its rounding errors alone. */
    private static final double UNSEEN = 1e-15;

    /** Reflections lose orthogonality by a rounding each, so it is restored this often. */
    private static final int RESTORE_EVERY = 256;

    private final int rank;
    private final double forgetting;
    private final Key key;

    /** Q' and, in a last row, room for the one more vector. Rows make every loop a long one. */
    private final Matrix vectors;

    private final Matrix mixture;
    private Matrix step;

    /** G over its trace, whose root is kept in {@link #size}, so that data of any magnitude can be squared. */
    private Matrix moments;

    private double size;
    private double weight;
    private Matrix coordinates;
    private long updates;

    /**
     * Starts from a batch fit, whose basis is filled up at random.
     *
     * @param states those of that fit, in their own units
     */
    Feedback(LinearModel start, Matrix states, int rank, double forgetting, Key key) {
        this.rank = rank;
        this.forgetting = forgetting;
        this.key = key;
        int known = start.rank();
        vectors = Matrix.zeros(rank + 1, states.rows());
        mixture = Matrix.zeros(1, states.rows());
        start.basis().transposeTo(vectors.rowRange(0, known));
        if (known < rank) {
            Orthonormal.extendRows(vectors.rowRange(0, known), vectors.rowRange(known, rank), key);
        }
        step = Matrix.zeros(rank, rank);
        start.step().copyTo(step.block(0, 0, known, known));
        moments = Matrix.zeros(rank, rank);
        Matrix all = Products.times(basis(), states);
        for (int j = 0; j < states.cols() - 1; j++) {
            remember(all.columnRange(j, j + 1).copy());
        }
        coordinates = all.columnRange(states.cols() - 1, states.cols()).copy();
    }

    private Matrix basis() {
        return vectors.rowRange(0, rank);
    }

    /** Takes the next state, and returns the relative error with which it was predicted. */
    double update(double[] state) {
        double length = Vectors.norm(state);
        Matrix next = Matrix.zeros(rank + 1, 1);
        split(state, length, next);
        Matrix error = next.copy();
        Products.add(-1, step, coordinates, error.rowRange(0, rank));
        double missed = Vectors.norm(error.toArray());
        remember(coordinates);
        Matrix image = Matrix.zeros(rank + 1, rank);
        step.copyTo(image.rowRange(0, rank));
        // A state that dwarfs all before it by more than the precision cannot have followed from them.
        if (size > Double.MIN_NORMAL && missed * Math.ulp(1.0) < size) {
            Elementwise.scale(1 / size, error);
            Products.addTimesTranspose(1, error, gain(), image);
        }
        if (next.get(rank, 0) == 0) {
            step = image.rowRange(0, rank);
            coordinates = next.rowRange(0, rank);
        } else {
            turn(image, next);
        }
        if (++updates % RESTORE_EVERY == 0) {
            Orthonormal.extendRows(vectors.rowRange(0, 0), basis(), key);
        }
        return missed == 0 ? 0 : missed / length;
    }

    /** Finds a state's coordinates on the basis and on the spare row, which gets the direction of the rest, if any. */
    private void split(double[] state, double length, Matrix next) {
        if (length < Double.MIN_NORMAL) {
            return;
        }
        Matrix spare = vectors.rowRange(rank, rank + 1);
        Matrix.wrap(1, state.length, state).copyTo(spare);
        Elementwise.scale(1 / length, spare);
        double rest = 1;
        boolean settled = false;
        for (int round = 0; round < 2 && !settled; round++) {
            Matrix along = Products.timesTranspose(basis(), spare);
            Products.add(-1, along.transposed(), basis(), spare);
            Elementwise.add(length, along, next.rowRange(0, rank));
            double before = rest;
            rest = Math.sqrt(Products.timesTranspose(spare, spare).get(0, 0));
            settled = rest > 0.7 * before;
        }
        // What still shrinks in a second projection is rounding (Kahan's "twice is enough").
        if (settled && rest > 1e-100) {
            Elementwise.scale(1 / rest, spare);
            next.set(rank, 0, length * rest);
        }
    }

    /** G becomes forgetting G + a a'. */
    private void remember(Matrix a) {
        weight = forgetting * weight + 1;
        double faded = Math.sqrt(forgetting) * size;
        size = Math.hypot(faded, Vectors.norm(a.toArray()));
        if (size > Double.MIN_NORMAL) {
            Matrix scaled = inUnits(a);
            Elementwise.scale(Math.pow(faded / size, 2), moments);
            Products.addTimesTranspose(1, scaled, scaled, moments);
        }
    }

    private Matrix inUnits(Matrix a) {
        Matrix scaled = a.copy();
        Elementwise.scale(1 / size, scaled);
        return scaled;
    }

    /** The gain times {@link #size}. */
    private Matrix gain() {
        Matrix factor = Cholesky.factorInPlace(Elementwise.plus(moments, RIDGE, Matrix.identity(rank)))
                .orElseThrow(() -> new ArithmeticException("the snapshots' moments are not positive definite"));
        Matrix gain = inUnits(coordinates);
        Triangular.solveTransposed(factor, gain);
        Triangular.solve(factor, gain);
        return gain;
    }

    /** Reflects the one direction that the image lacks into the spare row, and carries H and G to the new basis. */
    private void turn(Matrix image, Matrix next) {
        Matrix normal = Matrix.zeros(rank + 1, 1);
        normal.set(rank, 0, 1);
        normal = new PivotedQr(image.transposed(), 1e-100).times(normal);
        normal.add(rank, 0, Math.copySign(1, normal.get(rank, 0)));
        Elementwise.scale(Math.sqrt(2) / Elementwise.norm(normal), normal);
        mixture.fill(0);
        Products.add(1, normal.transposed(), vectors, mixture);
        for (int i = 0; i < rank; i++) {
            Elementwise.add(-normal.get(i, 0), mixture, vectors.rowRange(i, i + 1));
        }
        Matrix kept = Matrix.identity(rank + 1).rowRange(0, rank);
        Products.addTimesTranspose(-1, normal.rowRange(0, rank), normal, kept);
        Matrix overlap = kept.columnRange(0, rank);
        step = Products.timesTranspose(Products.times(kept, image), overlap);
        moments = Products.timesTranspose(Products.times(overlap, moments), overlap);
        coordinates = Products.times(kept, next);
    }

    /** The model without the directions in which no data have been seen, and the spread of the data in the rest. */
    Tracked read(int delays) {
        SymmetricEigen eigen = SymmetricEigen.of(moments);
        double[] values = eigen.values();
        int seen = (int) Math.max(
                1,
                Arrays.stream(values)
                        .filter(value -> value > UNSEEN * values[0])
                        .count());
        Matrix axes = eigen.vectors().columnRange(0, seen);
        Matrix spread = Matrix.zeros(seen, seen);
        for (int i = 0; i < seen; i++) {
            spread.set(i, i, size * Math.sqrt(Math.max(0, values[i]) / weight));
        }
        Matrix reduced = Products.transposeTimes(axes, Products.times(step, axes));
        return new Tracked(new LinearModel(Products.transposeTimes(basis(), axes), reduced, delays), spread);
    }

    /** A model, with what {@link LinearModel#modes} needs. */
    record Tracked(LinearModel model, Matrix spread) {}
}
