package dev.residua.leastsquares;

import dev.residua.problems.Approximation;
import dev.residua.problems.Corrector;
import dev.residua.api.Matrix;
import dev.residua.api.Run;
import dev.residua.api.Transposable;
import dev.residua.problems.Design;

/**
 * Newton steps, each with the Hessian of a fresh sketch (Pilanci and Wainwright, 2017). The squared error falls by about
 * n / size a step for a Gaussian sketch or LESS (Derezinski, Lacotte, Pilanci and Mahoney, arXiv 2107.07480). A step
 * costs a sketch, its QR, and a pass for an exact line search, with which no sketch can raise the residual.
 *
 * @param steps the most in one round
 */
record NewtonCorrector(Sketching sketching, int steps) implements Corrector {
    /** A model with less distortion than this is as good as another QR of all the rows. */
    private static final double EXACT = 0.01;

    @Override
    public Matrix step(Design design, Approximation model, Matrix x, Matrix gradient, double[] reductions, Run run) {
        Transposable first = model.preconditioner();
        double[] targets = Columns.reducedNorms(first.transposeTimes(gradient), reductions);
        Matrix left = gradient.copy();
        Matrix sum = Matrix.zeros(x.rows(), x.cols());
        for (int step = 0; step < steps && !Columns.areWithin(first.transposeTimes(left), targets); step++) {
            Transposable fresh = sketching.keepsRows(design) && model.distortion() < EXACT ? first : sketching.model(design, run.child(step))
                    .map(drawn -> drawn.factor().preconditioner())
                    .orElse(first);
            Columns.descend(design, fresh, left, sum);
        }
        return sum;
    }
}
