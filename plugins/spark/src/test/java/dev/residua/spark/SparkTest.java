package dev.residua.spark;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.residua.api.InputException;
import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Result;
import dev.residua.api.RowBlock;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.Settings;
import dev.residua.api.Sketch;
import dev.residua.api.Solver;
import dev.residua.kernels.RandomFills;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import dev.residua.problems.Leverage;
import dev.residua.problems.SvdProblem;
import dev.residua.problems.Tall;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.mllib.linalg.distributed.RowMatrix;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark in local mode against the same problems in memory. A has condition 100, so rounding moves answers by about 1e-12. */
class SparkTest {
    private static final Matrix A = Clusters.graded(3000, 12, 100);
    private static final Matrix B = RandomFills.gaussian(Key.of(3), 3000, 1);
    private static final Settings AUTO = Settings.defaults();
    private static final AtomicInteger FAILURES = new AtomicInteger();
    private static SparkSession spark;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        spark = Clusters.builder("local[2,2]")
                .config("spark.driver.maxResultSize", "8m")
                .getOrCreate();
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    private static SparkRows labelled(Dataset<Row> frame) {
        return SparkRows.of(frame, Clusters.FEATURES, Clusters.LABEL);
    }

    private static int jobs() throws TimeoutException {
        spark.sparkContext().listenerBus().waitUntilEmpty();
        return spark.sparkContext().statusTracker().getJobIdsForGroup(null).length;
    }

    @ParameterizedTest
    @CsvSource({"1, auto", "7, qr", "3, spir", "2, iterative-sketching"})
    void leastSquaresGivesTheAnswerInMemory(int partitions, String method) {
        try (SparkRows rows = labelled(Clusters.frame(spark, A, B, partitions))) {
            Fit fit = ResiduaSpark.leastSquares(
                            rows, problem -> problem.withIntercept().withRidge(0.5), AUTO.withMethod(method))
                    .answer();
            Clusters.assertClose(
                    Clusters.inMemory(LeastSquares.of(A, B).withIntercept().withRidge(0.5))
                            .coefficients(),
                    fit.coefficients(),
                    1e-11);
        }
    }

    @Test
    void takesSparseRowsEmptyPartitionsAndWeights() {
        Matrix a = Matrix.zeros(3000, 40);
        for (int i = 0; i < a.rows(); i++) {
            a.set(i, i % 40, A.get(i, 0));
            a.set(i, i / 75, A.get(i, 1));
        }
        Dataset<Row> none = Clusters.frame(spark, a.rowRange(0, 0), B, 2);
        Dataset<Row> frame =
                none.union(Clusters.frame(spark, a, B, 2)).union(none).selectExpr("*", "label * label as w");
        double[] weights = Arrays.stream(B.toArray()).map(b -> b * b).toArray();
        try (SparkRows rows = SparkRows.of(frame, Clusters.FEATURES, Clusters.LABEL, "w")) {
            Fit fit = ResiduaSpark.leastSquares(rows).answer();
            assertTrue(rows.storedEntries() <= 6000);
            Clusters.assertClose(
                    Clusters.inMemory(LeastSquares.of(a, B).withWeights(weights))
                            .coefficients(),
                    fit.coefficients(),
                    1e-11);
        }
    }

