package dev.residua.problems;

import dev.residua.api.Method;
import dev.residua.api.Slot;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Operators;

/** The problem of choosing {@code rank} columns of A whose span holds as much of A as it can. */
public record ColumnSubset(Transposable a, int rank) {
    /** The methods of {@code columns}. */
    public static final Slot<Method<ColumnSubset, Selection>> METHODS = new Slot<>("columns");

    /**
     * The answer. The result's error is the projection error over the Frobenius norm of A.
     *
     * @param columns distinct indices, from 0, in the order chosen
     * @param projectionError |A - C C^+ A| in the Frobenius norm, for the chosen columns C; a random estimate if A is
     *     matrix-free
     */
    public record Selection(int[] columns, double projectionError) {}

    public ColumnSubset {
        SvdProblem.requireRank(rank, a);
    }

    public static ColumnSubset of(StoredMatrix a, int rank) {
        return new ColumnSubset(Operators.of(a), rank);
    }
}
