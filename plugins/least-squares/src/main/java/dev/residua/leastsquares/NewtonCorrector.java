package dev.residua.leastsquares;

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
    @Override
    public Matrix step(Design design, Model model, Matrix x, Matrix gradient, double[] reductions, Run run) {
        Transposable first = model.factor().preconditioner();
        double[] targets = Columns.reducedNorms(first.transposeTimes(gradient), reductions);
        Matrix left = gradient.copy();
        Matrix sum = Matrix.zeros(x.rows(), x.cols());
        for (int step = 0; step < steps && !Columns.areWithin(first.transposeTimes(left), targets); step++) {
            Model fresh = sketching.keepsRows(design)
                    ? model
                    : sketching.model(design, run.child(step)).orElse(model);
            Columns.descend(design, fresh.factor().preconditioner(), left, sum);
        }
        return sum;
    }
}