    /** A sum of 4.2 MB, of which the driver can take only one, so that six of them pass through two levels of the tree. */
    @Test
    void aSketchIsTheOneInMemoryAndNoRetryChangesIt() {
        try (SparkRows rows = labelled(Clusters.frame(spark, A, B, 6))) {
            Sketch sketch = Clusters.CATALOG.create(Sketch.SLOT, "sparse-sign");
            RowTask<Matrix> task = sketch.draw(rows, 41_000, Run.of(5));
            Matrix clean = rows.sum(task, Run.of(0));
            Clusters.assertClose(sketch.apply(RowSource.of(A, B), 41_000, Run.of(5)), clean, 1e-15);

            RowTask.Step<RowBlock, Matrix> failing = (block, sum) -> {
                task.add(block, sum);
                if (block.firstRow() == 500 && FAILURES.getAndIncrement() == 0) {
                    throw new IllegalStateException("injected");
                }
            };
            assertArrayEquals(
                    clean.toArray(),
                    rows.sum(RowTask.of(task::start, failing, task::merge), Run.of(0))
                            .toArray());
            assertEquals(2, FAILURES.get());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void singularVectorsStayBesideTheirRows(boolean centred) {
        SvdProblem problem = centred ? SvdProblem.of(A, 3).withCentring() : SvdProblem.of(A, 3);
        SvdProblem.Triplets expected = Solver.of(Clusters.CATALOG, SvdProblem.METHODS, AUTO)
                .solve(problem)
                .answer();
        try (SparkRows rows = SparkRows.of(Clusters.frame(spark, A, B, 3), Clusters.FEATURES, List.of())) {
            SvdProblem.Triplets found = (centred
                            ? ResiduaSpark.principalComponents(rows, 3, AUTO)
                            : ResiduaSpark.svd(rows, 3, AUTO))
                    .answer();
            assertArrayEquals(expected.values(), found.values(), 1e-12 * expected.values()[0]);
            Clusters.assertClose(expected.vt(), found.vt(), 1e-7);
            List<Row> beside = rows.withColumn("u", found.left()).collectAsList();
            assertArrayEquals(
                    B.toArray(),
                    beside.stream().mapToDouble(row -> row.getDouble(1)).toArray());
            Clusters.assertClose(
                    expected.u(),
                    Matrix.ofRows(beside.stream()
                            .map(row -> row.<Vector>getAs("u").toArray())
                            .toArray(double[][]::new)),
                    1e-7);
        }
    }

    @Test
    void aRowMatrixGivesLeverageScoresAndFits() {
        RowMatrix matrix = new RowMatrix(Clusters.rows(spark, A, B, 4)
                .map(row -> org.apache.spark.mllib.linalg.Vectors.fromML(row.<Vector>getAs(0)))
                .rdd());
        try (SparkRows rows = SparkRows.of(matrix);
                SparkRows split = SparkRows.of(matrix, 1)) {
            Tall scores = ResiduaSpark.leverage(rows, AUTO).answer().tall();
            double[] expected = Solver.of(Clusters.CATALOG, Leverage.METHODS, AUTO)
                    .solve(Leverage.of(A))
                    .answer()
                    .toArray();
            assertArrayEquals(
                    expected,
                    rows.toRowMatrix(scores).rows().toJavaRDD().collect().stream()
                            .mapToDouble(row -> row.apply(0))
                            .toArray(),
                    1e-12);
            assertArrayEquals(expected, scores.toMatrix().toArray(), 1e-12);
            Clusters.assertClose(
                    Clusters.inMemory(LeastSquares.of(A.columnRange(0, 11), A.column(11)))
                            .coefficients(),
                    ResiduaSpark.leastSquares(split).answer().coefficients(),
                    1e-11);
        }
    }

    @Test
    void refusesASketchBeforeAnyJob() throws TimeoutException {
        Dataset<Row> frame = spark.range(100).selectExpr("id as a", "id % 7 as b", "id % 3 as y");
        Settings spir = AUTO.withMethod("spir");
        int before = jobs();
        try (SparkRows rows = SparkRows.of(frame, List.of("a", "b"), List.of("y"))) {
            assertRefused(
                    "all the rows at once",
                    () -> ResiduaSpark.leastSquares(rows, problem -> problem, spir.with("sketch", "less")));
            assertRefused(
                    "the driver can receive",
                    () -> ResiduaSpark.leastSquares(rows, problem -> problem, spir.with("size", 1_000_000)));
            assertEquals(before, jobs());
            assertEquals(100, rows.rows());
            assertEquals(before + 1, jobs());
        }
    }

    private static void assertRefused(String cause, Executable attempt) {
        String message = assertThrows(InputException.class, attempt).getMessage();
        assertTrue(message.contains(cause), message);
    }

    @Test
    void namesBadInput() {
        Dataset<Row> frame =
                spark.range(9).selectExpr("id as y", "nullif(id, 4) as gap", "'x' as word", "double('NaN') as bad");
        Map.of(
                        "gap",
                        "'gap' has a missing value",
                        "word",
                        "holds string",
                        "bad",
                        "must be finite",
                        "gab",
                        "did you mean 'gap'")
                .forEach((column, cause) -> assertRefused(
                        cause, () -> ResiduaSpark.leastSquares(SparkRows.of(frame, List.of(column), List.of("y")))));
        Dataset<Row> ragged = Clusters.frame(spark, A, B, 1).union(Clusters.frame(spark, A.columnRange(0, 5), B, 1));
        assertRefused("12 and 5", () -> ResiduaSpark.leastSquares(labelled(ragged)));
    }

    /** The formulas of docs/spark.md. A task's own report is a few kilobytes. */
    @Test
    void jobsAndBytesFollowTheFormulas() throws TimeoutException {
        int cols = 100;
        int partitions = 4;
        AtomicLong received = new AtomicLong();
        AtomicLong shuffled = new AtomicLong();
        SparkListener listener = new SparkListener() {
            @Override
            public void onTaskEnd(SparkListenerTaskEnd end) {
                received.addAndGet(end.taskMetrics().resultSize());
                shuffled.addAndGet(end.taskMetrics().shuffleWriteMetrics().bytesWritten());
            }
        };
        try (SparkRows rows = labelled(Clusters.frame(spark, Clusters.graded(3000, cols, 10), B, partitions))) {
            assertEquals(3000, rows.rows());
            int before = jobs();
            spark.sparkContext().addSparkListener(listener);
            Result<Fit> result = ResiduaSpark.leastSquares(rows, problem -> problem, AUTO.withMethod("qr"));
            assertEquals(result.passes(), jobs() - before);
            double payload = 8.0 * partitions * (cols * (cols + 1L) + (result.passes() - 1) * (cols + 1));
            assertTrue(
                    received.get() >= payload && received.get() <= payload + 5000.0 * partitions * result.passes(),
                    received + " bytes");
            assertEquals(0, shuffled.get());
            long kept = Stream.of(spark.sparkContext().getRDDStorageInfo())
                    .filter(info -> info.numPartitions() == partitions)
                    .mapToLong(info -> info.memSize())
                    .max()
                    .orElseThrow();
            assertEquals(1, kept / (8.0 * 3000 * (cols + 1)), 0.01);
        } finally {
            spark.sparkContext().removeSparkListener(listener);
        }
    }

    private static JsonNode submit(int status, Object... words) throws IOException {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int found = Submit.run(
                () -> spark,
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.of(words).map(Object::toString).toArray(String[]::new));
        assertEquals(status, found, err.toString());
        return new ObjectMapper().readTree(out.toString());
    }

    @Test
    void theEntryPointReadsEachFormat() throws IOException {
        Path csv = Files.writeString(folder.resolve("t.csv"), "a.1, y\n1, 5\n2, 7\n4, 11\n");
        Path svm = Files.writeString(folder.resolve("t.libsvm"), "5 1:1\n7 1:2\n11 1:4\n");
        Path out = folder.resolve("fitted.parquet");
        for (JsonNode json : List.of(
                submit(0, "lstsq", csv, "--target", "y", "--intercept", "--out", out),
                submit(0, "lstsq", svm, "--intercept"),
                submit(0, "lstsq", out, "--target", "prediction", "--columns", "a.1", "--intercept"))) {
            assertEquals(2, json.at("/values/x/0").asDouble(), 1e-13);
            assertEquals(3, json.at("/values/x/1").asDouble(), 1e-13);
        }
        assertEquals(
                Math.sqrt(21),
                submit(0, "svd", svm, "--rank", 1).at("/values/s/0").asDouble(),
                1e-13);
        submit(2, "leverage", csv, "--out", out);
        submit(2, "lstsq", folder.resolve("absent.csv"), "--target", "y");
    }
}
