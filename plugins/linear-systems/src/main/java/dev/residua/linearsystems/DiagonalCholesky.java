package dev.residua.linearsystems;

import dev.residua.api.Operator;
import dev.residua.api.Parallel;
import dev.residua.api.Preconditioner;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import java.util.Arrays;

/**
 * The incomplete Cholesky factorisation that changes only the diagonal: (D + L) D^-1 (D + L'), with L taken from A.
 * Conjugate gradients apply it at no cost beyond that of the product; see {@link EisenstatCg}.
 *
 * <p>For a diagonally dominant matrix without positive couplings, D is that of relaxed modified incomplete Cholesky
 * (Gustafsson, 1978; Axelsson and Lindskog, 1986). For others it is the diagonal of A, which gives symmetric
 * Gauss-Seidel. Neither can break down.
 *
 * @param relaxation the share of the dropped fill that is taken from the diagonal
 */
record DiagonalCholesky(double relaxation) implements Preconditioner {
    static final double RELAXATION = 0.99;

    /** Entries that were written with few digits may miss dominance by this share. */
    private static final double SLACK = 1e-5;

    private static final double SMALLEST_PIVOT = 1e-8;

    @Override
    public boolean preservesSymmetry() {
        return true;
    }

    @Override
    public Operator approximate(Operator operator, Run run) {
        SparseMatrix a = Structure.sparse(operator, "dic");
        run.countPass();
        double[] natural = Structure.positiveDiagonal(a, "dic");
        int order = a.rows();
        Twist twist = Twist.of(a);
        Triangle[] triangles = new Triangle[2];
        Parallel.forRanges(2, a.storedEntries(), (from, to) -> {
            for (int side = from; side < to; side++) {
                triangles[side] = triangle(a, twist, side == 0 ? -1 : 1);
            }
        });
        double[] diagonal = new double[order];
        Arrays.setAll(diagonal, i -> natural[twist.swap(i)]);
        double[] pivots = isDominant(a, natural) ? modifiedPivots(triangles[0], triangles[1], diagonal) : diagonal;
        double[] scales = new double[order];
        Arrays.setAll(scales, i -> 1 / Math.sqrt(pivots[i]));
        double[] excess = natural;
        Parallel.forRanges(order, 16, (from, to) -> {
            for (int i = from; i < to; i++) {
                excess[i] = diagonal[i] / pivots[i] - 2;
                for (Triangle triangle : triangles) {
                    for (int k = triangle.starts[i]; k < triangle.starts[i + 1]; k++) {
                        triangle.values[k] *= scales[i] * scales[triangle.columns[k]];
                    }
                }
            }
        });
        return new SplitFactor(operator, twist, scales, triangles[0], excess, triangles[1]);
    }

    /** The entries of the reordered matrix that lie left (-1) or right (1) of the diagonal. */
    private static Triangle triangle(SparseMatrix a, Twist twist, int side) {
        Triangle triangle = new Triangle(a.rows(), (a.storedEntries() - a.rows()) / 2);
        for (int place = 0; place < a.rows(); place++) {
            int i = twist.swap(place);
            int first = a.start(i);
            int last = a.start(i + 1) - 1;
            for (int k = first; k <= last; k++) {
                int at = i < twist.middle() ? k : first + (last - k);
                int column = twist.swap(a.columns()[at]);
                if (side * (column - place) > 0) {
                    triangle.add(column, a.values()[at]);
                }
            }
            triangle.endRow();
        }
        return triangle;
    }

    private static boolean isDominant(SparseMatrix a, double[] diagonal) {
        for (int i = 0; i < a.rows(); i++) {
            double sum = 0;
            for (int k = a.start(i); k < a.start(i + 1); k++) {
                if (a.values()[k] > 0 && a.columns()[k] != i) {
                    return false;
                }
                sum += a.values()[k];
            }
            if (sum < -SLACK * diagonal[i]) {
                return false;
            }
        }
        return true;
    }

    private double[] modifiedPivots(Triangle lower, Triangle upper, double[] diagonal) {
        double[] pivots = new double[diagonal.length];
        double[] rightSums = new double[diagonal.length];
        for (int i = 0; i < pivots.length; i++) {
            for (int k = upper.starts[i]; k < upper.starts[i + 1]; k++) {
                rightSums[i] += upper.values[k];
            }
            double pivot = diagonal[i];
            for (int k = lower.starts[i]; k < lower.starts[i + 1]; k++) {
                int j = lower.columns[k];
                double entry = lower.values[k];
                pivot -= entry / pivots[j] * (entry + relaxation * (rightSums[j] - entry));
            }
            pivots[i] = pivot > SMALLEST_PIVOT * diagonal[i] ? pivot : diagonal[i];
        }
        return pivots;
    }
}
