package dev.residua.problems;

import java.util.List;
import java.util.Optional;

/**
 * A PDE's solution at the points asked for. The result's error is the root mean square of the standard errors over
 * that of the values.
 *
 * @param surrogateValues the surrogate's own, or zeros if there was none
 * @param standardErrors the sampling error alone
 * @param indicators signs of the bias, which the standard errors leave out; they are not bounds
 * @param unbiased true only for simulation of a parabolic equation whose F is free of u and z
 * @param surrogate to use again or to save
 * @param weight the multiple of the surrogate that the guard kept: 1, 0.5 or 0
 * @param samples those that were averaged for each point, pilots left out
 */
public record PointValues(
        double[] values,
        double[] surrogateValues,
        double[] standardErrors,
        List<Indicator> indicators,
        boolean unbiased,
        Optional<Surrogate> surrogate,
        double weight,
        long samples) {
    /**
     * How far the values move when one approximation of the method is made finer: a root mean square over the pilot's
     * points, relative to that of the values.
     *
     * @param name the option that was made finer
     * @param noise the sampling error of the change itself; a change no larger says only that the bias is about as small
     */
    public record Indicator(String name, String refinement, double change, double noise) {}
}
