package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Operator;
import dev.residua.api.PagedMatrix;
import dev.residua.api.RowSource;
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
public record SvdProblem(Data data, int rank, boolean centred) {
    /** The methods of {@code svd}. */
    public static final Slot<Method<SvdProblem, Triplets>> METHODS = new Slot<>("svd");

    /** Where A is. */
    public sealed interface Data {
        long rows();

        int cols();
    }

    /** An A that is in memory or matrix-free. */
    public record Local(Transposable a) implements Data {
        @Override
        public long rows() {
            return a.rows();
        }

        @Override
        public int cols() {
            return a.cols();
        }
    }

    /** An A that is reached only by passes. Any columns of b are ignored. */
    public record Streamed(RowSource source) implements Data {
        @Override
        public long rows() {
            return source.rows();
        }

        @Override
        public int cols() {
            return source.cols();
        }
    }

    /**
     * The answer, A = U diag(values) Vt + the rest, with the values descending. The result's error is the largest
     * residual norm over the largest value.
     *
     * @param left U, with orthonormal columns
     * @param vt orthonormal rows, each with its largest entry positive
     * @param residualNorms the recomputed length of (A v - value u, A'u - value v) for each triplet
     * @param components for a centred problem
     */
    public record Triplets(
            Tall left, double[] values, Matrix vt, double[] residualNorms, Optional<Components> components) {
        public Triplets(Matrix u, double[] values, Matrix vt, double[] residualNorms, Optional<Components> components) {
            this(Tall.of(u), values, vt, residualNorms, components);
        }

        /** U in memory: see {@link Tall#toMatrix()}. */
        public Matrix u() {
            return left.toMatrix();
        }
    }

    /**
     * The triplets as principal components.
     *
     * @param means of the columns
     * @param variances along each component, over one fewer than the rows
     * @param shares of the total variance; the total is a random estimate if A is matrix-free
     */
    public record Components(double[] means, double[] variances, double[] shares) {}

    public SvdProblem {
        requireRank(rank, data.rows(), data.cols());
    }

    public SvdProblem(Transposable a, int rank, boolean centred) {
        this(new Local(a), rank, centred);
    }

    static void requireRank(int rank, Operator a) {
        requireRank(rank, a.rows(), a.cols());
    }

    private static void requireRank(int rank, long rows, int cols) {
        long most = Math.min(rows, cols);
        if (rank < 1 || rank > most) {
            throw new InputException(
                    "the rank must be from 1 to " + most + " for a " + rows + " x " + cols + " matrix, not " + rank);
        }
    }

    /** For a dense, sparse or paged A. */
    public static SvdProblem of(StoredMatrix a, int rank) {
        return a instanceof PagedMatrix ? of(RowSource.of(a), rank) : new SvdProblem(Operators.of(a), rank, false);
    }

    /** For rows that need not fit in memory. Only matrices as tall as A is wide are kept. */
    public static SvdProblem of(RowSource rows, int rank) {
        return new SvdProblem(new Streamed(rows), rank, false);
    }

    /**
     * A as an operator.
     *
     * @throws InputException if the rows are streamed
     */
    public Transposable a() {
        if (data instanceof Local local) {
            return local.a();
        }
        throw needsMemory();
    }

    static InputException needsMemory() {
        return new InputException("this method keeps vectors as long as a column, so it needs the rows in memory;"
                + " method auto takes streamed rows, and a larger heap (-Xmx) may hold a file");
    }

    /** The same problem with the column means taken out. */
    public SvdProblem withCentring() {
        return new SvdProblem(data, rank, true);
    }
}
