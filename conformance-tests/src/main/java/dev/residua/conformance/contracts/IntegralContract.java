package dev.residua.conformance.contracts;

import static dev.residua.conformance.Expect.require;

import dev.residua.api.Method;
import dev.residua.api.Recipe;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Settings;
import dev.residua.api.Slot;
import dev.residua.api.Stop;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import dev.residua.conformance.Reproducibility;
import dev.residua.problems.Average;
import dev.residua.problems.Integral;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A method of {@code integrate} gives intervals that cover, keeps to its budget and hides no bad value. */
public final class IntegralContract implements Contract<Method<Integral, Average>> {
    private static final int SAMPLES = 1000;
    private static final Integral SMOOTH =
            Integral.of(x -> Math.exp(x[0]) + x[1], 2).withPower(2).withSamples(SAMPLES);
    private static final double TRUTH = Math.expm1(2) / 2 + Math.expm1(1) + 1.0 / 3;

    /** The interval is exact for normal draws only, so it is held to 90% in place of its nominal 95%. */
    private static final double MISS_RATE = 0.1;

    @Override
    public Slot<Method<Integral, Average>> slot() {
        return Integral.METHODS;
    }

    @Override
    public List<Check> checks(Recipe<Method<Integral, Average>> subject) {
        Map<String, Consumer<Method<Integral, Average>>> properties = new LinkedHashMap<>();
        properties.put(
                "gives intervals that cover",
                method -> requireCoverage(
                        seed -> method.solve(SMOOTH, Run.of(seed)).answer(), TRUTH));
        properties.put("keeps to its samples", IntegralContract::keepsToItsSamples);
        properties.put(
                "never succeeds on NaN",
                method -> require(
                        !method.solve(Integral.of(x -> Math.sqrt(x[0] - 0.1), 1).withSamples(SAMPLES), Run.of(1))
                                .stop()
                                .isSuccess(),
                        "values that are NaN were passed over"));
        properties.put(
                "gives the same bits at any thread count",
                method -> Reproducibility.requireAtAnyThreadCount(() -> new double[] {
                    method.solve(SMOOTH.withSamples(50_000), Run.of(1)).answer().value()
                }));
        return Checks.of(subject, properties);
    }

    /** A withheld interval counts as a miss, since these problems have light tails. */
    static void requireCoverage(IntFunction<Average> bySeed, double truth) {
        int trials = 300;
        long misses = IntStream.range(0, trials)
                .mapToObj(bySeed)
                .filter(average -> !average.hasInterval()
                        || truth < average.estimate().low()
                        || truth > average.estimate().high())
                .count();
        require(misses <= Binomial.mostMisses(trials, MISS_RATE), "%d of %d intervals at 95%% miss", misses, trials);
    }

    private static void keepsToItsSamples(Method<Integral, Average> method) {
        AtomicLong calls = new AtomicLong();
        Integral counted = Integral.of(
                x -> {
                    calls.incrementAndGet();
                    return Math.abs(x[0] - x[1]);
                },
                2);
        Result<Average> result = method.solve(
                counted.withSamples(SAMPLES), Run.of(Settings.defaults().withTolerance(1e-12)));
        long reported = result.bestEffort().evaluations();
        require(
                calls.get() <= SAMPLES && calls.get() == reported,
                "f was evaluated %d times, with %d allowed and %d reported",
                calls.get(),
                SAMPLES,
                reported);
        require(result.stop() != Stop.CONVERGED || result.error() <= 1e-12, "it converged at %s", result.error());
    }
}
