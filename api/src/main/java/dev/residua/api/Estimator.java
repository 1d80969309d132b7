package dev.residua.api;

/** Estimates a number as a model's exact part plus the mean of independent draws. {@link Sampling} does the rest. */
@FunctionalInterface
public interface Estimator<P> {
    /** Estimators of the trace of a square operator. */
    Slot<Estimator<Operator>> TRACE = new Slot<>("trace-estimator");

    /** Fits the model, if there is one, and freezes it. */
    Draws prepare(P problem, Run run);
}
