package dev.residua.api;

/**
 * The first stage of the template: builds a cheap model of a problem, such as a factor or a surrogate. The model may
 * be poor, because the residual decides what the answer is worth.
 */
@FunctionalInterface
public interface Approximator<P, M> {
    M approximate(P problem, Run run);
}
