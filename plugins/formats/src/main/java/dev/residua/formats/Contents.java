package dev.residua.formats;

import dev.residua.api.Matrix;
import dev.residua.api.PagedMatrix;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Table;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** What was read from a file: see {@link MatrixStore.Dataset}. */
record Contents(Table features, List<Table> groups, Optional<StoredMatrix> labels, Schema schema) {
    /** The same contents in memory, if they are there in part or the source allows it. */
    Contents settled(Source source) {
        StoredMatrix values = features.values();
        double beside = groups.stream().mapToInt(group -> group.values().cols()).sum() + (labels.isPresent() ? 1 : 0);
        double size = (isSparse(values) ? 12.0 : 8.0) * values.storedEntries() + 8 * beside * values.rows();
        if (values instanceof PagedMatrix
                && ((isSparse(values) && values.storedEntries() > Triplets.MOST)
                        || !source.mayLoad(values.rows(), size))) {
            return this;
        }
        return new Contents(
                loaded(source, features),
                groups.stream().map(group -> loaded(source, group)).toList(),
                labels.map(column -> loaded(source, column)),
                schema);
    }

    private static boolean isSparse(StoredMatrix values) {
        return values.storedEntries() < (long) values.rows() * values.cols();
    }

    private static Table loaded(Source source, Table table) {
        return table.values() instanceof PagedMatrix
                ? new Table(
                        loaded(source, table.values()),
                        table.columnNames(),
                        table.rowNames(),
                        table.droppedRows(),
                        table.warnings())
                : table;
    }

    private static StoredMatrix loaded(Source source, StoredMatrix values) {
        if (!(values instanceof PagedMatrix paged)) {
            return values;
        }
        if (isSparse(paged)) {
            return SparsePages.load(source, paged);
        }
        Matrix dense = source.allocate(paged.rows(), paged.cols());
        paged.copyTo(dense);
        return dense;
    }

    /** Applies the choice of columns to a matrix that was read whole. */
    static Contents of(Source source, Table whole, Role role) {
        StoredMatrix values = role instanceof Role.NewRows like && isOneRow(whole.values(), like.training())
                ? whole.values().transposed()
                : whole.values();
        source.requireMemory(12.0 * values.cols(), "indexing " + values.cols() + " columns");
        Header header = new Header(source.path(), values.cols(), whole.columnNames(), new BitSet());
        // Without text, new rows for a fit with one-hot columns can only be encoded already.
        boolean encoded = role instanceof Role.NewRows like
                && !like.training().selection().categories().isEmpty();
        Selection selection = encoded ? new Selection(header.dataColumns(), List.of(), Map.of()) : role.select(header);
        if (!selection.categories().isEmpty()) {
            throw source.fault("one-hot columns can only be read from a table, such as a CSV file");
        }
        Table features = new Table(
                columns(values, selection.features()),
                header.names(selection.features()),
                whole.rowNames(),
                List.of(),
                whole.warnings());
        List<Table> groups = selection.groups().stream()
                .map(group -> new Table(columns(values, group), header.names(group), whole.rowNames()))
                .toList();
        return new Contents(features, groups, Optional.empty(), new Schema(header, selection, Optional.empty()));
    }

    /** A vector is read as a column, but one as long as a row of the fit can only be that row. */
    private static boolean isOneRow(StoredMatrix values, Schema training) {
        return values.cols() == 1
                && values.rows() > 1
                && values.rows() == training.selection().width();
    }

    /** Some columns, in the order given: a view where that is possible. */
    static StoredMatrix columns(StoredMatrix values, int[] columns) {
        int first = columns.length == 0 ? 0 : columns[0];
        boolean adjacent = IntStream.range(0, columns.length).allMatch(k -> columns[k] == first + k);
        if (adjacent && columns.length == values.cols()) {
            return values;
        }
        if (columns.length == 0) {
            return Matrix.zeros(values.rows(), 0);
        }
        if (values instanceof PagedMatrix paged) {
            return paged.map(columns.length, page -> columns(page.a(), columns));
        }
        if (values instanceof SparseMatrix sparse) {
            return Table.of(sparse.transposed()).copyRows(columns).transposed();
        }
        Matrix dense = values.toDense();
        if (adjacent) {
            return dense.columnRange(first, first + columns.length);
        }
        Matrix chosen = Matrix.zeros(dense.rows(), columns.length);
        for (int i = 0; i < dense.rows(); i++) {
            double[] from = dense.array(i);
            double[] to = chosen.array(i);
            int start = dense.offset(i);
            int at = chosen.offset(i);
            for (int k = 0; k < columns.length; k++) {
                to[at + k] = from[start + columns[k]];
            }
        }
        return chosen;
    }
}
