package dev.residua.api;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** One call of {@link Parallel#forEach}: pieces that the caller and its helpers claim one at a time. */
final class Job {
    /** Waking a parked thread costs as much as a small kernel, so threads spin this long for the next one first. */
    private static final long SPIN_NANOSECONDS = 200_000;

    private static final int MOST_HELPERS = 256;
    private static final Queue<Job> INVITATIONS = new ConcurrentLinkedQueue<>();
    private static final AtomicInteger SPINNING = new AtomicInteger();
    private static final AtomicInteger AWAKE = new AtomicInteger();
    private static final ExecutorService HELPERS = Executors.newCachedThreadPool(work -> {
        Thread helper = new Thread(work, "residua-helper");
        helper.setDaemon(true);
        return helper;
    });

    private final int count;
    private final IntConsumer piece;
    private final Thread caller = Thread.currentThread();
    private final AtomicInteger claimed = new AtomicInteger();
    private final AtomicInteger finished = new AtomicInteger();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    Job(int count, IntConsumer piece) {
        this.count = count;
        this.piece = piece;
    }

    void runWith(int helpers) {
        for (int i = 0; i < helpers; i++) {
            INVITATIONS.add(this);
        }
        // Callers share the helpers, so that many of them at once do not multiply the threads.
        int wanted =
                Math.min(MOST_HELPERS, Math.max(helpers, Runtime.getRuntime().availableProcessors() - 1));
        for (int i = SPINNING.get(); i < helpers && AWAKE.get() < wanted; i++) {
            AWAKE.incrementAndGet();
            HELPERS.execute(Job::help);
        }
        work();
        while (INVITATIONS.remove(this)) {
            // An invitation that nobody took would keep the job's data alive.
        }
        long deadline = System.nanoTime() + SPIN_NANOSECONDS;
        while (finished.get() < count) {
            if (System.nanoTime() - deadline < 0) {
                Thread.onSpinWait();
            } else {
                LockSupport.park(this);
            }
        }
        rethrowFailure();
    }

    private void rethrowFailure() {
        Throwable thrown = failure.get();
        if (thrown instanceof Error error) {
            throw error;
        }
        if (thrown != null) {
            throw thrown instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(thrown);
        }
    }

    private void work() {
        int outer = Parallel.limit(1);
        for (int i = claimed.getAndIncrement(); i < count; i = claimed.getAndIncrement()) {
            try {
                if (failure.get() == null) {
                    piece.accept(i);
                }
            } catch (Throwable thrown) {
                failure.compareAndSet(null, thrown);
            }
            if (finished.incrementAndGet() == count && !caller.equals(Thread.currentThread())) {
                LockSupport.unpark(caller);
            }
        }
        Parallel.limit(outer);
    }

    private static void help() {
        for (Job job = awaitInvitation(); job != null; job = awaitInvitation()) {
            job.work();
        }
        AWAKE.decrementAndGet();
        // A caller that saw this thread spinning a moment ago has woken nobody else.
        if (!INVITATIONS.isEmpty()) {
            AWAKE.incrementAndGet();
            HELPERS.execute(Job::help);
        }
    }

    private static @Nullable Job awaitInvitation() {
        SPINNING.incrementAndGet();
        long deadline = System.nanoTime() + SPIN_NANOSECONDS;
        Job job = INVITATIONS.poll();
        while (job == null && System.nanoTime() - deadline < 0) {
            Thread.onSpinWait();
            job = INVITATIONS.poll();
        }
        SPINNING.decrementAndGet();
        return job;
    }
}
