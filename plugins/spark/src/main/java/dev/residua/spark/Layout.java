package dev.residua.spark;

import dev.residua.api.InputException;
import dev.residua.api.RowBlock;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.Kernels;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.api.java.JavaRDD;

/**
 * What the job that packs the rows finds out.
 *
 * @param starts the global number of each partition's first row, and then the number of rows
 * @param kernels those that the executors run
 */
record Layout(long[] starts, int cols, long storedEntries, String kernels) implements Serializable {
    static Layout of(JavaRDD<Parcel<RowBlock>> blocks) {
        List<Parcel<Layout>> parts = blocks.mapPartitions(
                        part -> List.of(new Parcel<>(ofPartition(part))).iterator())
                .collect();
        long[] starts = new long[parts.size() + 1];
        long stored = 0;
        int cols = 0;
        Set<String> kernels = new TreeSet<>();
        for (int p = 0; p < parts.size(); p++) {
            Layout part = parts.get(p).contents();
            if (part.rows() > 0) {
                Packing.requireWidth(starts[p] == 0 ? part.cols : cols, part.cols);
                cols = part.cols;
            }
            starts[p + 1] = starts[p] + part.rows();
            stored += part.storedEntries;
            kernels.add(part.kernels);
        }
        return new Layout(starts, cols, stored, String.join(" ", kernels));
    }

    private static Layout ofPartition(Iterator<Parcel<RowBlock>> blocks) {
        long rows = 0;
        long stored = 0;
        int cols = 0;
        while (blocks.hasNext()) {
            StoredMatrix a = blocks.next().contents().a();
            Packing.requireWidth(rows == 0 ? a.cols() : cols, a.cols());
            cols = a.cols();
            rows += a.rows();
            stored += a.storedEntries();
        }
        return new Layout(new long[] {0, rows}, cols, stored, Kernels.name());
    }

    long rows() {
        return starts[starts.length - 1];
    }

    /** A block of a partition under its global row numbers. */
    RowBlock place(int partition, RowBlock block) {
        return new RowBlock(starts[Math.min(partition, starts.length - 1)] + block.firstRow(), block.a(), block.b());
    }

    /** A lost partition is made again from its source, and sums over other rows would silently be another problem's. */
    void requireRows(int partition, long found) {
        if (found != starts[partition + 1] - starts[partition]) {
            throw new InputException(
                    "partition " + partition
                            + " had other rows when it was computed again; checkpoint the data, or make its source deterministic");
        }
    }
}
