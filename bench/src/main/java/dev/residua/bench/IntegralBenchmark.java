package dev.residua.bench;

import dev.residua.Residua;
import dev.residua.api.Settings;
import dev.residua.api.Solver;
import dev.residua.integrals.Formulas;
import dev.residua.problems.Average;
import dev.residua.problems.Integral;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Each method of {@code integrate} on a million points, for a formula and for the same function as a lambda. */
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class IntegralBenchmark extends Timed {
    @Param({"auto", "monte-carlo", "truncated"})
    public String method;

    @Param({"2", "10", "50"})
    public int dimension;

    @Param({"formula", "lambda"})
    public String form;

    private Integral problem;

    @Setup
    public void generate() {
        Integral integral = form.equals("formula")
                ? Formulas.integral("exp(-sumsq_x / " + dimension + ")", dimension)
                : Integral.of(IntegralBenchmark::bell, dimension);
        problem = integral.withSamples(1_000_000);
    }

    private static double bell(double[] x) {
        double squares = 0;
        for (double coordinate : x) {
            squares += coordinate * coordinate;
        }
        return Math.exp(-squares / x.length);
    }

    @Benchmark
    public Average integrate() {
        return Solver.of(
                        Residua.catalog(), Integral.METHODS, Settings.defaults().withMethod(method))
                .solve(problem)
                .answer();
    }
}
