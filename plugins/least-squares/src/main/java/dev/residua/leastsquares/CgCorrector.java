package dev.residua.leastsquares;

import dev.residua.problems.Approximation;
import dev.residua.problems.Corrector;
import dev.residua.api.Matrix;
import dev.residua.api.Run;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.numerics.ConjugateGradients;
import dev.residua.problems.Design;
import java.util.Arrays;

/**
 * Conjugate gradients on the preconditioned normal equations of the step, a pass each. Inside refinement this is the
 * inner solve of SPIR (Epperly, Meier and Nakatsukasa, arXiv 2406.03468), which is backward stable. It needs no vector
 * as long as b. With an accurate factor it makes no pass at all.
 */
record CgCorrector() implements Corrector {
    /** Below this distortion, adding what is left of the residual as it stands gains about as much as another pass. */
    private static final double NEARLY_EXACT = 0.1;

    private static final int MOST_STEPS = 100;

    @Override
    public Matrix step(Design design, Approximation model, Matrix x, Matrix gradient, double[] reductions, Run run) {
        Transposable p = model.preconditioner();
        Matrix c = p.transposeTimes(gradient);
        boolean nearlyExact = model.distortion() < NEARLY_EXACT;
        double[] targets = Elementwise.columnNorms(c);
        Arrays.setAll(targets, j -> targets[j] * reductions[j] / (nearlyExact ? model.distortion() : 1));
        ConjugateGradients solved =
                ConjugateGradients.solve(Model.preconditionedGram(design, p), c, targets, MOST_STEPS);
        if (nearlyExact) {
            Elementwise.add(1, solved.residual(), solved.solution());
        }
        return p.times(solved.solution());
    }
}
