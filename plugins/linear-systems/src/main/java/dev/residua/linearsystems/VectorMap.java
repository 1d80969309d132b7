package dev.residua.linearsystems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import java.util.function.BiConsumer;

/** A square operator that works on one array at a time, as the inner loops of Krylov methods want it. */
interface VectorMap extends Operator {
    /** Overwrites y with the image of x. */
    void map(double[] x, double[] y);

    @Override
    default int cols() {
        return rows();
    }

    @Override
    default void apply(Matrix x, Matrix y) {
        if (x.rows() != rows() || y.rows() != rows() || x.cols() != y.cols()) {
            throw new InputException(
                    "an operator of order " + rows() + " cannot map " + x.shape() + " to " + y.shape());
        }
        double[] image = new double[rows()];
        for (int j = 0; j < x.cols(); j++) {
            map(x.column(j), image);
            Matrix.ofColumn(image).copyTo(y.columnRange(j, j + 1));
        }
    }

    static VectorMap of(int order, BiConsumer<double[], double[]> action) {
        return new VectorMap() {
            @Override
            public int rows() {
                return order;
            }

            @Override
            public void map(double[] x, double[] y) {
                action.accept(x, y);
            }
        };
    }

    static VectorMap of(Operator operator) {
        return operator instanceof VectorMap direct ? direct : new OfOperator(operator);
    }

    /** An operator that may have a quicker way with a block of vectors, and keeps it. */
    record OfOperator(Operator operator) implements VectorMap {
        @Override
        public int rows() {
            return operator.rows();
        }

        @Override
        public void map(double[] x, double[] y) {
            operator.apply(Matrix.ofColumn(x), Matrix.ofColumn(y));
        }

        @Override
        public void apply(Matrix x, Matrix y) {
            operator.apply(x, y);
        }
    }
}
