package dev.residua.formats.generators;

import java.util.Arrays;
import dev.residua.api.Factory;
import dev.residua.api.Generator;
import dev.residua.api.InputException;
import dev.residua.api.Key;
import java.util.List;
import java.util.Map;
import dev.residua.api.Memory;
import dev.residua.api.Option;
import dev.residua.api.SparseMatrix;
import dev.residua.api.Table;

/**
 * A simple undirected graph whose edges join independently drawn nodes, as in Chung and Lu's model. Node k has the
 * weight k^(1 / skew - 1). Loops and repeats are dropped, so the mean degree falls a little short of the one asked for.
 */
record GraphGenerator(int nodes, double degree, double skew, boolean laplacian, double shift) implements Generator {
    private static final Option<Integer> NODES = Shapes.size("nodes", 1000, "The number of nodes.");
    private static final Option<Double> DEGREE = Option.real(
                    "degree", 0, 1e9, "The mean degree, before loops and repeats are dropped.")
            .withDefault(10);
    private static final Option<Double> SKEW = Option.real(
                    "skew", 1, 10, "1 treats all nodes alike; more gives the degrees a power law.")
            .withDefault(1);
    private static final Option<String> MATRIX = Option.choice("matrix", List.of("adjacency", "laplacian"), "Which matrix of the graph.")
            .withDefault("adjacency");
    static final Factory<Generator> FACTORY = new Factory<>(
            SLOT,
            "graph",
            "The sparse adjacency matrix or Laplacian a of a random graph.",
            List.of(NODES, DEGREE, SKEW, MATRIX, Shapes.SHIFT),
            options -> new GraphGenerator(options.get(NODES), options.get(DEGREE), options.get(SKEW), options.get(MATRIX).equals("laplacian"), options.get(Shapes.SHIFT)));

    GraphGenerator {
        if (degree > nodes - 1) {
            throw new InputException("degree must be below the " + nodes + " nodes, not " + degree);
        }
        Shapes.entries(nodes * (degree + 1), "nodes times degree");
    }

    @Override
    public List<String> tables() {
        return List.of("a");
    }

    @Override
    public Map<String, Table> generate(Key key) {
        int edges = (int) (nodes * degree / 2);
        int diagonal = laplacian || shift != 0 ? nodes : 0;
        Memory.require(28.0 * (2 * edges + diagonal) + 8.0 * nodes, "generating a graph of " + nodes + " nodes");
        int[] rows = new int[2 * edges + diagonal];
        int[] columns = new int[rows.length];
        int count = 0;
        for (int edge = 0; edge < edges; edge++) {
            int one = node(key.uniform(2L * edge));
            int other = node(key.uniform(2L * edge + 1));
            if (one != other) {
                rows[count] = one;
                columns[count++] = other;
                rows[count] = other;
                columns[count++] = one;
            }
        }
        for (int i = 0; i < diagonal; i++) {
            rows[count] = i;
            columns[count++] = i;
        }
        rows = Arrays.copyOf(rows, count);
        columns = Arrays.copyOf(columns, count);
        SparseMatrix a = SparseMatrix.ofTriplets(nodes, nodes, rows, columns, new double[count]);
        // Only now are repeats gone and the degrees known.
        for (int i = 0; i < nodes; i++) {
            double own = shift + (laplacian ? a.start(i + 1) - a.start(i) - 1 : 0);
            for (int k = a.start(i); k < a.start(i + 1); k++) {
                a.values()[k] = a.columns()[k] == i ? own : laplacian ? -1 : 1;
            }
        }
        return Map.of("a", Table.of(a));
    }

    private int node(double uniform) {
        return (int) (nodes * StrictMath.pow(uniform, skew));
    }
}
