package dev.residua.problems;

import dev.residua.api.RowSource;
import dev.residua.kernels.Kernels;

/**
 * What work on rows outside the heap costs, in operations of the dense product. The rates are fixed, so that a seed
 * always leads to the same choice of solver.
 */
public final class Passes {
    /** For each entry and vector lane: eight times what an entry in memory costs. */
    private static final double FETCH = 32;

    /** For each entry of a partial sum and vector lane, to serialise, send and add it. */
    private static final double SEND = 128;

    /** For each part of a cluster and vector lane: the few milliseconds in which a task is launched. */
    private static final double LAUNCH = 3e7;

    /** More than the bytes that serialisation adds to a matrix. */
    private static final double ENVELOPE = 1024;

    private Passes() {}

    /** Of one pass with a small sum. */
    public static double cost(RowSource rows) {
        return Kernels.lanes() * (FETCH * (rows.storedEntries() + 4.0 * rows.rows()) + LAUNCH * parts(rows));
    }

    /** Of bringing together the partial sums of a pass. */
    public static double sending(RowSource rows, double entries) {
        return Kernels.lanes() * SEND * entries * parts(rows);
    }

    /** Whether the source can return a sum of this many entries. */
    public static boolean canReturn(RowSource rows, double entries) {
        return rows.cluster()
                .map(cluster -> 8 * entries + ENVELOPE < cluster.largestSum())
                .orElse(true);
    }

    /** Of the products in a Gram matrix, dense or sparse. */
    public static double gram(double rows, double cols, double storedEntries) {
        double perRow = storedEntries / rows;
        return Math.min(rows * cols * cols, 20.0 * Kernels.lanes() * rows * perRow * perRow);
    }

    private static int parts(RowSource rows) {
        return rows.cluster().map(RowSource.Cluster::parts).orElse(0);
    }
}
