package dev.residua.runner;

import dev.residua.api.Catalog;
import dev.residua.api.Matrix;
import dev.residua.api.MatrixStore;
import dev.residua.api.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Lets each problem's kind check its options and ask for its files, without reading any. So a bad formula, or a missing
 * file late in a sweep, is refused before the first trial.
 */
final class Rehearsal implements MatrixStore {
    private final Problem problem;
    private final Path folder;
    private boolean asked;

    private Rehearsal(Problem problem, Path folder) {
        this.problem = problem;
        this.folder = folder;
    }

    static void of(List<Configuration> configurations, Path folder, Catalog catalog) {
        Set<Object> seen = new HashSet<>();
        for (Configuration configuration : configurations) {
            if (seen.add(configuration.problem().identity(0))) {
                new Rehearsal(configuration.problem(), folder).load(catalog);
            }
            if (configuration.truth().map(Truth::source).orElse(null) instanceof Truth.File file) {
                requireFile(folder, file.name().text(), file.name().place());
            }
        }
    }

    private void load(Catalog catalog) {
        problem.place().blame(() -> {
            try {
                problem.kind().load(problem.request(folder, this, catalog));
            } catch (RuntimeException refused) {
                // Once the kind has seen a stand-in for its data, its objections say nothing about the real data.
                if (!asked || refused instanceof Place.Fault) {
                    throw refused;
                }
            }
            return this;
        });
    }

    private static void requireFile(Path folder, String name, Place place) {
        Path file = place.blame(() -> folder.resolve(Arguments.path(name)));
        if (!Files.exists(file) && Provenance.file(folder, name).isEmpty()) {
            throw place.fault(file + ": no such file; paths are relative to the experiment file");
        }
    }

    @Override
    public Table read(Path file) {
        asked = true;
        problem.written().forEach((name, place) -> {
            if (folder.resolve(name).equals(file)) {
                requireFile(folder, name, place);
            }
        });
        return Table.of(Matrix.ofColumn(1));
    }

    @Override
    public Dataset readDataset(Path file, List<List<String>> groups) {
        Table table = read(file);
        return new Dataset(table, Collections.nCopies(groups.size(), table), Optional.empty(), this::read);
    }

    @Override
    public List<String> outputFormats() {
        return List.of();
    }

    @Override
    public void write(Path target, Map<String, Table> tables, String format) {
        throw new UnsupportedOperationException("a problem kind writes nothing while it loads");
    }
}
