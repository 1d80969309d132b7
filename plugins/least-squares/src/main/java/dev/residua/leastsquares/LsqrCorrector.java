package dev.residua.leastsquares;

import dev.residua.problems.Approximation;
import dev.residua.problems.Corrector;
import dev.residua.api.Matrix;
import dev.residua.api.Run;
import dev.residua.api.Transposable;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Operators;
import dev.residua.numerics.GolubKahan;
import dev.residua.problems.Design;

/**
 * LSQR on C P, a pass a step: the corrector of Blendenpik (Avron, Maymounkov and Toledo, 2010) and LSRN (Meng, Saunders
 * and Mahoney, 2014). One such solve is not backward stable; refinement around it is. It keeps a vector as long as b.
 */
record LsqrCorrector() implements Corrector {
    private static final int MOST_STEPS = 200;

    @Override
    public Matrix step(Design design, Approximation model, Matrix x, Matrix gradient, double[] reductions, Run run) {
        Transposable p = model.preconditioner();
        Transposable c = design.operator();
        Matrix r = design.rightHandSides();
        c.residualProduct(x, r);
        Matrix first = p.transposeTimes(gradient);
        double[] norms = Elementwise.columnNorms(first);
        GolubKahan iteration =
                new GolubKahan(Operators.product(c, p), r, first, GolubKahan.Variant.LSQR, new double[x.cols()]);
        iteration.run(MOST_STEPS, (j, column) -> column.gradientNorm() <= reductions[j] * norms[j]);
        return p.times(iteration.solution());
    }
}
