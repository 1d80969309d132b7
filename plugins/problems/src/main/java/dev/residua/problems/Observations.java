package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.MatrixStore.Dataset;
import dev.residua.api.Operator;
import dev.residua.api.PagedMatrix;
import dev.residua.api.ProblemKind;
import dev.residua.api.RowSource;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Table;
import dev.residua.api.Transposable;
import dev.residua.kernels.Operators;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The rows of a regression as its files give them: A, the targets and any weights, kept in step when some are dropped.
 *
 * @param featureNames one for each column of A, or none
 * @param targetNames one for each column of b, or none
 */
record Observations(
        LeastSquares problem,
        List<String> featureNames,
        List<String> targetNames,
        List<String> warnings,
        Function<Path, Table> newRows) {

    /** Brings the rows into memory. */
    static Observations read(ProblemKind.Request request) {
        return read(request, request.store()::readDataset);
    }

    /** Leaves the rows on disk if they would crowd the heap. */
    static Observations open(ProblemKind.Request request) {
        return read(request, request.store()::open);
    }

    private static Observations read(
            ProblemKind.Request request, BiFunction<Path, List<List<String>>, Dataset> reader) {
        String first = request.argument(LeastSquaresKind.A).orElseThrow();
        Optional<String> second = request.argument(LeastSquaresKind.B);
        List<String> targets = request.options().find(LeastSquaresKind.TARGET).orElse(List.of());
        if (second.isPresent() && !targets.isEmpty()) {
            throw new InputException("give either the file " + second.get() + " or --target, not both");
        }
        Optional<Operator> operator = request.operator(first);
        if (operator.isPresent()) {
            return readBeside(operator.get(), first, request);
        }
        Optional<String> weights = request.options().find(LeastSquaresKind.WEIGHTS);
        List<String> weightColumn =
                weights.filter(name -> !isFile(name, request)).stream().toList();
        Dataset data = reader.apply(request.file(first), List.of(targets, weightColumn));
        Rows a = new Rows(first, data.features());
        Rows b = second.map(name -> a.companion(request, name))
                .or(() -> targets.isEmpty()
                        ? data.labels().map(labels -> new Rows(first, Table.of(labels)))
                        : Optional.of(new Rows(first, data.groups().get(0))))
                .orElseThrow(() -> noTarget(first, data.features()));
        Optional<Rows> w = weights.map(name -> weightColumn.isEmpty()
                ? a.companion(request, name)
                : new Rows(first, data.groups().get(1)));
        List<Rows> all = Stream.concat(Stream.of(a, b), w.stream()).toList();
        BitSet dropped = Rows.dropped(all);
        StoredMatrix matrix = a.without(dropped);
        return new Observations(
                matrix instanceof PagedMatrix paged
                        ? streamed(paged, first, b, w, dropped)
                        : problem(Operators.of(matrix), first, b, w, dropped),
                data.features().columnNames(),
                b.table().columnNames(),
                warnings(all, dropped),
                data.newRows());
    }

    private static Observations readBeside(Operator operator, String name, ProblemKind.Request request) {
        if (!(operator instanceof Transposable a)) {
            throw new InputException(name + " cannot multiply by its transpose, which least squares needs");
        }
        Rows b = Rows.read(
                request,
                request.argument(LeastSquaresKind.B)
                        .orElseThrow(() -> new InputException("an operator has no columns to fit; give a file B")),
                a.rows());
        Optional<Rows> weights =
                request.options().find(LeastSquaresKind.WEIGHTS).map(file -> Rows.read(request, file, a.rows()));
        List<Rows> all = Stream.concat(Stream.of(b), weights.stream()).toList();
        for (Rows rows : all) {
            rows.requireTotal(a.rows(), name);
            if (!rows.table().droppedRows().isEmpty()) {
                throw new InputException(rows.file() + " misses cells, but rows cannot be dropped from " + name);
            }
        }
        return new Observations(
                problem(a, name, b, weights, new BitSet()),
                List.of(),
                b.table().columnNames(),
                warnings(all, new BitSet()),
                request.store()::readCompanion);
    }

    /** A name that is no file is taken for a column, unless it looks like a file's and so is likelier a mistyped one. */
    private static boolean isFile(String name, ProblemKind.Request request) {
        return name.matches("(?i).*\\.(npy|npz|mtx|mat|csv|tsv|txt|gz)(#.*)?")
                || (Files.exists(request.file(name)) && !Files.isDirectory(request.file(name)));
    }

    private static InputException noTarget(String file, Table table) {
        List<String> names = table.columnNames();
        String last = names.isEmpty() ? Integer.toString(table.values().cols()) : names.get(names.size() - 1);
        return new InputException("there is nothing to fit " + file + " to; give a file B after it, or name a column,"
                + " as in --target " + (last.matches("[\\w.]+") ? last : "COLUMN"));
    }

    private static LeastSquares problem(Transposable a, String file, Rows b, Optional<Rows> weights, BitSet dropped) {
        Matrix targets = b.without(dropped).toDense();
        LeastSquares problem = naming(file + " and " + b.file(), () -> LeastSquares.of(a, targets));
        if (weights.isEmpty()) {
            return problem;
        }
        Rows w = weights.get();
        double[] values = weights(w, dropped).toDense().toArray();
        return naming(w.file(), () -> problem.withWeights(values));
    }

    private static LeastSquares streamed(PagedMatrix a, String file, Rows b, Optional<Rows> weights, BitSet dropped) {
        List<StoredMatrix> beside = new ArrayList<>(List.of(b.without(dropped)));
        weights.ifPresent(w -> beside.add(weights(w, dropped)));
        RowSource rows = RowSource.of(a, beside);
        return naming(
                file + " and " + b.file(),
                () -> weights.isPresent() ? LeastSquares.ofWeighted(rows) : LeastSquares.of(rows));
    }

    private static StoredMatrix weights(Rows w, BitSet dropped) {
        if (w.table().values().cols() != 1) {
            throw new InputException(w.file() + " has " + w.table().values().cols() + " columns of weights, not one");
        }
        return w.without(dropped);
    }

    private static LeastSquares naming(String file, Supplier<LeastSquares> maker) {
        try {
            return maker.get();
        } catch (InputException refused) {
            throw new InputException(file + ": " + refused.getMessage(), refused);
        }
    }

    static List<String> warnings(List<Rows> all, BitSet dropped) {
        List<String> warnings = new ArrayList<>();
        all.forEach(rows -> warnings.addAll(rows.table().warnings()));
        if (all.stream().anyMatch(rows -> rows.table().droppedRows().size() < dropped.cardinality())) {
            warnings.add(
                    "rows that miss a cell in one file were dropped from all: " + dropped.cardinality() + " in total");
        }
        return warnings;
    }

    /** Reads rows to predict, and refuses them now rather than after the solve. */
    Table readNewRows(Path file) {
        Table table = newRows.apply(file);
        if (table.values().cols() != problem.cols()) {
            throw new InputException(file + " has " + table.values().cols() + " columns, but A has " + problem.cols());
        }
        return table;
    }
}
