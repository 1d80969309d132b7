package dev.residua.runner;

import dev.residua.api.Catalog;
import dev.residua.api.Parallel;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Runs an experiment's trials, with one problem loaded at a time. */
final class Trials {
    private final Experiment experiment;
    private final Catalog catalog;
    private final Progress progress;
    private final Map<Object, Map<Object, Object>> kept = new HashMap<>();
    private final Set<Map<String, String>> warm = new HashSet<>();
    private Object loaded = List.of();
    private @Nullable Bench<?, ?> bench;
    private Row unloadable = new Row(Map.of(), List.of());

    Trials(Experiment experiment, Catalog catalog, Progress progress) {
        this.experiment = experiment;
        this.catalog = catalog;
        this.progress = progress;
    }

    /**
     * Runs a trial. A failure is a row, with one exception: if the experiment's first trial finds its input or its
     * truth unusable, that is bad input, which the user should mend before waiting for the rest.
     */
    Row run(Experiment.Trial trial, boolean first) {
        Configuration configuration = trial.configuration();
        try {
            Parallel.withThreads(configuration.settings().threads(), () -> load(trial));
            int warmUps = warm.add(configuration.resolved()) ? experiment.warmUp() : 0;
            return bench == null ? unloadable : bench.run(trial, warmUps, progress.inner());
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError | LinkageError | AssertionError failure) {
            if ((first && failure instanceof Place.Fault) || failure instanceof CancellationException) {
                throw failure;
            }
            Row row = Row.failed(failure);
            if (bench == null) {
                unloadable = row;
            }
            return row;
        }
    }

    private Object load(Experiment.Trial trial) {
        Problem problem = trial.configuration().problem();
        Object identity = problem.identity(trial.seed());
        if (!identity.equals(loaded)) {
            loaded = identity;
            // The last problem may fill the heap.
            bench = null;
            Inputs inputs = new Inputs(problem, trial.seed(), experiment.folder(), catalog, kept);
            bench = Bench.load(problem, inputs, experiment.folder(), catalog);
        }
        return identity;
    }
}
