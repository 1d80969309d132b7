package dev.residua.problems;

import dev.residua.api.Matrix;
import java.util.List;
import java.util.Optional;

/**
 * The answer of dynamic mode decomposition. Snapshot t, counted from 0, is near the sum over the modes of amplitude
 * times eigenvalue^t times mode.
 *
 * @param modes strongest first, with conjugates side by side
 * @param amplitudes each mode's coefficient in the first snapshot
 * @param residuals for each mode, |b(t + 1) - eigenvalue b(t)| / |b(t)| over its coefficients b in the fitted states
 *     (Colbrook and Townsend's residual DMD): near 0 for a real mode, and near 1 for one that fits noise
 * @param error of predicting each fitted snapshot from the state before it, relative, in the Frobenius norm
 * @param errorInBasis the same for the states' coordinates: the error that a larger basis alone would not remove
 * @param lastState the end of the data, held out or not
 */
public record Decomposition(
        LinearModel model,
        List<Mode> modes,
        List<Complex> amplitudes,
        double[] residuals,
        double error,
        double errorInBasis,
        double[] lastState,
        Optional<HoldOut> holdOut) {
    /**
     * How well the held-out snapshots were forecast from the last fitted state. A forecast that overflows has an
     * infinite error.
     *
     * @param error relative, in the Frobenius norm
     * @param errors relative, for each snapshot
     */
    public record HoldOut(double error, double[] errors) {}

    /** The discrete eigenvalues, in the order of the modes. */
    public List<Complex> eigenvalues() {
        return modes.stream().map(Mode::eigenvalue).toList();
    }

    /** The snapshots after the last one, a column each. */
    public Matrix forecast(int steps) {
        return model.forecast(lastState, steps);
    }
}
