package dev.residua.integrals;

import dev.residua.api.InputException;
import dev.residua.api.Method;
import dev.residua.api.Option;
import dev.residua.api.Options;
import dev.residua.api.ProblemKind;
import dev.residua.api.Report;
import dev.residua.api.Slot;
import dev.residua.problems.Average;
import dev.residua.problems.Integral;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The {@code integrate} command. */
final class IntegrateKind implements ProblemKind<Integral, Average> {
    private static final Input FORMULA =
            new Input("FORMULA", true, "f, in x1 to xD, sum_x and sumsq_x, such as 'exp(-sumsq_x)'.");
    private static final Option<Integer> DIMENSION =
            Option.integer("dimension", 1, Integral.LARGEST_DIMENSION, "D, the number of coordinates; required.");
    private static final Option<Double> POWER =
            Option.real("power", 1e-6, 1e6, "Integrates f to this power.").withDefault(1);

    private static final Option<Long> SAMPLES = Option.count(
            "samples", Integral.FEWEST_SAMPLES, Integral.MOST_SAMPLES, "The evaluations of f; with --tol, the most.");

    @Override
    public String name() {
        return "integrate";
    }

    @Override
    public String summary() {
        return "Integrates a formula over the unit cube, with a 95% interval.";
    }

    @Override
    public Slot<Method<Integral, Average>> methods() {
        return Integral.METHODS;
    }

    @Override
    public List<Input> inputs() {
        return List.of(FORMULA);
    }

    @Override
    public List<Option<?>> options() {
        return List.of(DIMENSION, POWER, SAMPLES);
    }

    @Override
    public Map<String, String> outputs() {
        return Map.of();
    }

    @Override
    public Loaded<Integral, Average> load(Request request) {
        Options options = request.options();
        int dimension = options.find(DIMENSION)
                .orElseThrow(() -> new InputException("integrate needs --dimension, the number of coordinates"));
        Integral integral = Formulas.integral(request.argument(FORMULA).orElseThrow(), dimension)
                .withPower(options.get(POWER));
        return new Loaded<>(
                options.find(SAMPLES).map(integral::withSamples).orElse(integral),
                result -> report(result.bestEffort()));
    }

    private static Report report(Average average) {
        Map<String, Object> values = AverageReport.values(average);
        values.put("evaluations", average.evaluations());
        values.put("interval_valid", average.hasInterval());
        List<String> summary = List.of(
                "integral " + AverageReport.describe(average.estimate()),
                String.format(
                        Locale.ROOT,
                        "gain     %.3g in variance over plain Monte Carlo, from %d samples (%d evaluations in all)",
                        average.gain(),
                        average.estimate().samples(),
                        average.evaluations()));
        return new Report(Map.of(), values, Double.isNaN(average.value()) ? List.of() : summary, List.of());
    }
}
