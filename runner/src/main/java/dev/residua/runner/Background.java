package dev.residua.runner;

import dev.residua.api.Parallel;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** Work on a thread of its own, under the starting thread's limit on threads. Closing abandons it. */
final class Background<T> implements AutoCloseable {
    private final FutureTask<T> task;

    Background(Supplier<T> work) {
        int threads = Parallel.threads();
        task = new FutureTask<>(() -> Parallel.withThreads(threads, work));
        Thread thread = new Thread(task, "residua-background");
        thread.setDaemon(true);
        thread.start();
    }

    /** The work's value. Its failure is the cause of the exception thrown here. */
    T await() {
        try {
            return task.get();
        } catch (ExecutionException failed) {
            throw new IllegalStateException(failed);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(interrupted);
        }
    }

    @Override
    public void close() {
        task.cancel(true);
    }
}
