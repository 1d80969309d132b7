package dev.residua.trace;

import dev.residua.api.Memory;
import dev.residua.api.Parallel;
import dev.residua.api.Run;
import dev.residua.api.SparseMatrix;
import java.util.Arrays;

/**
 * tr A^3 of a sparse symmetric matrix, exactly. Each edge is kept only at its end of lower degree, so every triangle is
 * met once and no list is longer than the square root of the entries (Chiba and Nishizeki, 1985).
 */
final class Triangles {
    private static final int MOST_PIECES = 16;

    private Triangles() {}

    /** A generous estimate of the work, in operations of the dense product. */
    static double cost(SparseMatrix a) {
        double longest = Math.sqrt((double) a.storedEntries());
        double wedges = 0;
        for (int i = 0; i < a.rows(); i++) {
            double degree = a.start(i + 1) - a.start(i);
            wedges += degree * Math.min(degree, longest);
        }
        return 10 * wedges + 400.0 * a.storedEntries();
    }

    static double traceOfCube(SparseMatrix a, Run run) {
        int n = a.rows();
        int[] degrees = new int[n];
        Arrays.setAll(degrees, i -> a.start(i + 1) - a.start(i));
        int[] starts = new int[n + 1];
        double[] terms = new double[n];
        Parallel.forRanges(n, 8 * (1 + a.storedEntries() / n), (from, to) -> {
            for (int i = from; i < to; i++) {
                double own = 0;
                double squares = 0;
                for (int k = a.start(i); k < a.start(i + 1); k++) {
                    int j = a.columns()[k];
                    own += j == i ? a.values()[k] : 0;
                    squares += j == i ? 0 : a.values()[k] * a.values()[k];
                    starts[i + 1] += precedes(degrees, i, j) ? 1 : 0;
                }
                terms[i] = own * (own * own + 3 * squares);
            }
        });
        for (int i = 0; i < n; i++) {
            starts[i + 1] += starts[i];
        }
        Memory.require(12.0 * starts[n] + 8.0 * n * Parallel.threads(), "counting triangles");
        int[] columns = new int[starts[n]];
        double[] values = new double[starts[n]];
        Parallel.forRanges(n, 8 * (1 + a.storedEntries() / n), (from, to) -> {
            for (int i = from, at = starts[from]; i < to; i++) {
                for (int k = a.start(i); k < a.start(i + 1); k++) {
                    if (precedes(degrees, i, a.columns()[k])) {
                        columns[at] = a.columns()[k];
                        values[at++] = a.values()[k];
                    }
                }
            }
        });
        run.countPass();
        int pieces = Parallel.pieces(32.0 * starts[n], MOST_PIECES);
        Parallel.forEach(pieces, piece -> {
            double[] row = new double[n];
            for (int i = Parallel.boundary(n, pieces, piece); i < Parallel.boundary(n, pieces, piece + 1); i++) {
                terms[i] += 6 * trianglesAt(i, starts, columns, values, row);
            }
        });
        return Arrays.stream(terms).sum();
    }

    private static boolean precedes(int[] degrees, int i, int j) {
        return degrees[i] < degrees[j] || (degrees[i] == degrees[j] && i < j);
    }

    /** The weight of the triangles whose first corner is i. {@code row} is zero before and after. */
    private static double trianglesAt(int i, int[] starts, int[] columns, double[] values, double[] row) {
        for (int k = starts[i]; k < starts[i + 1]; k++) {
            row[columns[k]] = values[k];
        }
        double sum = 0;
        for (int k = starts[i]; k < starts[i + 1]; k++) {
            double closed = 0;
            for (int next = starts[columns[k]], end = starts[columns[k] + 1]; next < end; next++) {
                closed += values[next] * row[columns[next]];
            }
            sum += values[k] * closed;
        }
        for (int k = starts[i]; k < starts[i + 1]; k++) {
            row[columns[k]] = 0;
        }
        return sum;
    }
}
