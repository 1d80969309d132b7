package dev.residua.problems;

import dev.residua.api.Estimate;
import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.RowSource;
import dev.residua.api.Slot;

/**
 * The problem of finding tr L'(A'A)^-1 R, for an A with independent columns. It covers x'(A'A)^-1 x, the variance of a
 * prediction, and tr C(A'A)^-1. A result's error is its interval's relative half-width.
 *
 * @param rows A; any columns of b count as further columns of A
 */
public record InverseForm(RowSource rows, Matrix left, Matrix right) {
    /** The methods of {@code inverse-form}. */
    public static final Slot<Method<InverseForm, Estimate>> METHODS = new Slot<>("inverse-form");

    public InverseForm {
        int cols = rows.cols() + rows.targets();
        if (cols == 0 || rows.rows() < cols) {
            throw new InputException("A is " + rows.rows() + " x " + cols
                    + ", but A'A has an inverse only if A has columns, and at least as many rows");
        }
        if (left.rows() != cols || right.rows() != cols || left.cols() != right.cols()) {
            throw new InputException("L is " + left.shape() + " and R is " + right.shape()
                    + ", but they need the same shape, with a row for each of the " + cols + " columns of A");
        }
        left.requireFinite("L", 0);
        right.requireFinite("R", 0);
    }

    /** x'(A'A)^-1 x. */
    public static InverseForm quadratic(RowSource a, double... x) {
        int cols = a.cols() + a.targets();
        if (x.length != cols) {
            throw new InputException("x has " + x.length + " entries, but A has " + cols + " columns");
        }
        Matrix column = Matrix.ofColumn(x);
        column.requireFinite("x", 0);
        return new InverseForm(a, column, column);
    }

    /** tr (A'A)^-1. */
    public static InverseForm trace(RowSource a) {
        return trace(a, Matrix.identity(a.cols() + a.targets()));
    }

    /** tr C(A'A)^-1, for any square C. */
    public static InverseForm trace(RowSource a, Matrix c) {
        int cols = a.cols() + a.targets();
        if (c.rows() != cols || c.cols() != cols) {
            throw new InputException(
                    "C is " + c.shape() + ", but must be " + cols + " x " + cols + " to match the columns of A");
        }
        c.requireFinite("C", 0);
        return new InverseForm(a, Matrix.identity(cols), c);
    }
}
