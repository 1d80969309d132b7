package dev.residua.runner;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.residua.api.Catalog;
import dev.residua.api.MatrixStore;
import dev.residua.api.RowSource;
import dev.residua.api.SparseMatrix;
import dev.residua.api.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The store that an experiment's problems read from. It keeps each file and each generator's draw for as long as
 * successive problems use it, and serves generated tables as if they were files.
 */
final class Inputs implements MatrixStore {
    /** What each file or draw has given, by the way in which it was read. */
    private final Map<Object, Map<Object, Object>> kept;

    private final Map<Path, Generated> generated = new HashMap<>();
    private final Problem problem;
    private final long seed;
    private final MatrixStore files;

    /** The inputs of one problem. Drops from {@code kept} whatever that problem does not name. */
    Inputs(Problem problem, long seed, Path folder, Catalog catalog, Map<Object, Map<Object, Object>> kept) {
        this.problem = problem;
        this.seed = seed;
        this.kept = kept;
        files = catalog.resolve(MatrixStore.SLOT, MatrixStore.FILES, problem.reading())
                .create();
        problem.generated().forEach((name, table) -> generated.put(Path.of(name), table));
        Set<Object> wanted = new HashSet<>();
        generated.values().forEach(table -> wanted.add(table.draw(seed)));
        problem.written().keySet().stream()
                .filter(name -> Provenance.file(folder, name).isPresent())
                .forEach(name -> wanted.add(folder.resolve(name)));
        kept.keySet().retainAll(wanted);
    }

    Table table(Generated table) {
        Map<String, Table> tables = once(table.draw(seed), "tables", () -> table.generate(seed));
        return Objects.requireNonNull(tables.get(table.table()), "the generator did not make a table that it names");
    }

    @Override
    public Table read(Path file) {
        return problem.reading().isEmpty() && generated.containsKey(file)
                ? table(generated.get(file))
                : load(file, "main", files::read);
    }

    @Override
    public Table readCompanion(Path file) {
        Generated table = generated.get(file);
        return table == null ? load(file, "companion", files::readCompanion) : table(table);
    }

    @Override
    public Table openCompanion(Path file) {
        return generated.containsKey(file) ? readCompanion(file) : load(file, "paged companion", files::openCompanion);
    }

    @Override
    public RowSource stream(Path file) {
        return generated.containsKey(file) ? RowSource.of(read(file).values()) : load(file, "stream", files::stream);
    }

    @Override
    public Dataset open(Path file, List<List<String>> groups) {
        return generated.containsKey(file)
                ? readDataset(file, groups)
                : dataset(file, List.of("paged", groups), path -> files.open(path, groups));
    }

    @Override
    public Dataset readDataset(Path file, List<List<String>> groups) {
        if (generated.containsKey(file) && groups.stream().allMatch(List::isEmpty)) {
            return MatrixStore.super.readDataset(file, groups);
        }
        return dataset(file, groups, path -> files.readDataset(path, groups));
    }

    private Dataset dataset(Path file, Object way, Function<Path, Dataset> reader) {
        Dataset data = load(file, way, reader);
        Function<Path, Table> newRows = other ->
                generated.containsKey(other) ? readCompanion(other) : load(other, List.of(file, way), data.newRows());
        return new Dataset(data.features(), data.groups(), data.labels(), newRows);
    }

    private <T> T load(Path file, Object way, Function<Path, T> reader) {
        Generated table = generated.get(file);
        return table == null
                ? once(file, List.of(way, problem.reading()), () -> reader.apply(file))
                : once(
                        table.draw(seed),
                        List.of(way, problem.reading(), table.table()),
                        () -> throughFile(table(table), reader));
    }

    @SuppressWarnings("unchecked") // The way of reading decides the type.
    private <T> T once(Object source, Object way, Supplier<T> reader) {
        Map<Object, Object> ways = kept.computeIfAbsent(source, absent -> new HashMap<>());
        if (!ways.containsKey(way)) {
            ways.put(way, reader.get());
        }
        return (T) Objects.requireNonNull(ways.get(way));
    }

    /** Picking columns is the file store's job, so a generated table takes a detour through a file for it. */
    private <T> T throughFile(Table table, Function<Path, T> reader) {
        String format = table.values() instanceof SparseMatrix
                ? "mtx"
                : table.columnNames().isEmpty() ? "npy" : "csv";
        try {
            Path scratch = Files.createTempDirectory("residua");
            try {
                files.write(scratch, Map.of("generated", table), format);
                return reader.apply(scratch.resolve("generated." + format));
            } finally {
                MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        } catch (IOException failure) {
            throw TextFiles.unwritable(Path.of(System.getProperty("java.io.tmpdir")), failure);
        }
    }

    @Override
    public Archive readArchive(Path file) {
        return load(file, "archive", files::readArchive);
    }

    @Override
    public void writeArchive(Path file, Archive archive) {
        files.writeArchive(file, archive);
    }

    @Override
    public List<String> outputFormats() {
        return files.outputFormats();
    }

    @Override
    public void write(Path folder, Map<String, Table> tables, String format) {
        files.write(folder, tables, format);
    }
}
