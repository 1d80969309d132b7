package dev.residua.conformance.contracts;

/** Thresholds for counts of independent misses. */
final class Binomial {
    static final double FALSE_ALARM_RATE = 1e-7;

    private Binomial() {}

    /** The least count that misses of this probability exceed with a chance below {@link #FALSE_ALARM_RATE}. */
    static int mostMisses(int trials, double probability) {
        double term = Math.pow(1 - probability, trials);
        double tail = 1 - term;
        int misses = 0;
        while (tail > FALSE_ALARM_RATE) {
            term *= (trials - misses) * probability / ((misses + 1) * (1 - probability));
            tail -= term;
            misses++;
        }
        return misses;
    }
}
