package dev.residua.spark;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.RowBlock;
import dev.residua.api.RowMap;
import dev.residua.problems.Tall;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** Adds results that are as tall as a Dataset to it. */
record Appending(Dataset<Row> data, Columns columns) {
    Dataset<Row> append(String name, Tall result, Layout layout) {
        if (Stream.of(data.columns()).anyMatch(name::equalsIgnoreCase)) {
            throw new InputException("the data have a column '" + name + "' already; rename it");
        }
        Columns read = columns;
        RowMap map = result.map();
        Column[] selection =
                Stream.concat(read.selection(), Stream.of(functions.col("*"))).toArray(Column[]::new);
        JavaRDD<Row> rows = data.select(selection)
                .javaRDD()
                .mapPartitionsWithIndex(
                        (partition, part) -> extend(part, read, block -> apply(map, layout.place(partition, block))),
                        false)
                .flatMap(List::iterator);
        DataType type = result.cols() == 1 ? DataTypes.DoubleType : SQLDataTypes.VectorType();
        return data.sparkSession().createDataFrame(rows, data.schema().add(name, type, false));
    }

    /** The rows of each block, without the columns that were selected for reading and with the result at their end. */
    private static Iterator<List<Row>> extend(Iterator<Row> rows, Columns columns, Function<RowBlock, Matrix> result) {
        List<Row> waiting = new ArrayList<>();
        Iterator<Line> lines = lazily(rows, row -> {
            waiting.add(row);
            return columns.read(row);
        });
        return lazily(Packing.blocks(lines), block -> {
            double[][] values = result.apply(block).toRows();
            List<Row> extended = IntStream.range(0, values.length)
                    .mapToObj(i -> extend(waiting.get(i), columns.names().size(), values[i]))
                    .toList();
            waiting.clear();
            return extended;
        });
    }

    private static Row extend(Row row, int first, double[] values) {
        Object[] cells = new Object[row.size() - first + 1];
        for (int j = first; j < row.size(); j++) {
            cells[j - first] = row.get(j);
        }
        cells[cells.length - 1] = values.length == 1 ? (Object) values[0] : Vectors.dense(values);
        return RowFactory.create(cells);
    }

    static Matrix apply(RowMap map, RowBlock block) {
        return TreeSum.onExecutor(() -> map.apply(block).toDense());
    }

    static <T, R> Iterator<R> lazily(Iterator<T> items, Function<T, R> change) {
        return IteratorUtils.transformedIterator(items, change::apply);
    }
}
