package dev.residua.problems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.kernels.Products;
import java.util.List;

/**
 * The map Q H Q' from a state to the next. Forecasts use powers of H, not its eigenvectors, so they stay accurate where
 * modes nearly coincide, as those of a linear trend do.
 *
 * @param basis Q, with orthonormal columns
 * @param step H, square
 * @param delays the snapshots in a state, the oldest on top
 */
public record LinearModel(Matrix basis, Matrix step, int delays) {
    public LinearModel {
        if (step.rows() != basis.cols() || step.cols() != basis.cols() || delays < 1 || basis.rows() % delays != 0) {
            throw new InputException("a basis of " + basis.shape() + ", a step of " + step.shape() + " and " + delays
                    + " delays do not fit together");
        }
    }

    public int rank() {
        return basis.cols();
    }

    /** The entries of a snapshot. */
    public int length() {
        return basis.rows() / delays;
    }

    /** The snapshots that follow a state, a column each. */
    public Matrix forecast(double[] state, int steps) {
        if (steps < 0 || state.length != basis.rows()) {
            throw new InputException("a forecast needs a state of " + basis.rows()
                    + " entries and at least 0 steps, not " + state.length + " and " + steps);
        }
        return Products.times(part(delays - 1), advance(Products.transposeTimes(basis, Matrix.ofColumn(state)), steps));
    }

    /**
     * The modes, strongest first.
     *
     * @param spread any S for which S S' is the mean of a a' over the coordinates a = Q'x of the states
     */
    public List<Mode> modes(Matrix spread) {
        ModalForm form = new ModalForm(this);
        return form.components(ModalForm.rowNorms(form.coefficients(spread))).stream()
                .map(ModalForm.Component::mode)
                .toList();
    }

    /** The rows of the basis for snapshot k of a state. */
    Matrix part(int k) {
        return basis.rowRange(k * length(), (k + 1) * length());
    }

    /** H a, H^2 a and so on, a column each. */
    Matrix advance(Matrix coordinates, int steps) {
        Matrix future = Matrix.zeros(rank(), steps);
        Matrix current = coordinates;
        for (int j = 0; j < steps; j++) {
            current = Products.times(step, current);
            current.copyTo(future.columnRange(j, j + 1));
        }
        return future;
    }
}
