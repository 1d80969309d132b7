package dev.residua.bench;

import dev.residua.api.Matrix;
import dev.residua.kernels.Cholesky;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.kernels.Triangular;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Kernels on square matrices. The product is 2 n^3 operations, Cholesky n^3 / 3, the solve n^3. */
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class SquareKernelBenchmark extends Timed {
    @Param({"200", "1920"})
    public int order;

    private Matrix a;
    private Matrix c;
    private Matrix gram;
    private Matrix triangle;

    @Setup
    public void generate() {
        a = RandomFills.gaussian(KEY, order, order);
        c = Matrix.zeros(order, order);
        gram = Matrix.identity(order);
        Products.addTransposed(1, a, a, gram);
        triangle = cholesky();
    }

    @Benchmark
    public Matrix product() {
        Products.add(1, a, a, c);
        return c;
    }

    @Benchmark
    public Matrix cholesky() {
        return Cholesky.factorInPlace(gram.copy()).orElseThrow();
    }

    @Benchmark
    public Matrix triangularSolve() {
        a.copyTo(c);
        Triangular.solve(triangle, c);
        return c;
    }

    @Benchmark
    public Matrix gaussianFill() {
        RandomFills.gaussian(KEY, 0, c);
        return c;
    }
}
