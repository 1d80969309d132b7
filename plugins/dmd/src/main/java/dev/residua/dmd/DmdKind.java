package dev.residua.dmd;

import dev.residua.api.Memory;
import dev.residua.api.Method;
import dev.residua.api.Option;
import dev.residua.api.Options;
import dev.residua.api.ProblemKind;
import dev.residua.api.Slot;
import dev.residua.problems.Decomposition;
import dev.residua.problems.DmdProblem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** The {@code dmd} command. */
final class DmdKind implements ProblemKind<DmdProblem, Decomposition> {
    private static final int MOST = Integer.MAX_VALUE;
    private static final Input X = new Input("X", true, "Snapshots at equal steps of time, by default a column each.");
    private static final Option<Integer> RANK = Option.integer(
            "rank", 1, MOST, "The most modes, two for each frequency; by default those above the noise.");
    private static final Option<String> SNAPSHOTS = Option.choice(
                    "snapshots",
                    List.of("columns", "rows"),
                    "Which way the snapshots lie. A single column is always a series in time.")
            .withDefault("columns");
    private static final Option<Double> DT = Option.real(
                    "dt", 1e-300, Double.POSITIVE_INFINITY, "The time between snapshots.")
            .withDefault(1);
    private static final Option<Integer> DELAYS = Option.integer(
                    "delays", 1, MOST, "How many consecutive snapshots make a state.")
            .withDefault(1);
    private static final Option<Integer> FORECAST = Option.integer(
                    "forecast", 0, MOST, "How many snapshots to predict after the last.")
            .withDefault(0);
    private static final Option<Integer> HOLD_OUT = Option.integer(
                    "hold-out",
                    0,
                    MOST,
                    "Keeps this many last snapshots from the fit, and reports their forecast_error.")
            .withDefault(0);

    @Override
    public String name() {
        return "dmd";
    }

    @Override
    public String summary() {
        return "Finds the frequencies, growth rates and modes in a series of snapshots, and forecasts it.";
    }

    @Override
    public Slot<Method<DmdProblem, Decomposition>> methods() {
        return DmdProblem.METHODS;
    }

    @Override
    public List<Input> inputs() {
        return List.of(X);
    }

    @Override
    public List<Option<?>> options() {
        return List.of(RANK, SNAPSHOTS, DT, DELAYS, FORECAST, HOLD_OUT);
    }

    @Override
    public Map<String, String> outputs() {
        Map<String, String> outputs = new LinkedHashMap<>();
        outputs.put("eigenvalues", "The discrete eigenvalues, strongest mode first.");
        outputs.put("continuous_eigenvalues", "Their logarithms over --dt.");
        outputs.put("modes", "The modes, a column of unit length each.");
        outputs.put("amplitudes", "Each mode's coefficient in the first snapshot.");
        outputs.put("forecast", "With --forecast, the snapshots after the last, lying as those of X do.");
        return outputs;
    }

    @Override
    public Loaded<DmdProblem, Decomposition> load(Request request) {
        Options options = request.options();
        SnapshotFile file = SnapshotFile.open(
                request.store(),
                request.file(request.argument(X).orElseThrow()),
                options.get(SNAPSHOTS).equals("rows"));
        DmdProblem problem = new DmdProblem(
                file.snapshots(),
                options.find(RANK).map(OptionalInt::of).orElse(OptionalInt.empty()),
                options.get(DELAYS),
                options.get(HOLD_OUT));
        int steps = options.get(FORECAST);
        Memory.require(16.0 * steps * file.snapshots().length(), "a forecast of " + steps + " snapshots");
        return new Loaded<>(
                problem, result -> new DmdReport(result.bestEffort(), file, options.get(DT)).withForecast(steps));
    }
}
