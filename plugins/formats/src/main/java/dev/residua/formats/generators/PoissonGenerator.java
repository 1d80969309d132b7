package dev.residua.formats.generators;

import dev.residua.api.Factory;
import dev.residua.api.Generator;
import java.util.stream.IntStream;
import dev.residua.api.Key;
import java.util.List;
import java.util.Map;
import dev.residua.api.Memory;
import dev.residua.api.Option;
import dev.residua.api.SparseMatrix;
import dev.residua.api.Table;

/**
 * Finite differences of -lap u on a cubic grid of spacing 1 with u = 0 round it, and upwind differences of a flow along
 * the first axis. Nothing in it is random.
 */
record PoissonGenerator(int size, int dimension, double convection, double shift) implements Generator {
    private static final Option<Integer> SIZE = Shapes.size("size", 30, "The grid points along each axis.");
    private static final Option<Integer> DIMENSION = Option.integer("dimension", 1, 10, "The number of axes.").withDefault(2);
    private static final Option<Double> CONVECTION = Option.real(
                    "convection", 0, 1e100, "The speed of a flow along the first axis, which makes the matrix unsymmetric.")
            .withDefault(0);
    static final Factory<Generator> FACTORY = new Factory<>(
            SLOT,
            "poisson",
            "The sparse matrix a of Poisson's equation on a grid.",
            List.of(SIZE, DIMENSION, CONVECTION, Shapes.SHIFT),
            options -> new PoissonGenerator(options.get(SIZE), options.get(DIMENSION), options.get(CONVECTION), options.get(Shapes.SHIFT)));

    PoissonGenerator {
        Shapes.entries(StrictMath.pow(size, dimension) * (2 * dimension + 1), "size to the power of dimension");
    }

    @Override
    public List<String> tables() {
        return List.of("a");
    }

    @Override
    public Map<String, Table> generate(Key key) {
        int[] strides = IntStream.iterate(1, stride -> stride * size).limit(dimension + 1L).toArray();
        int order = strides[dimension];
        int entries = order + 2 * dimension * (order - order / size);
        Memory.require(4.0 * order + 12.0 * entries, "generating a Poisson matrix of order " + order);
        int[] starts = new int[order + 1];
        int[] columns = new int[entries];
        double[] values = new double[entries];
        int count = 0;
        for (int i = 0; i < order; i++) {
            for (int axis = dimension - 1; axis >= 0; axis--) {
                if (i / strides[axis] % size > 0) {
                    columns[count] = i - strides[axis];
                    values[count++] = axis == 0 ? -1 - convection : -1;
                }
            }
            columns[count] = i;
            values[count++] = 2 * dimension + convection + shift;
            for (int axis = 0; axis < dimension; axis++) {
                if (i / strides[axis] % size < size - 1) {
                    columns[count] = i + strides[axis];
                    values[count++] = -1;
                }
            }
            starts[i + 1] = count;
        }
        return Map.of("a", Table.of(SparseMatrix.wrap(order, order, starts, columns, values)));
    }
}
