package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.MatrixStore;
import dev.residua.api.ProblemKind;
import dev.residua.api.Table;
import dev.residua.api.Transposable;
import dev.residua.kernels.Operators;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A and B as files or operator plugins give them, with their rows kept in step. A sparse B stays sparse.
 *
 * @param featureNames one for each column of A, or none
 * @param targetNames one for each column of B, or none
 */
record ReducedRankFiles(
        Transposable a,
        Transposable b,
        List<String> featureNames,
        List<String> targetNames,
        List<String> warnings,
        Function<Path, Table> newRows) {

    static ReducedRankFiles read(ProblemKind.Request request, String first, String second) {
        Optional<Transposable> aOperator = operator(request, first);
        Optional<Transposable> bOperator = operator(request, second);
        Optional<MatrixStore.Dataset> data = aOperator.isPresent()
                ? Optional.empty()
                : Optional.of(request.store().readDataset(request.file(first), List.of()));
        Optional<Rows> a = data.map(read -> new Rows(first, read.features()));
        int height = a.map(Rows::total).orElseGet(() -> aOperator.orElseThrow().rows());
        Optional<Rows> b = bOperator.isPresent() ? Optional.empty() : Optional.of(Rows.read(request, second, height));
        List<Rows> all = Stream.concat(a.stream(), b.stream()).toList();
        BitSet dropped = all.isEmpty() ? new BitSet() : Rows.dropped(all);
        if (all.size() == 1 && !dropped.isEmpty()) {
            throw new InputException(all.get(0).file() + " misses cells, but rows cannot be dropped from an operator");
        }
        return new ReducedRankFiles(
                aOperator.orElseGet(() -> Operators.of(a.orElseThrow().without(dropped))),
                bOperator.orElseGet(() -> Operators.of(b.orElseThrow().without(dropped))),
                a.map(rows -> rows.table().columnNames()).orElse(List.of()),
                b.map(rows -> rows.table().columnNames()).orElse(List.of()),
                Observations.warnings(all, dropped),
                data.map(MatrixStore.Dataset::newRows).orElse(request.store()::readCompanion));
    }

    private static Optional<Transposable> operator(ProblemKind.Request request, String argument) {
        return request.operator(argument).map(operator -> {
            if (operator instanceof Transposable transposable) {
                return transposable;
            }
            throw new InputException(argument + " cannot multiply by its transpose, which a regression needs");
        });
    }

    /** Reads rows to predict, and refuses them now rather than after the solve. */
    Table readNewRows(Path file) {
        Table table = newRows.apply(file);
        if (table.values().cols() != a.cols()) {
            throw new InputException(file + " has " + table.values().cols() + " columns, but A has " + a.cols());
        }
        return table;
    }
}
