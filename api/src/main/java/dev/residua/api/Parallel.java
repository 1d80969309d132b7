package dev.residua.api;

import java.util.function.IntConsumer;
import java.util.function.Supplier;

/**
 * Runs independent pieces of work on the calling thread and shared daemon helpers.
 *
 * <p>The caller always takes part, so any number of threads may call at once and none waits for a free helper. Work
 * started from inside a piece runs on that piece's thread. Results keep their bits at any thread count as long as the
 * pieces are cut by the data's shape alone and partial sums are added in the order of their indices.
 */
public final class Parallel {
    /** Roughly the operations that pay for handing a piece to another thread. */
    private static final long OPERATIONS_PER_PIECE = 1 << 17;

    private static final int MOST_RANGES = 64;
    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();
    private static final ThreadLocal<Integer> LIMIT = ThreadLocal.withInitial(() -> PROCESSORS);

    private Parallel() {}

    /** Work on the indices from {@code from} up to, but not including, {@code to}. */
    @FunctionalInterface
    public interface Range {
        void run(int from, int to);
    }

    /** How many threads work started here may use. */
    public static int threads() {
        return LIMIT.get();
    }

    /** Computes a value with at most this many threads, the caller included. */
    public static <T> T withThreads(int threads, Supplier<T> work) {
        int outer = limit(Math.max(1, threads));
        try {
            return work.get();
        } finally {
            limit(outer);
        }
    }

    /** Sets this thread's limit and returns the one before. */
    static int limit(int threads) {
        int outer = LIMIT.get();
        LIMIT.set(threads);
        return outer;
    }

    /** Runs pieces 0 to {@code count - 1}, started in that order, and rethrows the first failure once all have ended. */
    public static void forEach(int count, IntConsumer piece) {
        int threads = count <= 1 ? 1 : Math.min(count, threads());
        if (threads == 1) {
            for (int i = 0; i < count; i++) {
                piece.accept(i);
            }
        } else {
            new Job(count, piece).runWith(threads - 1);
        }
    }

    /** Cuts {@code count} indices, each costing about the given number of operations, into ranges and runs them. */
    public static void forRanges(int count, long operationsEach, Range range) {
        int pieces = pieces((double) count * operationsEach, Math.min(count, MOST_RANGES));
        forEach(pieces, p -> range.run(boundary(count, pieces, p), boundary(count, pieces, p + 1)));
    }

    /** Into how many pieces, at most {@code most}, to cut this much work: a power of two that ignores the thread count. */
    public static int pieces(double operations, int most) {
        return Integer.highestOneBit((int) Math.max(1, Math.min(most, operations / OPERATIONS_PER_PIECE)));
    }

    /** The first of {@code count} indices that belongs to a piece, when they are shared out evenly. */
    public static int boundary(int count, int pieces, int piece) {
        return (int) ((long) count * piece / pieces);
    }
}
