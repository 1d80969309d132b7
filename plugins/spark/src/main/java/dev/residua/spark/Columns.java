package dev.residua.spark;

import dev.residua.api.InputException;
import dev.residua.api.Names;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;

/**
 * The columns of a Dataset that make the rows: numeric features or one vector of them, and numbers beside those.
 *
 * @param names the features, and then the others
 * @param features how many of the names are features
 */
record Columns(List<String> names, int features, boolean vector) implements Serializable {
    static Columns of(StructType schema, List<String> features, List<String> beside) {
        if (features.isEmpty()) {
            throw new InputException("there is no column of features");
        }
        List<String> names = Stream.concat(features.stream(), beside.stream()).toList();
        for (String name : names) {
            if (schema.getFieldIndex(name).isEmpty()) {
                throw Names.unknown("column", name, List.of(schema.fieldNames()));
            }
        }
        boolean vector =
                features.size() == 1 && isVector(schema.apply(features.get(0)).dataType());
        for (String name : names.subList(vector ? 1 : 0, names.size())) {
            DataType type = schema.apply(name).dataType();
            if (!(type instanceof NumericType || type instanceof BooleanType)) {
                throw new InputException("column '" + name + "' holds " + type.simpleString()
                        + "; the features must be numbers or a single vector column, and the rest numbers");
            }
        }
        return new Columns(names, features.size(), vector);
    }

    private static boolean isVector(DataType type) {
        return type.equals(SQLDataTypes.VectorType());
    }

    int beside() {
        return names.size() - features;
    }

    /** The number of features, if the schema tells it. */
    OptionalInt width(StructType schema) {
        int width = vector
                ? AttributeGroup.fromStructField(schema.apply(names.get(0))).size()
                : features;
        return width < 0 ? OptionalInt.empty() : OptionalInt.of(width);
    }

    /** What to select so that {@link #read} finds its columns first. */
    Stream<Column> selection() {
        return IntStream.range(0, names.size()).mapToObj(j -> {
            // Without the quotes, a dot in a name would mean a field.
            Column column = functions.col("`" + names.get(j).replace("`", "``") + "`");
            return vector && j == 0 ? column : column.cast(DataTypes.DoubleType);
        });
    }

    Line read(Row row) {
        Vector values = vector ? (Vector) present(row, 0) : Vectors.dense(numbers(row, 0, features));
        return new Line(values, numbers(row, features, names.size()));
    }

    private double[] numbers(Row row, int from, int to) {
        double[] numbers = new double[to - from];
        Arrays.setAll(numbers, j -> (Double) present(row, from + j));
        return numbers;
    }

    private Object present(Row row, int column) {
        Object value = row.get(column);
        if (value == null) {
            throw new InputException(
                    "column '" + names.get(column) + "' has a missing value; drop or fill such rows first");
        }
        return value;
    }
}
