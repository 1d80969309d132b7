package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Operator;
import dev.residua.api.Slot;
import dev.residua.api.StoredMatrix;
import dev.residua.api.Transposable;
import dev.residua.kernels.Operators;
import java.util.Optional;

/**
 * The problem of finding the leading singular triplets.
 *
 * @param centred whether each column's mean is taken out first, as for principal components; A is not copied for it
 */
public record SvdProblem(Transposable a, int rank, boolean centred) {
    /** The methods of {@code svd}. */
    public static final Slot<Method<SvdProblem, Triplets>> METHODS = new Slot<>("svd");

    /**
     * The answer, A = U diag(values) Vt + the rest, with the values descending. The result's error is the largest
     * residual norm over the largest value.
     *
     * @param u orthonormal columns
     * @param vt orthonormal rows, each with its largest entry positive
     * @param residualNorms the recomputed length of (A v - value u, A'u - value v) for each triplet
     * @param components for a centred problem
     */
    public record Triplets(
            Matrix u, double[] values, Matrix vt, double[] residualNorms, Optional<Components> components) {}

    /**
     * The triplets as principal components.
     *
     * @param means of the columns
     * @param variances along each component, over one fewer than the rows
     * @param shares of the total variance; the total is a random estimate if A is matrix-free
     */
    public record Components(double[] means, double[] variances, double[] shares) {}

    public SvdProblem {
        requireRank(rank, a);
    }

    static void requireRank(int rank, Operator a) {
        int most = Math.min(a.rows(), a.cols());
        if (rank < 1 || rank > most) {
            throw new InputException("the rank must be from 1 to " + most + " for a " + a.rows() + " x " + a.cols()
                    + " matrix, not " + rank);
        }
    }

    public static SvdProblem of(StoredMatrix a, int rank) {
        return new SvdProblem(Operators.of(a), rank, false);
    }

    /** The same problem with the column means taken out. */
    public SvdProblem withCentring() {
        return new SvdProblem(a, rank, true);
    }
}
