package dev.residua.trace;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Parallel;
import dev.residua.api.Run;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.problems.MatrixFunction;
import java.util.stream.IntStream;

/**
 * B = f(A), as estimators see it. Vectors come and go as rows, which is the quick layout for drawing and
 * orthogonalising long ones, and are multiplied in blocks of the width that suits A.
 */
abstract class Applied implements Operator {
    final Metered a;
    final MatrixFunction function;

    Applied(Metered a, MatrixFunction function) {
        this.a = a;
        this.function = function;
    }

    /** Any operator as a function of itself, unless it already is one. */
    static Applied of(Operator b, Run run) {
        return b instanceof Applied applied ? applied : new Power(new Metered(b, run), MatrixFunction.IDENTITY);
    }

    /** The products with A behind one z'Bz. */
    abstract int formCost();

    /** The products with A behind one Bz. */
    abstract int imageCost();

    /** z'Bz for each column of a block, which may be overwritten. */
    abstract double[] blockForms(Matrix block);

    /** B times a block, which may be overwritten. */
    abstract Matrix blockImages(Matrix block);

    /** The product with the matrix that f is applied to. */
    Matrix argumentTimes(Matrix block) {
        return a.times(block);
    }

    /** What must be added to the trace of B to get the trace that was asked for. */
    double offset() {
        return 0;
    }

    /** The sum of the errors of the forms z'Bz, or z'(Bz), that were made since the last call. */
    double takeError() {
        return 0;
    }

    /** False if even the errors that {@link #takeError} reports cannot be relied on. */
    boolean isSettled() {
        return true;
    }

    /** How many vectors to draw at once. A model is read once for all of them. */
    final int batch() {
        return Math.max(a.width(), rows() <= 1 << 21 ? 16 : 4);
    }

    /** The most vectors that a model may hold. */
    final int mostRank() {
        return Math.min(Math.min(rows(), 1024), Math.max(16, (1 << 26) / Math.max(1, rows())));
    }

    final double[] forms(Matrix vectors) {
        double[] forms = new double[vectors.rows()];
        inBlocks(
                vectors.rows(),
                a.width(),
                (from, to) -> System.arraycopy(
                        blockForms(vectors.rowRange(from, to).transposed()), 0, forms, from, to - from));
        return forms;
    }

    final Matrix images(Matrix vectors) {
        Matrix images = Matrix.zeros(vectors.rows(), rows());
        inBlocks(
                vectors.rows(),
                a.width(),
                (from, to) ->
                        blockImages(vectors.rowRange(from, to).transposed()).transposeTo(images.rowRange(from, to)));
        return images;
    }

    /** The diagonal of B, from the forms of all unit vectors. */
    final double[] diagonal() {
        double[] diagonal = new double[rows()];
        inBlocks(rows(), a.width(), (from, to) -> {
            Matrix units = Matrix.zeros(rows(), to - from);
            Matrix.identity(to - from).copyTo(units.rowRange(from, to));
            System.arraycopy(blockForms(units), 0, diagonal, from, to - from);
        });
        return diagonal;
    }

    /** Rows of random signs. */
    final Matrix signs(Key key, int count) {
        Matrix signs = Matrix.zeros(count, rows());
        RandomFills.signs(key, 0, signs);
        return signs;
    }

    /** Orthonormal rows that span B times as many random vectors. Any such rows will do, so their error is dropped. */
    final Matrix range(int rank, Key key) {
        Matrix basis = images(signs(key.child("sketch"), rank));
        takeError();
        if (rank > 0) {
            orthonormalise(basis, key);
        }
        return basis;
    }

    /** Makes rows of any magnitude orthonormal, and returns their weights: a column for each row as it was. */
    static Matrix orthonormalise(Matrix vectors, Key key) {
        double unit = unitOf(vectors);
        Elementwise.scale(1 / unit, vectors);
        Matrix weights = Orthonormal.extendRows(vectors.rowRange(0, 0), vectors, key.child("fill"))
                .weights();
        Elementwise.scale(unit, weights);
        return weights;
    }

    /** A power of two near the largest entry of the first row: dividing by it keeps squares in range. */
    static double unitOf(Matrix vectors) {
        double largest = Elementwise.largestMagnitude(vectors.rowRange(0, 1));
        return largest > 0 ? Math.scalb(1.0, Math.max(Double.MIN_EXPONENT, Math.getExponent(largest))) : 1;
    }

    static double[] rowSquares(Matrix vectors) {
        return IntStream.range(0, vectors.rows())
                .mapToObj(i -> vectors.rowRange(i, i + 1))
                .mapToDouble(row -> Products.timesTranspose(row, row).get(0, 0))
                .toArray();
    }

    /** Cuts a count into blocks of at most the given width, and runs them in order. */
    static void inBlocks(int count, int width, Parallel.Range block) {
        for (int from = 0; from < count; from += Math.min(width, count - from)) {
            block.run(from, from + Math.min(width, count - from));
        }
    }

    @Override
    public final int rows() {
        return a.order();
    }

    @Override
    public final int cols() {
        return a.order();
    }

    @Override
    public final void apply(Matrix x, Matrix y) {
        images(x.transposed()).transposeTo(y);
    }
}
