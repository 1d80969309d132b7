package dev.residua.api;

import java.io.Serial;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** One solve's random key, tolerance, cost counters and cancellation. A run and its children share all but the key. */
public final class Run implements Serializable {
    private final Key key;
    private final Log log;

    /** What a run and its children record. */
    private static final class Log {
        final Settings settings;
        final String method;
        final Map<String, String> options;
        final AtomicLong passes = new AtomicLong();
        final List<Double> history = new ArrayList<>();
        final Map<String, String> details = new LinkedHashMap<>();
        final Set<String> warnings = new LinkedHashSet<>();
        final Map<String, Supplier<Figure>> figures = new LinkedHashMap<>();

        Log(Settings settings, String method, Map<String, String> options) {
            this.settings = settings;
            this.method = method;
            this.options = options;
        }
    }

    private Run(Key key, Log log) {
        this.key = key;
        this.log = log;
    }

    /** A run for calling a plugin directly, with default settings. */
    public static Run of(long seed) {
        return of(Settings.defaults().withSeed(seed));
    }

    /** A run for calling a plugin directly. */
    public static Run of(Settings settings) {
        return of(settings, "custom", Map.of());
    }

    static Run of(Settings settings, String method, Map<String, String> options) {
        return new Run(Key.of(settings.seed()), new Log(settings, method, options));
    }

    /** A run that is sent to another process takes its key alone. */
    @Serial
    private Object writeReplace() {
        return new Sent(key);
    }

    private record Sent(Key key) implements Serializable {
        @Serial
        private Object readResolve() {
            return new Run(key, new Log(Settings.defaults(), "custom", Map.of()));
        }
    }

    public Key key() {
        return key;
    }

    /** The same run with an independent key. */
    public Run child(String name) {
        return new Run(key.child(name), log);
    }

    /** The same run with an independent key. */
    public Run child(long index) {
        return new Run(key.child(index), log);
    }

    /** The caller's tolerance; empty for the problem kind's default. */
    public OptionalDouble tolerance() {
        return log.settings.tolerance();
    }

    /** Counts a sweep over the data or a product with it, after {@link #checkCancelled()}. */
    public void countPass() {
        checkCancelled();
        log.passes.incrementAndGet();
    }

    public long passes() {
        return log.passes.get();
    }

    /** Records a round of correction and tells the listener. */
    public void countIteration(double error) {
        int iteration;
        synchronized (log) {
            log.history.add(error);
            iteration = log.history.size();
        }
        log.settings.listener().corrected(iteration, error);
        checkCancelled();
    }

    /** Tells the listener how far a long task has come, after {@link #checkCancelled()}. */
    public void advance(String task, long done, long total) {
        checkCancelled();
        log.settings.listener().advanced(task, done, total);
    }

    /** The error after the first round, for a method whose start has none of its own. */
    public OptionalDouble firstError() {
        synchronized (log) {
            return log.history.stream().mapToDouble(Double::doubleValue).findFirst();
        }
    }

    /** Throws {@link CancellationException} if the caller has cancelled or the thread is interrupted. */
    public void checkCancelled() {
        if (log.settings.isCancelled() || Thread.currentThread().isInterrupted()) {
            throw new CancellationException("the solve was cancelled");
        }
    }

    /** Records a choice that the solve made for itself, replacing an earlier one of the same name. */
    public void detail(String name, Object value) {
        synchronized (log) {
            log.details.put(name, value.toString());
        }
    }

    /** Offers a figure of such a choice, replacing an earlier one of the same name. It is made only if it is drawn. */
    public void figure(String name, Supplier<Figure> figure) {
        synchronized (log) {
            log.figures.put(name, figure);
        }
    }

    /** Records something that the user should know before relying on the answer. */
    public void warn(String warning) {
        synchronized (log) {
            log.warnings.add(warning);
        }
    }

    /** An answer together with everything recorded so far. */
    public <A> Result<A> result(A answer, Stop stop, double initialError, double error) {
        synchronized (log) {
            return new Result<>(
                    answer,
                    stop,
                    initialError,
                    error,
                    List.copyOf(log.history),
                    passes(),
                    log.settings.seed(),
                    log.method,
                    log.options,
                    Collections.unmodifiableMap(new LinkedHashMap<>(log.details)),
                    List.copyOf(log.warnings),
                    List.copyOf(log.figures.values()));
        }
    }
}
