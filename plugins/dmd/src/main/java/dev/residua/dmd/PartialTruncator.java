package dev.residua.dmd;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Settings;
import dev.residua.api.Stop;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Vectors;
import dev.residua.problems.SvdProblem;
import java.util.OptionalInt;

/**
 * Takes the leading triplets from a method of {@code svd}, at a cost in proportion to the rank. An automatic rank
 * doubles the number asked for until half of them are noise, judged by the energy that they leave. X goes to the direct
 * method if most of its values are needed, or if the method fails.
 */
record PartialTruncator(Method<SvdProblem, SvdProblem.Triplets> svd) implements Truncator {
    private static final int FIRST_RANK = 16;

    /** The model divides by the values, so residuals must be far below the smallest that is kept. */
    private static final double TOLERANCE = 1e-13;

    @Override
    public Truncation truncate(Matrix states, OptionalInt rank, int delays, Run run) {
        Matrix x = Truncation.before(states);
        int order = Math.min(x.rows(), x.cols());
        double energy = rank.isPresent() ? 0 : Math.pow(Elementwise.norm(x), 2);
        for (int count = Math.min(order, rank.orElse(FIRST_RANK)); rank.isPresent() || count <= order / 2; count *= 2) {
            Result<SvdProblem.Triplets> found = triplets(x, count, run);
            if (!found.stop().isSuccess()) {
                break;
            }
            double[] values = found.answer().values();
            int kept = Ranks.usable(values, count);
            if (rank.isEmpty()) {
                double left = Math.max(0, energy - Vectors.dot(values, values));
                double noise = Math.sqrt(left / (x.rows() - count) / (x.cols() - count));
                kept = Ranks.above(values, Ranks.threshold(x, noise));
            }
            if (rank.isPresent() || kept <= count / 2) {
                run.detail("solver", found.stop() == Stop.CONVERGED ? "iterative" : "sketch");
                return Truncation.of(values, found.answer().vt().transposed(), kept);
            }
        }
        return new DirectTruncator().truncate(states, rank, delays, run);
    }

    /** The SVD has a run of its own, because the caller's tolerance and history are about prediction errors. */
    private Result<SvdProblem.Triplets> triplets(Matrix x, int count, Run run) {
        Settings settings = Settings.defaults()
                .withSeed(run.key().bits(count))
                .withTolerance(TOLERANCE)
                .withCancellation(() -> {
                    run.checkCancelled();
                    return false;
                });
        Result<SvdProblem.Triplets> found = svd.solve(SvdProblem.of(x, count), Run.of(settings));
        for (long pass = 0; pass < found.passes(); pass++) {
            run.countPass();
        }
        return found;
    }
}
