package dev.residua.bench;

import dev.residua.api.Matrix;
import dev.residua.api.RowBlock;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Gram;
import dev.residua.kernels.Products;
import dev.residua.kernels.RandomFills;
import dev.residua.kernels.RowQr;
import dev.residua.kernels.SparseSigns;
import java.util.stream.DoubleStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One pass of each kind over a tall dense matrix. A Gram matrix is m n^2 operations and QR 2 m n^2. */
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class TallKernelBenchmark extends Timed {
    @Param({"1000000x100", "100000x1000"})
    public String shape;

    private Matrix a;
    private Matrix x;
    private Matrix r;
    private Matrix gram;
    private Matrix sketch;
    private double[] scales;

    @Setup
    public void generate() {
        a = dense(shape);
        x = RandomFills.gaussian(KEY, a.cols(), 1);
        r = Matrix.zeros(a.rows(), 1);
        gram = Matrix.zeros(a.cols(), a.cols());
        sketch = Matrix.zeros(12 * a.cols(), a.cols());
        scales = DoubleStream.generate(() -> 1).limit(a.cols()).toArray();
    }

    @Benchmark
    public Matrix fusedResidual() {
        return Products.residual(a, x, r);
    }

    @Benchmark
    public double[] columnSquares() {
        return Elementwise.columnSquares(a);
    }

    @Benchmark
    public Matrix gram() {
        Gram.add(a, gram);
        return gram;
    }

    @Benchmark
    public Matrix floatGram() {
        Gram.addInFloat(a, scales, gram);
        return gram;
    }

    @Benchmark
    public Matrix qr() {
        return RowQr.of(a, a.cols());
    }

    @Benchmark
    public Matrix sparseSigns() {
        SparseSigns.add(KEY, 8, new RowBlock(0, a, r.columnRange(0, 0)), sketch);
        return sketch;
    }
}
