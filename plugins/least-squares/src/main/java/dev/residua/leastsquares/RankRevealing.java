package dev.residua.leastsquares;

import dev.residua.api.Matrix;
import dev.residua.api.SparseMatrix;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.PivotedQr;
import dev.residua.kernels.RowQr;
import dev.residua.kernels.Triangular;
import dev.residua.problems.Design;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Turns a reduced problem [M c], from QR or a sketch, into a model, deciding the rank on the way. */
final class RankRevealing {
    private static final double FREE = 0x1p26;

    private RankRevealing() {}

    /**
     * The ratio of scaled singular values below which a direction counts as absent. It must lie above the rounding that
     * an exactly dependent column collects, which grows with the rows, and well below 1e-12.
     */
    static double threshold(Design design) {
        return Factor.EPSILON
                * Math.min(400, Math.max(30, Math.sqrt((double) design.problem().rows()) / 8));
    }

    /**
     * The column lengths that define the least norm. A penalty too small to give full rank still decides between equally
     * good answers, and it spares the intercept: a long column makes that coefficient all but free.
     */
    static double[] leastNormLengths(Design design) {
        double[] lengths = design.relativeNorms();
        if (design.problem().ridge() > 0 && design.problem().hasIntercept()) {
            lengths[lengths.length - 1] *= FREE;
        }
        return lengths;
    }

    /** From an M that is upper triangular unless it has fewer rows than columns. [M c] is overwritten. */
    static Model from(Design design, Matrix reduced, double distortion) {
        return reduced.rows() < design.unknowns()
                ? fromRows(design, reduced, distortion)
                : fromTriangle(design, reduced, distortion);
    }

    /**
     * From an upper triangular M, in O(n^2) unless it is rank deficient.
     *
     * @param reduced [M c], which is overwritten
     * @param distortion see {@link Model#distortion()}
     */
    static Model fromTriangle(Design design, Matrix reduced, double distortion) {
        int n = design.unknowns();
        double[] scales = design.unitScales();
        Elementwise.scaleColumns(scales, reduced.columnRange(0, n));
        int[] empty = IntStream.range(0, n).filter(j -> scales[j] == 0).toArray();
        Matrix filled = reduced;
        if (empty.length > 0) {
            // A unit row for each column of zeros keeps the commonest deficiency away from the slow path.
            double[] ones = DoubleStream.generate(() -> 1).limit(empty.length).toArray();
            int[] starts = IntStream.rangeClosed(0, empty.length).toArray();
            filled = reduced.copy();
            RowQr.add(SparseMatrix.wrap(empty.length, reduced.cols(), starts, empty, ones), filled);
        }
        Factor factor = Factor.ofTriangle(design, filled.columnRange(0, n));
        return factor.scaledCondition() * threshold(design) < 1
                ? model(factor, filled.columnRange(n, filled.cols()), distortion)
                : pivot(design, reduced, distortion);
    }

    /** From an M of any shape, by QR with column pivoting. [M c] is overwritten. */
    static Model fromRows(Design design, Matrix reduced, double distortion) {
        Elementwise.scaleColumns(design.unitScales(), reduced.columnRange(0, design.unknowns()));
        return pivot(design, reduced, distortion);
    }

    private static Model pivot(Design design, Matrix scaled, double distortion) {
        int n = design.unknowns();
        Matrix m = scaled.columnRange(0, n);
        double largest = Factor.norm(Operators.of(m));
        double floor = threshold(design) * largest;
        PivotedQr qr = new PivotedQr(m.transposed(), floor);
        Matrix upper = qr.upper();
        int rank = rank(upper, floor);
        Matrix r = upper.block(0, 0, rank, rank).copy();
        Matrix w = upper.block(0, rank, rank, n - rank).copy();
        Triangular.solve(r, w);
        double smallest = rank == 0 ? largest : Factor.smallestSingularValue(r);
        double condition = largest / smallest;
        double noise = Math.max(8 * Factor.EPSILON, Math.min(4 * Factor.EPSILON * condition, 0.01 / condition));
        // Pivoting can leave somewhat more behind than the singular values that fell below the floor.
        double behind = Elementwise.norm(upper.block(rank, rank, upper.rows() - rank, n - rank));
        double dropped = threshold(design) + (behind == 0 ? 0 : behind / largest);
        Dependencies dependencies = new Dependencies(qr.order(), w, leastNormLengths(design), noise, dropped);
        Matrix projected =
                qr.transposeTimes(scaled.columnRange(n, scaled.cols())).rowRange(0, rank);
        return model(Factor.ofDependent(design, r, largest, smallest, dependencies), projected, distortion);
    }

    /** The diagonal can overstate a singular value by far, so the rank is the largest leading block that is sound. */
    private static int rank(Matrix upper, double floor) {
        int sound = 0;
        int unsound = upper.rows() + 1;
        for (int order = upper.rows(); unsound - sound > 1; order = (sound + unsound) / 2) {
            if (Factor.smallestSingularValue(upper.block(0, 0, order, order)) > floor) {
                sound = order;
            } else {
                unsound = order;
            }
        }
        return sound;
    }

    private static Model model(Factor factor, Matrix projected, double distortion) {
        double rounding = Factor.EPSILON * factor.scaledCondition();
        return new Model(factor, factor.preconditioner().times(projected), Math.max(distortion, rounding));
    }
}
