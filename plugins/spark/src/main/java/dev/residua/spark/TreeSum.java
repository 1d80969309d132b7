package dev.residua.spark;

import dev.residua.api.Parallel;
import dev.residua.api.RowBlock;
import dev.residua.api.RowTask;
import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.Partitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * One pass over the blocks. Partial sums are merged in the order of their partitions, where Spark's own reductions take
 * them as they arrive, so no retry or slow executor changes a bit of the result.
 *
 * @param bytes of one partial sum
 */
record TreeSum<S>(RowTask<S> task, Layout layout, long bytes) implements Serializable {
    /** A node takes in about this much, so that small sums need no shuffle and large ones crowd nobody. */
    private static final long BYTES_PER_NODE = 16 << 20;

    private static final int FEWEST_BRANCHES = 4;
    private static final int MOST_BRANCHES = 1024;

    /** Sums the blocks, with no more than {@code room} bytes arriving at the driver. */
    S over(JavaRDD<Parcel<RowBlock>> blocks, long room) {
        int branches = (int) Math.max(FEWEST_BRANCHES, Math.min(MOST_BRANCHES, BYTES_PER_NODE / bytes));
        JavaRDD<Parcel<S>> sums = blocks.mapPartitionsWithIndex(this::sumPartition, false);
        for (int parts = sums.getNumPartitions();
                parts > branches || (parts > 1 && parts * bytes > room);
                parts = sums.getNumPartitions()) {
            sums = sums.mapPartitionsToPair(TreeSum::numbered)
                    .repartitionAndSortWithinPartitions(new Neighbours(parts, branches))
                    .values()
                    .mapPartitions(this::merged);
        }
        Iterator<Parcel<S>> total = merged(sums.collect().iterator());
        return total.hasNext() ? total.next().contents() : task.start();
    }

    private Iterator<Parcel<S>> sumPartition(int partition, Iterator<Parcel<RowBlock>> blocks) {
        if (!blocks.hasNext()) {
            layout.requireRows(partition, 0);
            return Collections.emptyIterator();
        }
        return onExecutor(() -> {
            S sum = task.start();
            long rows = 0;
            while (blocks.hasNext()) {
                RowBlock block = blocks.next().contents();
                task.add(layout.place(partition, block), sum);
                rows += block.rows();
            }
            layout.requireRows(partition, rows);
            return List.of(new Parcel<>(sum)).iterator();
        });
    }

    /** Keeps the kernels to the cores that Spark has given to this task. */
    static <T> T onExecutor(Supplier<T> work) {
        TaskContext context = TaskContext.get();
        return context == null
                ? work.get()
                : Parallel.withThreads(context.cpuAmount().intValue(), work);
    }

    private static <T> Iterator<Tuple2<Integer, T>> numbered(Iterator<T> sum) {
        return sum.hasNext()
                ? List.of(new Tuple2<>(TaskContext.getPartitionId(), sum.next()))
                        .iterator()
                : Collections.emptyIterator();
    }

    private Iterator<Parcel<S>> merged(Iterator<Parcel<S>> parts) {
        if (!parts.hasNext()) {
            return parts;
        }
        return onExecutor(() -> {
            Parcel<S> sum = parts.next();
            parts.forEachRemaining(other -> task.merge(other.contents(), sum.contents()));
            return List.of(sum).iterator();
        });
    }

    /** Sends each run of consecutive partitions to one node. */
    private static final class Neighbours extends Partitioner {
        private static final long serialVersionUID = 1;

        private final int parts;
        private final int branches;

        Neighbours(int parts, int branches) {
            this.parts = parts;
            this.branches = branches;
        }

        @Override
        public int numPartitions() {
            return (parts + branches - 1) / branches;
        }

        @Override
        public int getPartition(Object partition) {
            return (Integer) partition / branches;
        }
    }
}
