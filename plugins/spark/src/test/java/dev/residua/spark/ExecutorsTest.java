package dev.residua.spark;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Result;
import dev.residua.api.Settings;
import dev.residua.kernels.Kernels;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.problems.Fit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Two executor processes on the loopback interface, with Kryo as the serialiser. */
@Tag("slow")
class ExecutorsTest {
    @Test
    @Timeout(600)
    void survivesLosingAnExecutor() throws IOException, InterruptedException {
        // Workers insist on this folder, and the class path is given below.
        Files.createDirectories(Path.of(System.getenv("SPARK_HOME"), "jars"));
        SparkSession spark = Clusters.builder("local-cluster[2,1,512]")
                .config("spark.executor.memory", "512m")
                .config("spark.executor.extraClassPath", System.getProperty("java.class.path"))
                .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .getOrCreate();
        Matrix a = Clusters.graded(20_000, 30, 1e9);
        Matrix b = Products.times(a, RandomFills.gaussian(Key.of(3), 30, 1));
        try (SparkRows rows = SparkRows.of(Clusters.frame(spark, a, b, 8), Clusters.FEATURES, Clusters.LABEL)) {
            // The driver counts as one.
            while (spark.sparkContext().statusTracker().getExecutorInfos().length < 3) {
                Thread.sleep(100);
            }
            List<Long> executors = Clusters.rows(spark, a, b, 16)
                    .mapPartitions(
                            part -> List.of(ProcessHandle.current().pid()).iterator())
                    .collect()
                    .stream()
                    .distinct()
                    .toList();
            assertEquals(2, executors.size());
            Settings settings = Settings.defaults().withMethod("spir");
            Result<Fit> whole = ResiduaSpark.leastSquares(rows, problem -> problem, settings);
            assertEquals(Kernels.name(), whole.details().get("executor_kernel"));
            Clusters.assertClose(b, whole.answer().predict(a), 1e-14);

            // The check for cancellation comes before each pass, which makes it a place to strike in the middle of a
            // solve.
            ProcessHandle victim = ProcessHandle.current()
                    .descendants()
                    .filter(child -> child.pid() == executors.get(0))
                    .findFirst()
                    .orElseThrow();
            AtomicInteger passes = new AtomicInteger();
            Result<Fit> wounded = ResiduaSpark.leastSquares(
                    rows,
                    problem -> problem,
                    settings.withCancellation(() -> passes.incrementAndGet() == 3 && !victim.destroyForcibly()));
            assertFalse(victim.isAlive());
            assertArrayEquals(whole.answer().toArray(), wounded.answer().toArray());
        } finally {
            spark.stop();
        }
    }
}
