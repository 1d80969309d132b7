package dev.residua.dmd;

import dev.residua.api.Matrix;
import java.util.Arrays;

/** Decides how many singular values hold signal. */
final class Ranks {
    /** Dividing by a value below this share of the largest would fit rounding errors. */
    private static final double ROUNDING = 1e-12;

    /** An automatic rank stays further from them, because computed data carry more than one rounding. */
    private static final double NEGLIGIBLE = 1e-10;

    private Ranks() {}

    /** As many of the values as were asked for and can be divided by. */
    static int usable(double[] values, int wanted) {
        return Math.min(wanted, countAbove(values, ROUNDING * values[0]));
    }

    /** How many values an automatic rank could keep. */
    static int candidates(double[] values) {
        return countAbove(values, NEGLIGIBLE * values[0]);
    }

    /** How many values, at least one unless all are 0, stand above a threshold. */
    static int above(double[] values, double threshold) {
        return Math.min(candidates(values), Math.max(1, countAbove(values, threshold)));
    }

    /** Gavish and Donoho's optimal hard threshold (2014) for white noise of a known size in each entry of X. */
    static double threshold(Matrix x, double noise) {
        double beta = aspect(x);
        return Math.sqrt(2 * (beta + 1) + 8 * beta / (beta + 1 + Math.sqrt(beta * beta + 14 * beta + 1)))
                * Math.sqrt(Math.max(x.rows(), x.cols()))
                * noise;
    }

    /** Their threshold for unknown noise, from all the values. It assumes that the median one is noise. */
    static double medianThreshold(Matrix x, double[] values) {
        double beta = aspect(x);
        double median = (values[values.length / 2] + values[(values.length - 1) / 2]) / 2;
        return (((0.56 * beta - 0.95) * beta + 1.82) * beta + 1.43) * median;
    }

    private static double aspect(Matrix x) {
        return (double) Math.min(x.rows(), x.cols()) / Math.max(x.rows(), x.cols());
    }

    private static int countAbove(double[] values, double threshold) {
        return (int) Arrays.stream(values).filter(value -> value > threshold).count();
    }
}
