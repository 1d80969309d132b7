package dev.residua.pde;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Parallel;
import dev.residua.kernels.Vectors;
import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * The mean of a term's draws at each point.
 *
 * @param deviations the standard deviation of one draw
 * @param draws at each point
 */
record Tally(double[] means, double[] deviations, long draws) {
    /** The points of a batch: enough for long loops, and few enough for the second-level cache. */
    static final int BATCH = 256;

    /** Few points are each drawn at in several places of a batch, until there are this many batches to share out. */
    private static final int BATCHES = 8;

    private static final int NARROWEST = 32;

    /**
     * Draws a term the same number of times at each point. Memory does not grow with the draws, and the thread count
     * changes no bit.
     *
     * @param progress is told of the draws as they are made, from any thread
     */
    static Tally of(Term term, Matrix points, long draws, Key key, LongConsumer progress) {
        int count = points.rows();
        long rounds = ceiling(draws, Math.max(1, BATCH * BATCHES / count));
        int copies = (int) ceiling(draws, rounds);
        int places = count * copies;
        int width = (int) Math.min(BATCH, NARROWEST * ceiling(places, (long) NARROWEST * BATCHES));
        double[] means = new double[places];
        double[] spreads = new double[places];
        Parallel.forEach((int) ceiling(places, width), batch -> {
            int first = batch * width;
            int size = Math.min(width, places - first);
            double[][] at = new double[points.cols()][width];
            for (int i = 0; i < size; i++) {
                for (int j = 0; j < at.length; j++) {
                    at[j][i] = points.get((first + i) % count, j);
                }
            }
            Term.Draw draw = term.samplers().apply(width).at(at, size);
            double[] values = new double[width];
            for (long round = 0; round < rounds; round++) {
                draw.draw(key.child(batch).child(round), values);
                // The last round may need only the first copies.
                int kept = (int) Math.max(0, Math.min(size, (double) (draws - round * copies) * count - first));
                for (int i = 0; i < kept; i++) {
                    merge(means, spreads, first + i, round, values[i], 0, 1);
                }
                progress.accept(kept);
            }
        });
        double[] deviations = new double[count];
        for (int point = 0; point < count; point++) {
            long seen = ceiling(draws, copies);
            for (int copy = 1; copy < copies; copy++) {
                long more = ceiling(draws - copy, copies);
                merge(means, spreads, point, seen, means[copy * count + point], spreads[copy * count + point], more);
                seen += more;
            }
            deviations[point] = spreads[point] / Math.sqrt(draws - 1.0);
        }
        return new Tally(Arrays.copyOf(means, count), deviations, draws);
    }

    /** Chan's update of a mean and a spread, the root of the sum of squared deviations. */
    private static void merge(
            double[] means, double[] spreads, int at, long seen, double mean, double spread, long more) {
        double step = mean - means[at];
        double share = (double) more / (double) (seen + more);
        means[at] += step * share;
        double squares = spreads[at] * spreads[at] + spread * spread + step * step * (double) seen * share;
        boolean inRange = squares > 1e-280 && squares < 1e280;
        spreads[at] = inRange || (step == 0 && spread == 0 && spreads[at] == 0)
                ? Math.sqrt(squares)
                : Math.hypot(Math.hypot(spreads[at], spread), step * Math.sqrt((double) seen * share));
    }

    private static long ceiling(long count, long unit) {
        return (count + unit - 1) / unit;
    }

    static double rootMeanSquare(double[] values) {
        return Vectors.norm(values) / Math.sqrt(values.length);
    }

    /** The typical size of a mean, its noise included. */
    double size() {
        return rootMeanSquare(means);
    }

    /** The typical deviation of a draw. */
    double deviation() {
        return rootMeanSquare(deviations);
    }

    /** The typical standard error of a mean. */
    double noise() {
        return deviation() / Math.sqrt((double) draws);
    }

    /** The size with the expected share of the noise taken out. */
    double signal() {
        return without(1);
    }

    /** A size that noise alone would give about once in a hundred times. */
    double certainSignal() {
        return without(1 + 6 / Math.sqrt(means.length));
    }

    private double without(double noises) {
        double share = noise() / size();
        return size() == 0 ? 0 : size() * Math.sqrt(Math.max(0, 1 - noises * share * share));
    }
}
