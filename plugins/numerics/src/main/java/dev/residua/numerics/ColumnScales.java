package dev.residua.numerics;

import dev.residua.api.Matrix;
import dev.residua.api.RowBlock;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import java.util.Arrays;

/** Powers of two that bring each column's largest entry near 1, so that squares neither overflow nor vanish. */
public final class ColumnScales {
    private static final int HARMLESS_EXPONENT = 300;

    private ColumnScales() {}

    /** Of [A b], in one pass that also refuses entries that are not finite. */
    public static double[] of(RowSource data, Run run) {
        int cols = data.cols() + data.targets();
        RowTask<double[]> largest = new RowTask<>() {
            @Override
            public double[] start() {
                return new double[cols];
            }

            @Override
            public void add(RowBlock block, double[] sum) {
                raise(block.a(), sum, 0);
                raise(block.b(), sum, block.a().cols());
                if (!Arrays.stream(sum).allMatch(Double::isFinite)) {
                    block.a().requireFinite("A", block.firstRow());
                    block.b().requireFinite("b", block.firstRow());
                }
            }

            @Override
            public void merge(double[] other, double[] sum) {
                raise(Matrix.ofRows(other), sum, 0);
            }
        };
        return reciprocals(data.sum(largest, run));
    }

    static double[] of(Matrix finite) {
        double[] largest = new double[finite.cols()];
        raise(finite, largest, 0);
        return reciprocals(largest);
    }

    /** Whether the columns can be factored as they are. */
    public static boolean areHarmless(double[] scales) {
        return Arrays.stream(scales).allMatch(scale -> Math.abs(Math.getExponent(scale)) <= HARMLESS_EXPONENT);
    }

    private static double[] reciprocals(double[] largest) {
        return Arrays.stream(largest)
                .map(entry -> entry == 0 ? 1 : Math.scalb(1.0, -Math.getExponent(entry)))
                .toArray();
    }

    private static void raise(StoredMatrix matrix, double[] largest, int first) {
        if (matrix instanceof SparseMatrix sparse) {
            for (int k = sparse.start(0); k < sparse.start(sparse.rows()); k++) {
                int j = first + sparse.columns()[k];
                largest[j] = Math.max(largest[j], Math.abs(sparse.values()[k]));
            }
            return;
        }
        Matrix dense = matrix.toDense();
        for (int i = 0; i < dense.rows(); i++) {
            double[] row = dense.array(i);
            int at = dense.offset(i);
            for (int j = 0; j < dense.cols(); j++) {
                double entry = Math.abs(row[at + j]);
                if (entry > largest[first + j] || Double.isNaN(entry)) {
                    largest[first + j] = entry;
                }
            }
        }
    }
}
