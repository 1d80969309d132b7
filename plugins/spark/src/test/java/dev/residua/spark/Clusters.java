package dev.residua.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.residua.api.Catalog;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Settings;
import dev.residua.api.Solver;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Orthonormal;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Sessions on the loopback interface, and data for them. */
final class Clusters {
    static final Catalog CATALOG = Catalog.discover(Clusters.class.getClassLoader());
    static final List<String> FEATURES = List.of("features");
    static final List<String> LABEL = List.of("label");
    static final StructType SCHEMA =
            new StructType().add("features", SQLDataTypes.VectorType()).add("label", DataTypes.DoubleType);

    private Clusters() {}

    static SparkSession.Builder builder(String master) {
        return SparkSession.builder()
                .master(master)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.master.rest.enabled", false)
                .config("spark.sql.warehouse.dir", "target/warehouse");
    }

    /** A matrix whose singular values fall geometrically, in directions that mix all its columns. */
    static Matrix graded(int rows, int cols, double condition) {
        Matrix mix = RandomFills.gaussian(Key.of(1), cols, cols);
        Orthonormal.make(mix, Key.of(1));
        Elementwise.scaleRows(
                IntStream.range(0, cols)
                        .mapToDouble(j -> Math.pow(condition, -j / (cols - 1.0)))
                        .toArray(),
                mix);
        return Products.times(RandomFills.gaussian(Key.of(2), rows, cols), mix);
    }

    /** Each row as a dense or sparse vector, whichever is smaller, with its label. */
    static JavaRDD<Row> rows(SparkSession spark, Matrix a, Matrix b, int partitions) {
        double[][] values = a.toRows();
        List<Row> rows = IntStream.range(0, a.rows())
                .mapToObj(i -> RowFactory.create(Vectors.dense(values[i]).compressed(), b.get(i, 0)))
                .toList();
        return JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(rows, partitions);
    }

    static Dataset<Row> frame(SparkSession spark, Matrix a, Matrix b, int partitions) {
        return spark.createDataFrame(rows(spark, a, b, partitions), SCHEMA);
    }

    static Fit inMemory(LeastSquares problem) {
        return Solver.of(CATALOG, LeastSquares.METHODS, Settings.defaults().withMethod("qr"))
                .solve(problem)
                .answer();
    }

    static void assertClose(Matrix expected, Matrix actual, double tolerance) {
        assertEquals(
                0, Elementwise.norm(Elementwise.plus(expected, -1, actual)), tolerance * Elementwise.norm(expected));
    }
}
