package dev.residua.leastsquares;

import dev.residua.problems.Approximation;
import dev.residua.problems.Corrector;
import dev.residua.api.Matrix;
import dev.residua.api.Run;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.problems.Design;
import java.util.function.UnaryOperator;

/**
 * Solves M y = P'C'r, with M = P'C'C P, by y += alpha (P'C'r - M y) + beta (y - previous y), a pass a step. The
 * coefficients come from the spectrum that a sketch of this size should leave (Epperly, arXiv 2311.04362). Inside
 * refinement it is backward stable, as FOSSILS is (Epperly, Meier and Nakatsukasa, arXiv 2406.03468).
 *
 * <p>An unlucky sketch would make it diverge. So a step whose Rayleigh quotient lies outside the assumed spectrum is
 * not taken: the spectrum is widened and the recurrence starts again from the current iterate.
 */
enum PolynomialCorrector implements Corrector {
    /** No momentum: the error falls by about 2 sqrt(n / size) a step. */
    DAMPED,
    /** Polyak's heavy ball: the error falls by about sqrt(n / size) a step. */
    MOMENTUM,
    /** Chebyshev's semi-iteration (Golub and Varga, 1961), whose coefficients tend to the heavy ball's. */
    CHEBYSHEV;

    private static final int MOST_STEPS = 300;
    private static final double WIDENING = 1.25;

    @Override
    public Matrix step(Design design, Approximation model, Matrix x, Matrix gradient, double[] reductions, Run run) {
        Transposable p = model.preconditioner();
        UnaryOperator<Matrix> gram = Model.preconditionedGram(design, p);
        Matrix residual = p.transposeTimes(gradient);
        double[] targets = Columns.reducedNorms(residual, reductions);
        double spread = Math.min(0.9, Math.max(0.01, model.distortion() / 2));
        double low = 1 / ((1 + spread) * (1 + spread));
        double high = 1 / ((1 - spread) * (1 - spread));
        Matrix y = Matrix.zeros(residual.rows(), residual.cols());
        Matrix change = y.copy();
        double weight = 1;
        int taken = 0;
        for (int step = 0; step < MOST_STEPS && !Columns.areWithin(residual, targets); step++) {
            weight = taken == 0 ? 1 : weight(taken, weight, (high - low) / (high + low));
            Elementwise.combine(2 * weight / (high + low), residual, weight - 1, change);
            Matrix product = gram.apply(change);
            double[] curvatures = Elementwise.columnDots(change, product);
            double[] squares = Elementwise.columnSquares(change);
            taken++;
            for (int j = 0; j < squares.length; j++) {
                double quotient = curvatures[j] / squares[j];
                if (quotient > high || (quotient > 0 && quotient < low)) {
                    high = quotient > high ? WIDENING * quotient : high;
                    low = quotient < low ? quotient / WIDENING : low;
                    taken = 0;
                }
            }
            if (taken > 0) {
                Elementwise.add(1, change, y);
                Elementwise.add(-1, product, residual);
            }
        }
        return p.times(y);
    }

    /** 1 + beta, given the rate of the damped iteration. */
    private double weight(int taken, double previous, double rate) {
        return switch (this) {
            case DAMPED -> 1;
            case MOMENTUM -> 2 / (1 + Math.sqrt(1 - rate * rate));
            case CHEBYSHEV -> 1 / (1 - rate * rate * (taken == 1 ? 2 : previous) / 4);
        };
    }
}
