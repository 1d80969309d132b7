package dev.residua.runner;

import dev.residua.api.Catalog;
import dev.residua.api.InputException;
import dev.residua.api.Method;
import dev.residua.api.ProblemKind.Loaded;
import dev.residua.api.Recipe;
import dev.residua.api.Report;
import dev.residua.api.Result;
import dev.residua.api.Settings;
import dev.residua.api.Solver;
import dev.residua.api.Table;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** One loaded problem, on which trials run. */
final class Bench<P, A> {
    private final Loaded<P, A> loaded;
    private final Inputs inputs;
    private final Path folder;
    private final Map<Object, Table> truths = new HashMap<>();

    private Bench(Loaded<P, A> loaded, Inputs inputs, Path folder) {
        this.loaded = loaded;
        this.inputs = inputs;
        this.folder = folder;
    }

    static Bench<?, ?> load(Problem problem, Inputs inputs, Path folder, Catalog catalog) {
        return problem.place()
                .blame(() ->
                        new Bench<>(problem.kind().load(problem.request(folder, inputs, catalog)), inputs, folder));
    }

    /**
     * Runs a trial after some untimed solves. Only the solve is timed.
     *
     * @throws Place.Fault if the answer cannot be compared with the truth
     */
    Row run(Experiment.Trial trial, int warmUps, Settings.Listener listener) {
        Configuration configuration = trial.configuration();
        History history = new History(listener);
        Solver<P, A> solver = compose(
                configuration.method(),
                configuration.settings().withSeed(trial.seed()).withListener(history));
        for (int i = 0; i < warmUps; i++) {
            solver.solve(loaded.problem());
        }
        Timed<Result<A>> solved = Timed.of(() -> {
            history.start();
            return solver.solve(loaded.problem());
        });
        Report report = loaded.reporter().apply(solved.value());
        OptionalDouble trueError = configuration.truth().stream()
                .mapToDouble(truth -> truth.error(truth.in(report), value(truth, configuration)))
                .findFirst();
        return Row.of(
                new Outcome(solved.value(), report, 0, List.of(solved.seconds()), List.of()),
                trueError,
                history.rounds());
    }

    @SuppressWarnings("unchecked") // The recipe was resolved in the slot of this problem's kind.
    private Solver<P, A> compose(Recipe<?> recipe, Settings settings) {
        return MethodModule.compose((Recipe<Method<P, A>>) recipe, settings);
    }

    private Table value(Truth truth, Configuration configuration) {
        Map<String, String> identity = new HashMap<>(configuration.resolved());
        identity.keySet().removeIf(path -> !path.startsWith(Truth.PREFIX));
        return truths.computeIfAbsent(identity, absent -> truth.of().place().blame(() -> find(truth)));
    }

    private Table find(Truth truth) {
        if (truth.source() instanceof Truth.Literal literal) {
            return Truth.column(literal.values());
        }
        if (truth.source() instanceof Truth.File file) {
            return inputs.readCompanion(folder.resolve(file.name().text()));
        }
        if (truth.source() instanceof Truth.Drawn drawn) {
            return inputs.table(drawn.table());
        }
        // A seed that trials do not use by default keeps a sampled reference from agreeing with one of them.
        Result<A> reference = compose(
                        ((Truth.Reference) truth.source()).method(),
                        Settings.defaults().withSeed(Long.MIN_VALUE))
                .solve(loaded.problem());
        if (!reference.stop().isSuccess()) {
            throw new InputException("the method of the truth did not converge ("
                    + reference.stop().label() + ")");
        }
        return truth.in(loaded.reporter().apply(reference));
    }
}
