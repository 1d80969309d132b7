package dev.residua.bench;

import dev.residua.Residua;
import dev.residua.api.Matrix;
import dev.residua.api.Settings;
import dev.residua.kernels.RandomFills;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Every least-squares method with its defaults, on a Gaussian problem. */
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class MethodBenchmark extends Timed {
    @Param({
        "auto",
        "qr",
        "svd",
        "normal-equations",
        "lsqr",
        "sketch-and-solve",
        "sketch-and-regularize",
        "blendenpik",
        "lsrn",
        "iterative-sketching",
        "sketch-and-project",
        "newton-sketch",
        "spir"
    })
    public String method;

    @Param("100000x200")
    public String shape;

    private LeastSquares problem;

    @Setup
    public void generate() {
        Matrix a = dense(shape);
        problem = LeastSquares.of(a, RandomFills.gaussian(KEY, a.rows(), 1));
    }

    /** Fails, rather than times, a solve that does not succeed. */
    @Benchmark
    public Fit solve() {
        return Residua.leastSquares(problem, Settings.defaults().withMethod(method))
                .answer();
    }
}
