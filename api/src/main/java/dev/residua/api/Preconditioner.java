package dev.residua.api;

/** Builds an approximate inverse of a square operator. Implementations and the inverses are thread-safe. */
@FunctionalInterface
public interface Preconditioner extends Approximator<Operator, Operator> {
    Slot<Preconditioner> SLOT = new Slot<>("preconditioner");

    /**
     * Whether the inverse of a symmetric positive definite operator is one too, as conjugate gradients need. Of an
     * inverse B that is not {@linkplain #isLinear() linear}, it claims only that r'B(r) is positive.
     */
    default boolean preservesSymmetry() {
        return false;
    }

    /**
     * Whether the inverse is one fixed matrix. If not, as with an inner Krylov solve, it still maps each column alone
     * and equal columns alike, but only a flexible method can use it.
     */
    default boolean isLinear() {
        return true;
    }

    /** Whether the inverse is exact but for rounding, so that further digits cost little beside building it. */
    default boolean isComplete() {
        return false;
    }
}
