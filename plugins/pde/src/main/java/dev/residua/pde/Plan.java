package dev.residua.pde;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * What to draw at each point.
 *
 * @param draws for each term
 * @param samplingError that the pilot expects of it, as a root mean square
 * @param details what was chosen, for the result
 */
record Plan(
        List<Term> terms,
        long[] draws,
        double samplingError,
        List<Bias> biases,
        boolean diverging,
        Map<String, Object> details) {
    /**
     * The change from making one option finer.
     *
     * @param factor turns the change into an estimate of the bias
     */
    record Bias(String name, String refinement, Tally change, double factor) {}

    Plan with(Bias bias) {
        List<Bias> more = new ArrayList<>(biases);
        more.add(bias);
        return new Plan(terms, draws, samplingError, List.copyOf(more), diverging, details);
    }

    Plan concluded(boolean diverges, Map<String, Object> chosen) {
        return new Plan(terms, draws, samplingError, biases, diverges, chosen);
    }

    /** For each point. */
    double samples() {
        return Sweep.samples(terms, draws);
    }

    /** The biases together, each by some measure of its change. */
    double bias(ToDoubleFunction<Tally> measure) {
        return biases.stream()
                .mapToDouble(bias -> bias.factor() * measure.applyAsDouble(bias.change()))
                .reduce(0, Math::hypot);
    }

    /** The whole error that is to be expected. */
    double error() {
        return Math.hypot(samplingError, bias(Tally::signal));
    }
}
