package dev.residua.api;

/** Builds an approximate inverse of a square operator. Implementations and the inverses are thread-safe. */
@FunctionalInterface
public interface Preconditioner extends Approximator<Operator, Operator> {
    Slot<Preconditioner> SLOT = new Slot<>("preconditioner");

    /** Whether the inverse of a symmetric positive definite operator is one too, as conjugate gradients need. */
    default boolean preservesSymmetry() {
        return false;
    }
}
