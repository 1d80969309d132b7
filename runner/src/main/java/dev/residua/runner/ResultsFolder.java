package dev.residua.runner;

import com.google.common.hash.Hashing;
import dev.residua.api.Catalog;
import dev.residua.api.InputException;
import dev.residua.runner.Experiment.Trial;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The folder of one experiment's results. It never loses a finished trial unless told to start afresh. */
final class ResultsFolder {
    private static final List<String> FILES = List.of(ResultsTable.NAME, SolveReport.NAME, ResolvedFile.NAME);

    private final Path folder;
    private final Experiment experiment;
    private final Map<String, String> jars;
    private final boolean fresh;
    /** Whether the experiment is this folder's own resolved.yaml, which is then an input and stays as it is. */
    private final boolean replaysItself;

    /** Checks, without changing anything, that the results may go to a folder. */
    ResultsFolder(Path folder, Experiment experiment, Catalog catalog, boolean fresh) {
        this.folder = folder;
        this.experiment = experiment;
        this.fresh = fresh;
        jars = Provenance.jars(catalog);
        replaysItself = OutputFolder.isSameFile(experiment.file(), folder.resolve(ResolvedFile.NAME));
        OutputFolder.requireWritable("--out", folder);
        List<Path> inputs = new ArrayList<>(replaysItself ? List.of() : List.of(experiment.file()));
        experiment
                .checksums()
                .keySet()
                .forEach(name -> Provenance.file(experiment.folder(), name).ifPresent(inputs::add));
        OutputFolder.requireFree("--out", folder.resolve(Journal.NAME), inputs);
        for (Path file : files()) {
            OutputFolder.requireFree("--out", file, inputs);
        }
        if (!fresh && Files.exists(files().get(0)) && !Files.exists(folder.resolve(Journal.NAME))) {
            throw new InputException(files().get(0) + " has no " + Journal.NAME
                    + " beside it to resume from; choose another --out, or replace it with --fresh");
        }
    }

    List<Path> files() {
        return FILES.stream().map(folder::resolve).toList();
    }

    /** Runs the trials that the folder does not hold yet, and writes the report. */
    Results complete(Trials runner, Progress progress) {
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            try (Journal journal = Journal.open(folder.resolve(Journal.NAME))) {
                Results results = complete(journal, runner, progress);
                progress.begin("drawing");
                TextFiles.replace(folder.resolve(SolveReport.NAME), new ExperimentReport(results).html());
                return results;
            }
        } catch (IOException failure) {
            throw TextFiles.unwritable(folder, failure);
        }
    }

    private Results complete(Journal journal, Trials runner, Progress progress) throws IOException {
        List<Trial> trials = experiment.trials();
        List<String> prints = trials.stream().map(this::fingerprint).toList();
        Map<String, Row> done = fresh ? new HashMap<>() : journal.read();
        requireOwn(done.keySet(), new HashSet<>(prints));
        int resumed = (int) prints.stream().filter(done::containsKey).count();
        // The first trial may still find the input unusable, and then earlier results stay as they are.
        progress.advanced("trials", resumed, trials.size());
        Optional<Row> first = done.isEmpty() ? Optional.of(runner.run(trials.get(0), true)) : Optional.empty();
        if (first.isPresent()) {
            journal.clear();
            journal.add(prints.get(0), first.get());
            done.put(prints.get(0), first.get());
        }
        Files.deleteIfExists(folder.resolve(SolveReport.NAME));
        if (!replaysItself) {
            TextFiles.replace(folder.resolve(ResolvedFile.NAME), ResolvedFile.text(experiment, folder, jars));
        }
        ResultsTable table = new ResultsTable(folder.resolve(ResultsTable.NAME), experiment);
        List<Integer> pending = new ArrayList<>();
        for (int i = 0; i < trials.size(); i++) {
            Row row = done.get(prints.get(i));
            if (row == null) {
                pending.add(i);
            } else {
                table.put(trials.get(i), row);
            }
        }
        table.write();
        for (int i : pending) {
            progress.advanced("trials", table.rows().size(), trials.size());
            // Two labels may stand for the same settings.
            Row row = done.get(prints.get(i));
            if (row == null) {
                row = runner.run(trials.get(i), false);
                journal.add(prints.get(i), row);
                done.put(prints.get(i), row);
            }
            table.append(trials.get(i), row);
        }
        table.write();
        return Results.of(experiment, table.rows(), resumed);
    }

    private void requireOwn(Set<String> done, Set<String> wanted) {
        long foreign = done.stream().filter(print -> !wanted.contains(print)).count();
        if (foreign > 0) {
            throw new InputException(
                    folder + " holds trials that are not this experiment's (" + foreign + " of " + done.size()
                            + "): the settings, an input file or the program has changed; choose another --out, or discard them with --fresh");
        }
    }

    /** Stands for all that a trial's numbers depend on. Labels and plots may change without repeating a trial. */
    private String fingerprint(Trial trial) {
        Map<String, String> settings = new TreeMap<>(trial.configuration().resolved());
        Map<String, String> inputs = new TreeMap<>(experiment.checksums());
        inputs.keySet().retainAll(new HashSet<>(settings.values()));
        String all = Json.of(new TreeMap<>(Map.of(
                "settings",
                settings,
                "inputs",
                inputs,
                "seed",
                trial.seed(),
                "program",
                List.of(InfoCommand.version(), jars))));
        return Hashing.sha256().hashString(all, StandardCharsets.UTF_8).toString();
    }
}
