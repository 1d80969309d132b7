package dev.residua.formats;

import dev.residua.api.Parallel;
import dev.residua.api.SparseMatrix;
import dev.residua.api.Table;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * Reads "from to [weight]" lines as an adjacency matrix or a Laplacian. Nodes are numbered in the order of their ids,
 * which become the names of rows and columns. Repeats count once; loops count only in a directed graph.
 */
final class EdgeListReader {
    private final Source source;
    private final Format format;
    private final Edges edges = new Edges();
    private boolean weighted;

    private EdgeListReader(Source source, Format format) {
        this.source = source;
        this.format = format;
    }

    static Table read(Source source, Format format) throws IOException {
        EdgeListReader reader = new EdgeListReader(source, format);
        reader.findFirstEdge();
        source.text().parse(() -> reader.new Parser());
        return reader.toTable();
    }

    /** Passes comments and one line of column names. */
    private void findFirstEdge() throws IOException {
        TextInput text = source.text();
        for (boolean named = false; !text.isExhausted(); text.skipLines(1)) {
            String line = text.peekLine()
                    .replaceFirst("[#%].*", "")
                    .replaceAll("[,;]", " ")
                    .strip();
            if (!line.isEmpty()) {
                String[] words = line.split("\\s+", 4);
                if (named || Arrays.stream(words).anyMatch(Cells::isNumber)) {
                    weighted = words.length > 2;
                    return;
                }
                named = true;
            }
        }
        throw source.fault("it holds no edges");
    }

    private Table toTable() {
        source.requireMemory(32.0 * edges.size, "numbering the nodes");
        long[] ids = Arrays.copyOf(edges.ends, 2 * edges.size);
        Arrays.sort(ids);
        int nodes = 0;
        for (long id : ids) {
            if (nodes == 0 || ids[nodes - 1] != id) {
                ids[nodes++] = id;
            }
        }
        long[] sorted = Arrays.copyOf(ids, nodes);
        int[] ends = new int[2 * edges.size];
        Parallel.forRanges(ends.length, 50, (from, to) -> {
            for (int k = from; k < to; k++) {
                ends[k] = Arrays.binarySearch(sorted, edges.ends[k]);
            }
        });
        SparseMatrix matrix = pattern(ends, nodes);
        for (int k = 0; k < edges.size; k++) {
            if (format == Format.DIRECTED_EDGES || ends[2 * k] != ends[2 * k + 1]) {
                setWeight(matrix, ends[2 * k], ends[2 * k + 1], k);
                if (format != Format.DIRECTED_EDGES) {
                    setWeight(matrix, ends[2 * k + 1], ends[2 * k], k);
                }
            }
        }
        if (format == Format.LAPLACIAN) {
            subtractFromDegrees(matrix);
        }
        List<String> names = Arrays.stream(sorted).mapToObj(Long::toString).toList();
        return new Table(matrix, names, names);
    }

    /** The matrix's stored entries, each NaN until it is given a weight. */
    private SparseMatrix pattern(int[] ends, int nodes) {
        Triplets entries = new Triplets(source);
        for (int k = 0; k < ends.length; k += 2) {
            if (format == Format.DIRECTED_EDGES || ends[k] != ends[k + 1]) {
                entries.add(ends[k], ends[k + 1], Double.NaN);
            }
        }
        for (int i = 0; format == Format.LAPLACIAN && i < nodes; i++) {
            entries.add(i, i, 0);
        }
        if (format != Format.DIRECTED_EDGES) {
            entries.mirror(1);
        }
        return entries.toMatrix(nodes, nodes);
    }

    private void setWeight(SparseMatrix matrix, int from, int to, int edge) {
        int place = place(matrix, from, to);
        double earlier = matrix.values()[place];
        if (!Double.isNaN(earlier) && earlier != edges.weights[edge]) {
            throw source.fault("the edge " + edges.ends[2 * edge] + " " + edges.ends[2 * edge + 1]
                    + " is listed with two weights, " + earlier + " and " + edges.weights[edge] + "; keep one"
                    + (format == Format.DIRECTED_EDGES ? "" : ", or use --read directed-edges"));
        }
        matrix.values()[place] = edges.weights[edge];
    }

    private static int place(SparseMatrix matrix, int row, int col) {
        return Arrays.binarySearch(matrix.columns(), matrix.start(row), matrix.start(row + 1), col);
    }

    private static void subtractFromDegrees(SparseMatrix matrix) {
        double[] values = matrix.values();
        for (int i = 0; i < matrix.rows(); i++) {
            double degree = 0;
            for (int k = matrix.start(i); k < matrix.start(i + 1); k++) {
                degree += values[k];
                values[k] = -values[k];
            }
            values[place(matrix, i, i)] = degree;
        }
    }

    private final class Edges {
        long[] ends = new long[0];
        double[] weights = new double[0];
        int size;

        void add(long from, long to, double weight) {
            if (size == weights.length) {
                int capacity = (int) Math.min(Triplets.MOST / 2, 1024 + size * 3L / 2);
                if (capacity == size) {
                    throw source.fault("it has more than the limit of " + size + " edges");
                }
                source.requireMemory(24.0 * capacity, "reading over " + size + " edges");
                ends = Arrays.copyOf(ends, 2 * capacity);
                weights = Arrays.copyOf(weights, capacity);
            }
            ends[2 * size] = from;
            ends[2 * size + 1] = to;
            weights[size++] = weight;
        }
    }

    private final class Parser implements TextInput.Parser {
        private final Edges parsed = new Edges();

        @Override
        public void parse(Lines chunk) {
            chunk.replace(',', ' ');
            chunk.replace(';', ' ');
            parsed.size = 0;
            while (chunk.findContent()) {
                long from = chunk.integer("the first node's id", ' ');
                long to = chunk.integer("the second node's id", ' ');
                parsed.add(from, to, weighted ? chunk.real("the weight, which the first edge has") : 1);
                chunk.endLine(weighted ? "two ids and a weight" : "two ids, as for the first edge");
            }
        }

        @Override
        public void commit(Lines chunk) {
            for (int k = 0; k < parsed.size; k++) {
                edges.add(parsed.ends[2 * k], parsed.ends[2 * k + 1], parsed.weights[k]);
            }
        }
    }
}
