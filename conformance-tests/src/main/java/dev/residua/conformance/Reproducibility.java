package dev.residua.conformance;

import static dev.residua.conformance.Expect.requireSameBits;

import dev.residua.api.Parallel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks that a computation gives the same bits however it is scheduled. */
public final class Reproducibility {
    private static final int CALLERS = 3;
    private static final int ROUNDS = 3;

    private Reproducibility() {}

    /** Requires the same numbers on a second run, and with 2 and 3 threads as with 1. */
    public static void requireAtAnyThreadCount(Supplier<double[]> work) {
        double[] serial = Parallel.withThreads(1, work);
        requireSameBits(serial, Parallel.withThreads(1, work), "a second run with the same seed");
        for (int threads = 2; threads <= 3; threads++) {
            requireSameBits(serial, Parallel.withThreads(threads, work), "with " + threads + " threads in place of 1");
        }
    }

    /**
     * Requires that callers who share a plugin at the same time get what each gets alone. A race can escape this.
     *
     * @param work different work, on one shared instance, for each caller's number
     */
    public static void requireForConcurrentCallers(IntFunction<double[]> work)
            throws InterruptedException, ExecutionException {
        CyclicBarrier start = new CyclicBarrier(CALLERS);
        List<double[]> alone = IntStream.range(0, CALLERS).mapToObj(work).toList();
        List<FutureTask<List<double[]>>> callers = new ArrayList<>();
        for (int caller = 0; caller < CALLERS; caller++) {
            int number = caller;
            FutureTask<List<double[]>> task = new FutureTask<>(() -> {
                start.await();
                return Stream.generate(() -> work.apply(number)).limit(ROUNDS).toList();
            });
            callers.add(task);
            Thread thread = new Thread(task, "residua-check-caller");
            thread.setDaemon(true);
            thread.start();
        }
        for (int caller = 0; caller < CALLERS; caller++) {
            for (double[] together : callers.get(caller).get()) {
                requireSameBits(alone.get(caller), together, "called from " + CALLERS + " threads at once");
            }
        }
    }
}
