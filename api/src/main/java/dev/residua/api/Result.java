package dev.residua.api;

import java.util.function.Supplier;
import java.util.List;
import java.util.Map;

/**
 * An answer with the evidence for it.
 *
 * @param bestEffort the best answer found, whether or not the solve succeeded
 * @param initialError the error of the approximate solve, before correction
 * @param error the error of the answer, in the measure that the problem kind defines
 * @param history the error after each round of correction
 * @param passes sweeps over the data or products with it, a block of vectors counting once
 * @param method the method's name in the catalog, or "custom" for one that was called directly
 * @param options every option's value by path, defaults included
 * @param details what the solve chose for itself, such as its kernel and its approximate solver
 * @param figures of those choices, each made on demand from the problem's data, which it keeps from being collected
 */
public record Result<A>(
        A bestEffort,
        Stop stop,
        double initialError,
        double error,
        List<Double> history,
        long passes,
        long seed,
        String method,
        Map<String, String> options,
        Map<String, String> details,
        List<String> warnings,
        List<Supplier<Figure>> figures) {

    /**
     * The answer of a solve that succeeded.
     *
     * @throws NotConvergedException if it did not
     */
    public A answer() {
        if (!stop.isSuccess()) {
            throw new NotConvergedException(stop, error);
        }
        return bestEffort;
    }

    /** The rounds of correction. */
    public int iterations() {
        return history.size();
    }
}
