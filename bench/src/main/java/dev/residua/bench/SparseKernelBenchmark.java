package dev.residua.bench;

import dev.residua.api.Matrix;
import dev.residua.api.SparseMatrix;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Products with a sparse matrix of a million rows and ten entries in each. */
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class SparseKernelBenchmark extends Timed {
    @Param({"2000", "100000"})
    public int cols;

    @Param({"1", "16"})
    public int vectors;

    private SparseMatrix a;
    private Matrix x;
    private Matrix y;

    @Setup
    public void generate() {
        a = sparse(1_000_000, cols, 10);
        x = RandomFills.gaussian(KEY, cols, vectors);
        y = Matrix.zeros(a.rows(), vectors);
    }

    @Benchmark
    public Matrix product() {
        Products.add(1, a, x, y);
        return y;
    }

    @Benchmark
    public Matrix transposedProduct() {
        return Products.transposeTimes(a, y);
    }

    @Benchmark
    public Matrix fusedResidual() {
        return Products.residual(a, x, y);
    }
}
