package dev.residua.spark;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Settings;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Lapack;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.kernels.RowQr;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.regression.LinearRegression;
import org.apache.spark.mllib.linalg.distributed.RowMatrix;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Times Residua beside MLlib on one cached Dataset, and prints a Markdown table. Residua's times include packing its
 * blocks. Arguments: rows and columns. Run it with {@code bench/spark}.
 */
public final class MllibComparison {
    private static final int REPEATS = 3;
    private static final int RANK = 20;

    private MllibComparison() {}

    public static void main(String[] arguments) {
        int height = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 200_000;
        int cols = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 500;
        SparkSession spark = Clusters.builder("local[*]").getOrCreate();
        System.out.println("| Problem | Solver | Warm | Time over Residua's | Relative error |\n|---|---|---|---|---|");
        for (double condition : new double[] {1e2, 1e9}) {
            Matrix a = Clusters.graded(height, cols, condition);
            Matrix x = RandomFills.gaussian(Key.of(3), cols, 1);
            // Through a checkpoint, or every task would carry its rows with it.
            Dataset<Row> frame =
                    Clusters.frame(spark, a, Products.times(a, x), 4).localCheckpoint();
            String problem = String.format(Locale.ROOT, "%d x %d, condition %.0e", height, cols, condition);
            compare("Least squares, " + problem, x.toArray(), fits(frame));
            double[] values =
                    Arrays.copyOf(Lapack.svd(RowQr.of(a, cols)).values().toArray(), RANK);
            compare("Top " + RANK + " singular values, " + problem, values, decompositions(frame));
            frame.unpersist(true);
        }
        spark.stop();
    }

    private static Map<String, Supplier<double[]>> fits(Dataset<Row> frame) {
        Map<String, Supplier<double[]>> solvers = new LinkedHashMap<>();
        solvers.put("Residua", () -> {
            try (SparkRows rows = SparkRows.of(frame, Clusters.FEATURES, Clusters.LABEL)) {
                return ResiduaSpark.leastSquares(rows).answer().toArray();
            }
        });
        for (String solver : List.of("normal", "l-bfgs")) {
            solvers.put(
                    "LinearRegression, " + solver,
                    () -> new LinearRegression()
                            .setSolver(solver)
                            .setFitIntercept(false)
                            .fit(frame)
                            .coefficients()
                            .toArray());
        }
        return solvers;
    }

    private static Map<String, Supplier<double[]>> decompositions(Dataset<Row> frame) {
        RowMatrix matrix = new RowMatrix(frame.javaRDD()
                .map(row -> org.apache.spark.mllib.linalg.Vectors.fromML(row.<Vector>getAs(0)))
                .cache()
                .rdd());
        Map<String, Supplier<double[]>> solvers = new LinkedHashMap<>();
        solvers.put("Residua", () -> {
            try (SparkRows rows = SparkRows.of(matrix)) {
                return ResiduaSpark.svd(rows, RANK, Settings.defaults())
                        .answer()
                        .values();
            }
        });
        solvers.put(
                "RowMatrix.computeSVD",
                () -> matrix.computeSVD(RANK, false, 1e-9).s().toArray());
        return solvers;
    }

    private static void compare(String problem, double[] truth, Map<String, Supplier<double[]>> solvers) {
        double ours = Double.NaN;
        for (Map.Entry<String, Supplier<double[]>> solver : solvers.entrySet()) {
            double[] answer = solver.getValue().get();
            double best = Double.POSITIVE_INFINITY;
            for (int repeat = 0; repeat < REPEATS; repeat++) {
                long start = System.nanoTime();
                answer = solver.getValue().get();
                best = Math.min(best, (System.nanoTime() - start) / 1e9);
            }
            boolean first = Double.isNaN(ours);
            ours = first ? best : ours;
            double error = Elementwise.norm(Elementwise.plus(Matrix.ofColumn(answer), -1, Matrix.ofColumn(truth)))
                    / Elementwise.norm(Matrix.ofColumn(truth));
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %s | %.2f s | %.1fx | %.0e |%n",
                    first ? problem : "",
                    solver.getKey(),
                    best,
                    best / ours,
                    error);
        }
    }
}
