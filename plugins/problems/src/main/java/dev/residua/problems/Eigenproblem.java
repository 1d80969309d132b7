package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Operator;
import dev.residua.api.Slot;
import dev.residua.api.StoredMatrix;
import dev.residua.kernels.Operators;

/**
 * The problem of finding the extreme eigenpairs of a symmetric operator. Symmetric up to rounding will do; the solve's
 * first product checks it.
 *
 * @param rank how many pairs, counting a repeated eigenvalue as often as it occurs
 */
public record Eigenproblem(Operator a, int rank, Which which) {
    /** The methods of {@code eig}. */
    public static final Slot<Method<Eigenproblem, Pairs>> METHODS = new Slot<>("eig");

    /** Which end of the spectrum, by value and not by magnitude. */
    public enum Which {
        LARGEST,
        SMALLEST
    }

    /**
     * The answer, with the most extreme pair first. The result's error is the largest residual norm over an estimate of
     * the 2-norm of A.
     *
     * @param vectors orthonormal columns, each with its largest entry positive
     * @param residualNorms the recomputed |A v - value v| of each pair
     */
    public record Pairs(double[] values, Matrix vectors, double[] residualNorms) {}

    public Eigenproblem {
        if (a.rows() != a.cols()) {
            throw new InputException("eig needs a square symmetric matrix, but A is " + a.rows() + " x " + a.cols()
                    + "; use svd for its singular values");
        }
        SvdProblem.requireRank(rank, a);
    }

    public static Eigenproblem largest(StoredMatrix a, int rank) {
        return new Eigenproblem(Operators.of(a), rank, Which.LARGEST);
    }

    public static Eigenproblem smallest(StoredMatrix a, int rank) {
        return new Eigenproblem(Operators.of(a), rank, Which.SMALLEST);
    }
}
