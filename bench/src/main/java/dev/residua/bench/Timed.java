package dev.residua.bench;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.SparseMatrix;
import dev.residua.kernels.RandomFills;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The settings that every benchmark shares: average time in milliseconds, in one JVM with the Vector API. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsPrepend = "--add-modules=jdk.incubator.vector")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
public abstract class Timed {
    static final Key KEY = Key.of(1);

    /** A Gaussian matrix of a shape written as "ROWSxCOLS". */
    static Matrix dense(String shape) {
        int cross = shape.indexOf('x');
        return RandomFills.gaussian(
                KEY.child(shape),
                Integer.parseInt(shape.substring(0, cross)),
                Integer.parseInt(shape.substring(cross + 1)));
    }

    /** Entries at uniformly random columns. */
    static SparseMatrix sparse(int rows, int cols, int perRow) {
        int count = rows * perRow;
        return SparseMatrix.ofTriplets(
                rows,
                cols,
                IntStream.range(0, count).map(k -> k / perRow).toArray(),
                IntStream.range(0, count).map(k -> (int) KEY.below(k, cols)).toArray(),
                RandomFills.gaussian(KEY, rows, perRow).toArray());
    }
}
