package dev.residua.integrals;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * The extreme values of a sample, as deviations from its trimmed mean, with Hill's (1975) estimate of the exponent
 * at which they grow: the largest of n is about n^growth. From a growth of 1/2 the variance is infinite, and from 1 the
 * mean.
 */
final class Tail {
    private static final int MOST_EXTREMES = 256;

    /** An infinite variance rests on a few values at any sample size. A steep but bounded peak soon has more. */
    private static final double FEW_CARRIERS = 100;

    /** Fewer extremes lie in the body of a distribution and overstate its growth, so more growth is asked of them. */
    private static final int RELIABLE_EXTREMES = 16;

    private final Moments moments;
    private final double[] deviations;
    private final double threshold;
    private final double growth;

    /** How many extremes to keep at each end of a sample of this size. */
    static int extremes(long samples) {
        return (int) Math.min(MOST_EXTREMES, Math.sqrt((double) samples));
    }

    /** Takes the extremes in ascending order, the lowest with their signs changed. */
    Tail(Moments moments, double[] highest, double[] negatedLowest) {
        this.moments = moments;
        int k = highest.length;
        double[] ends = DoubleStream.concat(
                        Arrays.stream(highest), Arrays.stream(negatedLowest).map(value -> -value))
                .toArray();
        double pull = Arrays.stream(ends).map(value -> value - moments.mean()).sum() / (moments.count() - 2L * k);
        double centre = Math.max(-negatedLowest[0], Math.min(highest[0], moments.mean() - pull));
        deviations = Arrays.stream(ends).map(value -> value - centre).toArray();
        double[] sizes = Arrays.stream(deviations).map(Math::abs).sorted().toArray();
        // Deviations at the level of rounding are no tail.
        threshold = Math.max(sizes[k], Math.max(Intervals.ROUNDING * Math.abs(centre), Double.MIN_NORMAL));
        growth = Arrays.stream(sizes, k + 1, 2 * k)
                .map(size -> Math.max(0, Math.log(size) - Math.log(threshold)))
                .average()
                .orElse(0);
    }

    double growth() {
        return growth;
    }

    /** Whether the sample looks like one of infinite variance, so that no interval can be trusted. */
    boolean isHeavy() {
        double doubt = Math.max(1, RELIABLE_EXTREMES / (deviations.length / 2.0));
        return growth > 0.5 * doubt && moments.carriers() < FEW_CARRIERS;
    }

    /** The mean with each deviation clamped to the size that the fitted tail exceeds once in a sample of this size. */
    double truncatedMean() {
        double bound = threshold * Math.pow(deviations.length / 2.0, growth);
        double excess = Arrays.stream(deviations)
                .map(deviation -> Math.copySign(Math.max(0, Math.abs(deviation) - bound), deviation))
                .sum();
        return moments.mean() - excess / moments.count();
    }
}
