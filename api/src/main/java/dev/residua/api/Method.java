package dev.residua.api;

/** Solves problems of one kind. Implementations are immutable and thread-safe, and leave the problem as it was. */
@FunctionalInterface
public interface Method<P, A> {
    /**
     * Solves a problem. Numerical failure is a {@link Stop} in the result, which {@link Run#result} builds.
     *
     * @throws InputException if the problem is one that this method cannot take
     */
    Result<A> solve(P problem, Run run);
}
