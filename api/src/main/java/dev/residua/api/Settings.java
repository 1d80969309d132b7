package dev.residua.api;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** How to solve: an immutable set of choices, each method returning a changed copy. */
public final class Settings {
    private static final Settings DEFAULTS = new Settings();

    private String method = "auto";
    private Map<String, String> options = Map.of();
    private OptionalDouble tolerance = OptionalDouble.empty();
    private long seed;
    private OptionalInt threads = OptionalInt.empty();
    private Listener listener = (iteration, error) -> {};
    private BooleanSupplier cancelled = () -> false;

    private Settings() {}

    /** Hears of progress, on the thread that called the solver. */
    @FunctionalInterface
    public interface Listener {
        /** A round of correction has ended with this error. Rounds count from 1. */
        void corrected(int iteration, double error);

        /** Part of a long task of known size, such as "training", is done. May be called from any thread. */
        default void advanced(String task, long done, long total) {}
    }

    /** Method {@code auto}, the problem kind's own tolerance, seed 0 and every processor. */
    public static Settings defaults() {
        return DEFAULTS;
    }

    private Settings changed(Consumer<Settings> change) {
        Settings copy = new Settings();
        copy.method = method;
        copy.options = options;
        copy.tolerance = tolerance;
        copy.seed = seed;
        copy.threads = threads;
        copy.listener = listener;
        copy.cancelled = cancelled;
        change.accept(copy);
        return copy;
    }

    public Settings withMethod(String name) {
        return changed(copy -> copy.method = name);
    }

    /** Sets an option of the method. Paths nest with dots: {@code with("sketch.nonzeros", 4)}. */
    public Settings with(String path, Object value) {
        Map<String, String> more = new LinkedHashMap<>(options);
        more.put(path, value.toString());
        return changed(copy -> copy.options = Collections.unmodifiableMap(more));
    }

    /** Sets the error to reach, in the measure that the problem kind defines. */
    public Settings withTolerance(double value) {
        if (!(value > 0 && value < Double.POSITIVE_INFINITY)) {
            throw new InputException("the tolerance must be a positive number, not " + value);
        }
        return changed(copy -> copy.tolerance = OptionalDouble.of(value));
    }

    public Settings withSeed(long value) {
        return changed(copy -> copy.seed = value);
    }

    /** Limits the threads, the caller included. The count changes no bit of the answer. */
    public Settings withThreads(int count) {
        if (count < 1) {
            throw new InputException("the thread count must be at least 1, not " + count);
        }
        return changed(copy -> copy.threads = OptionalInt.of(count));
    }

    public Settings withListener(Listener value) {
        return changed(copy -> copy.listener = value);
    }

    /** Makes the solve throw {@code CancellationException} before its next pass once this is true, as an interrupt does. */
    public Settings withCancellation(BooleanSupplier isCancelled) {
        return changed(copy -> copy.cancelled = isCancelled);
    }

    public String method() {
        return method;
    }

    public Map<String, String> options() {
        return options;
    }

    public OptionalDouble tolerance() {
        return tolerance;
    }

    public long seed() {
        return seed;
    }

    public int threads() {
        return threads.orElseGet(Parallel::threads);
    }

    Listener listener() {
        return listener;
    }

    boolean isCancelled() {
        return cancelled.getAsBoolean();
    }
}
