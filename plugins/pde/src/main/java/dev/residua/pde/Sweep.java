package dev.residua.pde;

import dev.residua.api.Matrix;
import dev.residua.api.Run;
import dev.residua.kernels.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * The estimate at every point from a fixed number of fresh draws.
 *
 * @param errors the standard errors of the values
 * @param deviations the typical one of a draw of each term
 * @param samples for each point
 */
record Sweep(double[] values, double[] errors, double[] deviations, double samples) {
    static Sweep of(List<Term> terms, long[] draws, Matrix points, double[] guess, Run run) {
        double[] values = guess.clone();
        double[] errors = new double[values.length];
        double[] deviations = new double[draws.length];
        double samples = samples(terms, draws);
        AtomicLong done = new AtomicLong();
        for (int k = 0; k < draws.length; k++) {
            long cost = (long) terms.get(k).cost();
            Tally tally = Tally.of(
                    terms.get(k),
                    points,
                    draws[k],
                    run.key().child(k),
                    made -> run.advance("simulating", done.addAndGet(made * cost), (long) (samples * values.length)));
            Vectors.combine(1, tally.means(), 1, values);
            Arrays.setAll(
                    errors, i -> Math.hypot(errors[i], tally.deviations()[i] / Math.sqrt((double) tally.draws())));
            deviations[k] = tally.deviation();
        }
        return new Sweep(values, errors, deviations, samples);
    }

    static double samples(List<Term> terms, long[] draws) {
        return IntStream.range(0, draws.length)
                .mapToDouble(k -> (double) draws[k] * terms.get(k).cost())
                .sum();
    }

    double scale() {
        return Tally.rootMeanSquare(values);
    }

    double relative(double size) {
        return size == 0 ? 0 : size / scale();
    }

    double error() {
        return relative(Tally.rootMeanSquare(errors));
    }
}
