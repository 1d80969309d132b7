package dev.residua.conformance;

import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * One named property of a plugin.
 *
 * @param name what holds, as a phrase: "is linear"
 * @param body returns if the property holds; fails through {@link Expect}, or by throwing anything
 */
public record Check(String name, Body body) {
    /** A check takes about a second at most, so only a hang comes near this. */
    public static final Duration TIME_LIMIT = Duration.ofSeconds(60);

    /** The work of a check. */
    @FunctionalInterface
    public interface Body {
        void run() throws Exception;
    }

    /** Runs the check on a daemon thread, which is interrupted and abandoned at the time limit. */
    public Verdict run(Duration limit) {
        FutureTask<Verdict> task = new FutureTask<>(() -> {
            body.run();
            return new Verdict(Verdict.Status.PASSED, "", Optional.empty());
        });
        Thread worker = new Thread(task, "residua-check");
        worker.setDaemon(true);
        worker.start();
        try {
            return task.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException failed) {
            return Verdict.of(Objects.requireNonNullElse(failed.getCause(), failed));
        } catch (TimeoutException hung) {
            String message = "did not finish within " + limit.toMillis() / 1000.0 + " s";
            AssertionError where = new AssertionError(message, hung);
            where.setStackTrace(worker.getStackTrace());
            return Verdict.of(where);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the check '" + name + "' was interrupted");
        } finally {
            task.cancel(true);
        }
    }
}
