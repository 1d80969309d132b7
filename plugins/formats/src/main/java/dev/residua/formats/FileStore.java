package dev.residua.formats;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.MatrixStore;
import dev.residua.api.MatrixStore.Dataset;
import dev.residua.api.Options;
import dev.residua.api.PagedMatrix;
import dev.residua.api.RowSource;
import dev.residua.api.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Sends each file to the reader of its format, with the options that its role calls for. */
final class FileStore implements MatrixStore {
    private static final long LARGEST_EXACT_ID = 1L << 53;

    private static final double EVERYTHING = Double.POSITIVE_INFINITY;
    private static final double ONE_PAGE = 8.0 * PagedMatrix.PAGE_ENTRIES;

    /** The rest of the heap is for the solver and the collector. */
    private static final double HEAP_SHARE = 0.6;

    private final Options options;

    /** Callers guard their inputs from the outputs that they name, but do not know of the files of ids. */
    private final Set<Path> inputs = Collections.synchronizedSet(new HashSet<>());

    FileStore(Options options) {
        this.options = options;
    }

    @Override
    public Table read(Path file) {
        return readDataset(file, List.of()).features();
    }

    @Override
    public Table readCompanion(Path file) {
        return read(file, new Role.Companion(options), EVERYTHING).features();
    }

    @Override
    public Table openCompanion(Path file) {
        return read(file, new Role.Companion(options), budget(ONE_PAGE)).features();
    }

    @Override
    public RowSource stream(Path file) {
        return RowSource.of(
                dataset(file, List.of(), budget(ONE_PAGE)).features().values());
    }

    @Override
    public Dataset readDataset(Path file, List<List<String>> groups) {
        return dataset(file, groups, EVERYTHING);
    }

    @Override
    public Dataset open(Path file, List<List<String>> groups) {
        return dataset(file, groups, budget(HEAP_SHARE * Runtime.getRuntime().maxMemory()));
    }

    private double budget(double usual) {
        return switch (options.get(ReadOptions.IN_MEMORY)) {
            case "yes" -> EVERYTHING;
            case "no" -> 0;
            default -> usual;
        };
    }

    private Dataset dataset(Path file, List<List<String>> groups, double budget) {
        Contents contents = read(file, new Role.Main(options, groups), budget);
        Role newRows = new Role.NewRows(options, contents.schema());
        return new Dataset(
                contents.features(),
                contents.groups(),
                contents.labels(),
                other -> read(other, newRows, EVERYTHING).features());
    }

    private Contents read(Path file, Role role, double budget) {
        try (Source source = Source.open(file, budget)) {
            inputs.add(identity(source.path()));
            return read(source, role).settled(source);
        } catch (IOException failure) {
            throw Source.unreadable(file, failure);
        } catch (UncheckedIOException failure) {
            throw Source.unreadable(file, failure.getCause());
        } catch (OutOfMemoryError full) {
            // Readers check before they allocate, but a heap with room enough may have no single gap large enough.
            throw new InputException(
                    file + " does not fit in memory; raise the limit with -Xmx"
                            + " (on the command line, RESIDUA_OPTS=-Xmx...)",
                    full);
        }
    }

    private static Contents read(Source source, Role role) throws IOException {
        Format format = Format.of(source, role);
        Optional<String> variable = source.variable().or(role::variable);
        if (variable.isPresent() && format != Format.NPZ && format != Format.MAT) {
            throw source.fault("only .mat and .npz files hold variables, so there is no '" + variable.get() + "'");
        }
        return switch (format) {
            case TABLE -> TableReader.read(source, role);
            case LIBSVM -> LibsvmReader.read(source, role);
            case MTX -> Contents.of(source, Table.of(MatrixMarketReader.read(source)), role);
            case NPY -> Contents.of(source, Table.of(NpyReader.read(source)), role);
            case NPZ -> Contents.of(source, Table.of(NpzReader.read(source, variable)), role);
            case MAT -> Contents.of(source, MatReader.read(source, variable, role instanceof Role.Main), role);
            case EDGES, DIRECTED_EDGES, LAPLACIAN -> Contents.of(source, EdgeListReader.read(source, format), role);
        };
    }

    @Override
    public List<String> outputFormats() {
        return TableWriter.FORMATS;
    }

    @Override
    public void write(Path folder, Map<String, Table> tables, String format) {
        Map<Path, Table> files = new LinkedHashMap<>();
        tables.forEach((name, table) -> {
            files.put(folder.resolve(name + "." + format), table);
            if (!format.equals("csv")) {
                ids(table)
                        .ifPresent(ids ->
                                files.put(requireNoInput(folder.resolve(name + "_ids." + format)), Table.of(ids)));
            }
        });
        TableWriter.writeAll(files);
    }

    private Path requireNoInput(Path output) {
        if (inputs.contains(identity(output))) {
            throw new InputException("the output " + output + " would replace an input; choose another folder");
        }
        return output;
    }

    private static Path identity(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException absent) {
            return file.toAbsolutePath().normalize();
        }
    }

    /** Row names that are whole numbers, as a graph's are, for the formats that have no place for names. */
    private static Optional<Matrix> ids(Table table) {
        double[] ids = new double[table.rowNames().size()];
        for (int i = 0; i < ids.length; i++) {
            String name = table.rowNames().get(i);
            if (!Cells.isInteger(name) || Math.abs(Long.parseLong(name)) > LARGEST_EXACT_ID) {
                return Optional.empty();
            }
            ids[i] = (double) Long.parseLong(name);
        }
        return ids.length == 0 ? Optional.empty() : Optional.of(Matrix.ofColumn(ids));
    }
}
