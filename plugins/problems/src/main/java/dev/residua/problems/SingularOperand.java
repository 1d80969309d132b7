package dev.residua.problems;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.RowMap;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** What a {@link SingularSpace} needs of its matrix, in working units and centred if the problem is. */
interface SingularOperand {
    /**
     * A V = Q {@code weights}, with Q orthonormal.
     *
     * @param q Q itself or, with a frame, what its rows are to be multiplied by to give Q
     * @param transposeTimes A' times vectors that are given as {@code q} is
     */
    record Image(Matrix q, Matrix weights, Optional<RowMap> frame, UnaryOperator<Matrix> transposeTimes) {}

    /**
     * Products with A'A.
     *
     * @param cost as {@link Spectrum#cost()}
     */
    record Square(UnaryOperator<Matrix> times, double cost, int economicalWidth) {}

    /** The length of the vectors that solvers work with. */
    int order();

    /** What a length must be multiplied by to be in the caller's units. */
    double unit();

    /** A'A, which may be formed, with all the rounding that this brings, if it is only for a {@code start}. */
    Square square(boolean start);

    Image image(Matrix basis, Key key);

    /** See {@link SingularSpace#squaredNorm}. */
    double squaredNorm(SingularSpace.Measured known);

    /** Of the caller's columns. */
    double[] means();
}
