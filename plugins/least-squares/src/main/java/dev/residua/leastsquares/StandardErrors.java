package dev.residua.leastsquares;

import dev.residua.api.Matrix;
import dev.residua.api.Memory;
import dev.residua.api.Run;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.kernels.Products;
import dev.residua.problems.Design;
import java.util.Optional;

/**
 * The coefficients' standard errors under independent noise whose variance is inversely proportional to the weights.
 *
 * <p>With H = C'C and L the ridge diagonal, the covariance is s^2 H^-1 (H - L^2) H^-1, which is s^2 H^-1 without a
 * penalty, and s^2 is |r|^2 over the rows less the effective number of coefficients. A penalty's bias is not included.
 * For a rank-deficient design they describe the answer of least norm. They cost O(n^3), and a QR factorisation of the
 * design unless the solve's own factor is accurate to ten digits.
 */
final class StandardErrors {
    private static final double ACCURATE = 1e-10;

    private StandardErrors() {}

    static Optional<Matrix> of(Design design, Attempt attempt, Run run) {
        Optional<Model> model = attempt.model().filter(own -> own.distortion() < ACCURATE);
        if (model.isEmpty() && Memory.fits(2 * QrSolver.memory(design))) {
            model = new QrSolver().approximate(design, run);
        }
        if (model.isEmpty()) {
            run.warn("there are no standard errors: they need a dense factor of A, which does not fit in memory");
            return Optional.empty();
        }
        Factor factor = model.get().factor();
        Transposable preconditioner = factor.preconditioner();
        Matrix p = preconditioner.times(Matrix.identity(preconditioner.cols()));
        double[] ridge = design.ridgeRoots();
        Matrix weighted = p;
        double coefficients = factor.rank();
        if (ridge.length > 0) {
            // C P is orthonormal, so its data rows have the Gram matrix I - (L P)'(L P).
            Matrix penalised = Operators.diagonal(ridge).times(p.rowRange(0, ridge.length));
            weighted = p.copy();
            Products.add(-1, p, Products.transposeTimes(penalised, penalised), weighted);
            coefficients -= Math.pow(Elementwise.norm(penalised), 2);
        }
        long rows = design.weightedRows();
        if (rows - coefficients < 0.5) {
            run.warn("there are no standard errors: the fit leaves no rows over from which to estimate the noise");
            return Optional.empty();
        }
        double[] variances = Elementwise.columnDots(p.transposed(), weighted.transposed());
        Matrix errors = Matrix.zeros(design.unknowns(), design.targets());
        for (int i = 0; i < errors.rows(); i++) {
            for (int j = 0; j < errors.cols(); j++) {
                errors.set(
                        i,
                        j,
                        attempt.residualNorms()[j] * Math.sqrt(Math.max(0, variances[i]) / (rows - coefficients)));
            }
        }
        return Optional.of(errors);
    }
}
