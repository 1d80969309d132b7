package dev.residua.bench;

import dev.residua.Residua;
import dev.residua.api.Settings;
import dev.residua.api.Solver;
import dev.residua.formats.MatrixFiles;
import dev.residua.problems.MatrixFunction;
import dev.residua.problems.Trace;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Residua's side of the trace comparison: {@code FILE POWER PRODUCTS METHOD [OPTION=VALUE...] SEEDS} estimates the trace
 * of a power once for each seed, and prints the estimates and seconds as JSON.
 */
public final class TraceSeeds {
    private TraceSeeds() {}

    public static void main(String[] args) {
        Trace problem = Trace.of(MatrixFiles.read(Path.of(args[0])).values(), MatrixFunction.parse("power:" + args[1]))
                .withProducts(Long.parseLong(args[2]));
        Settings settings = Settings.defaults().withMethod(args[3]);
        for (int i = 4; i < args.length - 1; i++) {
            String[] option = args[i].split("=", 2);
            settings = settings.with(option[0], option[1]);
        }
        double[] estimates = new double[Integer.parseInt(args[args.length - 1])];
        double[] seconds = new double[estimates.length];
        for (int seed = 0; seed < estimates.length; seed++) {
            long start = System.nanoTime();
            estimates[seed] = Solver.of(Residua.catalog(), Trace.METHODS, settings.withSeed(seed))
                    .solve(problem)
                    .answer()
                    .value();
            seconds[seed] = (System.nanoTime() - start) * 1e-9;
        }
        System.out.println(
                "{\"estimates\": " + Arrays.toString(estimates) + ", \"seconds\": " + Arrays.toString(seconds) + "}");
    }
}
