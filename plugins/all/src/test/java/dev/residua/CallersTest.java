package dev.residua;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Settings;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.problems.DmdProblem;
import dev.residua.problems.Eigenproblem;
import dev.residua.problems.LeastSquares;
import dev.residua.problems.Leverage;
import dev.residua.problems.LinearSystem;
import dev.residua.problems.MatrixFunction;
import dev.residua.problems.ReducedRank;
import dev.residua.problems.SvdProblem;
import dev.residua.problems.Trace;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The library among a program's own threads. */
public class CallersTest {
    /** One call of each family on matrices of some order, each giving numbers to compare. */
    private static List<Function<Settings, double[]>> calls(int order) {
        Matrix tall = RandomFills.gaussian(Key.of(1), 3 * order, order);
        Matrix square = Products.transposeTimes(tall, tall);
        Matrix side = RandomFills.gaussian(Key.of(2), 3 * order, 2);
        return List.of(
                settings -> Residua.leastSquares(LeastSquares.of(tall, side), settings)
                        .answer()
                        .toArray(),
                settings -> Residua.solve(LinearSystem.of(square, square.column(0)), settings)
                        .answer()
                        .toArray(),
                settings ->
                        Residua.svd(SvdProblem.of(tall, 2), settings).answer().values(),
                settings -> Residua.eig(Eigenproblem.largest(square, 2), settings)
                        .answer()
                        .values(),
                settings -> new double[] {
                    Residua.trace(Trace.of(square, MatrixFunction.LOG), settings)
                            .answer()
                            .value()
                },
                settings ->
                        Residua.leverage(Leverage.of(tall), settings).answer().toArray(),
                settings -> Residua.reducedRank(ReducedRank.of(tall, side, 1), settings)
                        .answer()
                        .left()
                        .toArray(),
                settings -> Residua.dmd(DmdProblem.of(tall).withRank(2), settings)
                        .answer()
                        .forecast(1)
                        .toArray());
    }

    @Test
    void aSmallPoolOfCallersGetsWhatEachGetsAlone() throws InterruptedException, ExecutionException {
        List<Function<Settings, double[]>> calls = calls(200);
        ExecutorService pool = Executors.newFixedThreadPool(5);
        try {
            List<Future<double[]>> together = IntStream.range(0, 4 * calls.size())
                    .mapToObj(k -> pool.submit(() -> calls.get(k / 4).apply(Settings.defaults())))
                    .toList();
            for (int k = 0; k < together.size(); k++) {
                assertArrayEquals(
                        calls.get(k / 4).apply(Settings.defaults().withThreads(1)),
                        together.get(k).get());
            }
        } finally {
            pool.shutdownNow();
        }
    }

    @Test
    void eachStopsWhenCancelledUnderWayOrInterrupted() {
        for (Function<Settings, double[]> call : calls(100)) {
            AtomicInteger checks = new AtomicInteger();
            assertThrows(
                    CancellationException.class,
                    () -> call.apply(Settings.defaults().withCancellation(() -> checks.incrementAndGet() > 1)));
            Thread.currentThread().interrupt();
            assertThrows(CancellationException.class, () -> call.apply(Settings.defaults()));
            assertTrue(Thread.interrupted());
        }
    }

    /** In a JVM of its own, since other tests leave helpers running. */
    @Test
    void tinyCallsStartNoThread() throws IOException, InterruptedException {
        assertTrue(ExamplesTest.launch(CallersTest.class.getName()).contains("helpers: 0"));
    }

    public static void main(String[] arguments) {
        calls(8).forEach(call -> System.out.println(call.apply(Settings.defaults())[0]));
        System.out.println("helpers: "
                + Thread.getAllStackTraces().keySet().stream()
                        .filter(thread -> thread.getName().startsWith("residua"))
                        .count());
    }
}
