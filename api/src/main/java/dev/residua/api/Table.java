package dev.residua.api;

import java.util.Optional;
import java.util.List;

/**
 * A matrix with what its file said about it.
 *
 * @param columnNames one for each column, or none
 * @param rowNames one for each row, such as a graph's node ids, or none
 * @param droppedRows the file's data rows, counted from 0 and ascending, that were left out for a missing cell
 * @param warnings what the user should know about how the file was read
 * @param imaginary the imaginary parts of a complex output, whose real parts are the values
 */
public record Table(
        StoredMatrix values,
        List<String> columnNames,
        List<String> rowNames,
        List<Integer> droppedRows,
        List<String> warnings,
        Optional<Matrix> imaginary) {
    public Table {
        imaginary.ifPresent(parts -> parts.requireShapeOf(values));
    }

    public Table(
            StoredMatrix values,
            List<String> columnNames,
            List<String> rowNames,
            List<Integer> droppedRows,
            List<String> warnings) {
        this(values, columnNames, rowNames, droppedRows, warnings, Optional.empty());
    }

    public Table(StoredMatrix values, List<String> columnNames, List<String> rowNames) {
        this(values, columnNames, rowNames, List.of(), List.of());
    }

    public static Table of(StoredMatrix values) {
        return new Table(values, List.of(), List.of());
    }

    /** A complex table with these values as its real parts. */
    public Table withImaginary(Matrix parts) {
        return new Table(values, columnNames, rowNames, droppedRows, warnings, Optional.of(parts));
    }

    /** A copy of some rows of the values, in the order given: sparse if the values are. */
    public StoredMatrix copyRows(int[] rows) {
        if (values instanceof SparseMatrix sparse) {
            return copyRows(sparse, rows);
        }
        Matrix chosen = Matrix.zeros(rows.length, values.cols());
        for (int k = 0; k < rows.length; k++) {
            values.rowRange(rows[k], rows[k] + 1).copyTo(chosen.rowRange(k, k + 1));
        }
        return chosen;
    }

    private static SparseMatrix copyRows(SparseMatrix matrix, int[] rows) {
        int[] starts = new int[rows.length + 1];
        for (int k = 0; k < rows.length; k++) {
            starts[k + 1] = starts[k] + matrix.start(rows[k] + 1) - matrix.start(rows[k]);
        }
        int[] columns = new int[starts[rows.length]];
        double[] values = new double[columns.length];
        for (int k = 0; k < rows.length; k++) {
            System.arraycopy(matrix.columns(), matrix.start(rows[k]), columns, starts[k], starts[k + 1] - starts[k]);
            System.arraycopy(matrix.values(), matrix.start(rows[k]), values, starts[k], starts[k + 1] - starts[k]);
        }
        return SparseMatrix.wrap(rows.length, matrix.cols(), starts, columns, values);
    }
}
