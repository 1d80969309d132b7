package dev.residua.eigen;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.api.Stop;
import dev.residua.api.Transposable;
import dev.residua.kernels.Orthonormal;
import dev.residua.problems.SingularSpace;
import dev.residua.problems.SvdProblem;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The randomized SVD of Halko, Martinsson and Tropp (2011): a sketch of the rows, some power steps, and the SVD in the
 * space found. It makes 2 powerSteps + 3 passes and does not correct, so its residuals depend on how fast the singular
 * values fall.
 *
 * @param error if given, the rank doubles from 8, up to the problem's, until the Frobenius norm of what the triplets
 *     leave is this share of A's; the fewest triplets that achieve it are returned
 */
record RandomizedSvd(Sketch sketch, int oversampling, int powerSteps, Optional<Double> error)
        implements Method<SvdProblem, SvdProblem.Triplets> {
    private static final int FIRST_RANK = 8;

    @Override
    public Result<SvdProblem.Triplets> solve(SvdProblem problem, Run run) {
        SingularSpace space = new SingularSpace(problem, run);
        SingularSpace.Measured measured = error.isEmpty()
                ? approximate(space, problem.rank(), run).leading(problem.rank())
                : toError(space, problem.rank(), error.get(), run);
        return run.result(space.answer(measured), Stop.APPROXIMATE, measured.error(), measured.error());
    }

    /** The triplets of the whole oversampled space. */
    SingularSpace.Measured approximate(SingularSpace space, int rank, Run run) {
        int width = (int) Math.min(space.largestRank(), (long) rank + oversampling);
        Matrix v = space.sketchOfStream(sketch, width, run.child("probes")).orElseGet(() -> {
            Transposable a = space.tall();
            UnaryOperator<Matrix> rows = unused -> a.times(Engine.randomBasis(a.cols(), width, run));
            return a.transposeTimes(Probes.draw(sketch, a.rows(), width, rows, run));
        });
        Orthonormal.make(v, run.key());
        for (int step = 0; step < powerSteps; step++) {
            v = space.powerStep(v, run.key().child(step));
            Orthonormal.make(v, run.key().child(~step));
        }
        return space.measure(v);
    }

    private SingularSpace.Measured toError(SingularSpace space, int most, double share, Run run) {
        for (int rank = Math.min(most, FIRST_RANK); ; rank = (int) Math.min(most, 2L * rank)) {
            SingularSpace.Measured measured = approximate(space, rank, run.child(rank));
            double total = space.squaredNorm(measured);
            double left = total;
            int count = 0;
            do {
                left -= Math.pow(measured.values()[count++], 2);
            } while (count < rank && left > share * share * total);
            if (left <= share * share * total || rank == most) {
                double achieved = total == 0 ? 0 : Math.sqrt(Math.max(0, left) / total);
                run.detail("frobenius_error", achieved);
                if (achieved > share) {
                    run.warn("rank " + most + " leaves more than the error asked for; allow a higher rank");
                }
                return measured.leading(count);
            }
        }
    }
}
