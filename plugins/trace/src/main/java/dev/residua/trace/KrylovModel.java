package dev.residua.trace;

import dev.residua.api.Draws;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.kernels.SymmetricEigen;
import java.util.Arrays;

/**
 * A model M = cI + Q (f(T) - cI) Q' of f(A), where Q is a block Krylov basis of a symmetric A, T = Q'AQ, and c is f at
 * the median of the spectrum. The estimate is tr M plus the mean of z'(f(A) - M) z over random signs z, which is
 * unbiased however poor M is.
 *
 * <p>A vector of Q costs one product with A, where one of Hutch++ costs two with f(A); Chen and Hallman (2023) save in
 * the same way. The probes are not projected, so signs keep their blindness to the diagonal. Q doubles for as long as
 * the last doubling removed a larger share of the variance than the next would take of the products.
 */
final class KrylovModel {
    /** With fewer forms than this to spend, a pilot and a model would leave too few draws. */
    static final int FEWEST_FORMS = 24;

    /** The eigendecomposition of T would soon cost more than the products. */
    private static final int MOST_RANK = 512;

    /** For each entry of the basis and each new vector, in operations of the dense product. */
    private static final double ORTHOGONALISATION_COST = 8;

    private final Applied b;
    private final double tolerance;
    private Matrix basis = Matrix.zeros(0, 0);
    private Matrix projection = Matrix.zeros(0, 0);
    private Matrix pilot = Matrix.zeros(0, 0);
    private double[] pilotForms = new double[0];
    private int width;
    private int rank;
    private double unit = 1;

    /** The eigenvectors of T, and f of its eigenvalues less c. */
    private Matrix vectors = Matrix.zeros(0, 0);

    private double[] heights = new double[0];

    /** The length of the heights before the last doubling. */
    private double earlier;

    /**
     * An empty model.
     *
     * @param tolerance the relative half-width at which to stop growing; 0 to get the most out of the products
     */
    KrylovModel(Applied b, double tolerance) {
        this.b = b;
        this.tolerance = tolerance;
    }

    /** Grows the model with at most about half of these products, and freezes it. */
    Draws fit(long products, Run run) {
        long end = b.a.products() + products;
        // A later round means that the pilot was wrong to think the model good enough.
        double enough = width == 0 ? 0.1 * tolerance : 0;
        if (width == 0) {
            start(products, run.key());
        }
        // A long basis costs more to orthogonalise than the sparse products that it saves.
        int room = Math.min(Math.min(MOST_RANK, b.rows() - width), Math.max(24, (1 << 25) / b.rows()));
        long affordable = Math.min(products / 2, products - (12L + pilot.rows()) * b.formCost());
        int most = (int) Math.min(room, rank + affordable) / width * width;
        while (rank < most && (rank == 0 || paysToGrow(end - b.a.products(), enough))) {
            earlier = length(heights);
            int next = Math.max(4 * width, 2 * rank);
            grow(3 * next > 2 * most ? most : next, run.key());
            decompose();
        }
        run.detail("rank", rank);
        // The trace of cI and its part of every draw are both cn, so both are left out.
        return new SignDraws(b, Arrays.stream(heights).sum(), signs -> remainders(signs, b.forms(signs)));
    }

    /** Judges by the spread of a few discarded draws, which are made only once there is something to decide. */
    private boolean paysToGrow(long products, double enough) {
        if (pilotForms.length == 0) {
            pilotForms = b.forms(pilot);
            b.takeError();
        }
        double[] draws = remainders(pilot, pilotForms);
        double mean = Arrays.stream(draws).sum() / draws.length;
        double spread = length(Arrays.stream(draws).map(draw -> draw - mean).toArray()) / Math.sqrt(draws.length - 1.0);
        double trace = mean + Arrays.stream(heights).sum() + b.offset();
        if (spread <= enough * Math.abs(trace) * Math.sqrt((double) products / b.formCost())) {
            return false;
        }
        double now = length(heights);
        double shareRemoved = 2 * ((now - earlier) / spread) * ((now + earlier) / spread);
        boolean sparse = b.a.entries().filter(SparseMatrix.class::isInstance).isPresent();
        double upkeep = sparse ? ORTHOGONALISATION_COST * b.rows() * rank / b.a.cost() : 0;
        return shareRemoved * (double) products > rank * (1 + upkeep);
    }

    private void start(long products, Key key) {
        // Narrow blocks get more out of each product, but a dense matrix in main memory takes as long for 16 columns.
        boolean streamed = b.rows() >= 2048
                && b.a.entries().filter(Matrix.class::isInstance).isPresent();
        long widest = Math.min(products / (streamed ? 6 : 16), Math.min(Math.min(16, b.a.width()), b.rows() / 8));
        width = Integer.highestOneBit((int) Math.max(2, widest));
        pilot = b.signs(key.child("pilot"), (int) Math.max(3, Math.min(8, products / b.formCost() / 24)));
        basis = Matrix.zeros(width, b.rows());
        RandomFills.uniform(key.child("start"), basis);
        Applied.orthonormalise(basis, key);
    }

    private void grow(int target, Key key) {
        Matrix longer = Matrix.zeros(target + width, b.rows());
        basis.copyTo(longer.rowRange(0, basis.rows()));
        basis = longer;
        Matrix larger = Matrix.zeros(target, target);
        projection.copyTo(larger.block(0, 0, rank, rank));
        projection = larger;
        for (; rank < target; rank += width) {
            int known = rank + width;
            Matrix next = basis.rowRange(known, known + width);
            b.argumentTimes(basis.rowRange(rank, known).transposed()).transposeTo(next);
            unit = rank == 0 ? Applied.unitOf(next) : unit;
            Elementwise.scale(1 / unit, next);
            // Taking out the last two blocks first lets one sweep over the whole basis finish the job.
            Matrix recent = basis.rowRange(Math.max(0, rank - width), known);
            Matrix along = Products.timesTranspose(recent, next);
            Products.add(-1, along.transposed(), recent, next);
            Matrix overlap = Orthonormal.extendRows(basis.rowRange(0, known), next, key.child(rank))
                    .overlap();
            Elementwise.add(1, along, overlap.rowRange(known - along.rows(), known));
            overlap.copyTo(projection.block(0, rank, known, width));
            overlap.transposeTo(projection.block(rank, 0, width, known));
        }
    }

    private void decompose() {
        SymmetricEigen eigen = SymmetricEigen.of(projection);
        vectors = eigen.vectors();
        double[] values = Eigenvalues.map(
                b.function,
                Arrays.stream(eigen.values()).map(value -> value * unit).toArray());
        // A Ritz value's weight in the random first block is the share of the spectrum that it stands for.
        double[] weights = Elementwise.columnSquares(vectors.rowRange(0, width));
        int median = 0;
        for (double above = weights[0]; above < width / 2.0; above += weights[median]) {
            median++;
        }
        double level = values[median];
        heights = Arrays.stream(values).map(value -> value - level).toArray();
    }

    private double[] remainders(Matrix signs, double[] forms) {
        if (rank == 0) {
            return forms;
        }
        Matrix along = Products.transposeTimes(vectors, Products.timesTranspose(basis.rowRange(0, rank), signs));
        Matrix weighted = along.copy();
        Elementwise.scaleRows(heights, weighted);
        double[] modelled = Elementwise.columnDots(along, weighted);
        Arrays.setAll(modelled, j -> forms[j] - modelled[j]);
        return modelled;
    }

    private static double length(double[] values) {
        return Arrays.stream(values).reduce(0, Math::hypot);
    }
}
