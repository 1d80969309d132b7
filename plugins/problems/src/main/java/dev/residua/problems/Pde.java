package dev.residua.problems;

import dev.residua.api.InputException;

/** A partial differential equation whose solution at a point is an average over random paths from it. */
public sealed interface Pde permits Poisson, Parabolic {
    int LARGEST_DIMENSION = 1000;

    /** The dimension of space. */
    int dimension();

    /** The numbers that make a point: the time, if there is one, and then the position. */
    int coordinates();

    default boolean hasTime() {
        return coordinates() > dimension();
    }

    /** Throws {@link InputException} unless the dimension is from 1 to {@link #LARGEST_DIMENSION}. */
    static void requireDimension(int dimension) {
        if (dimension < 1 || dimension > LARGEST_DIMENSION) {
            throw new InputException("the dimension must be from 1 to " + LARGEST_DIMENSION + ", not " + dimension);
        }
    }
}
