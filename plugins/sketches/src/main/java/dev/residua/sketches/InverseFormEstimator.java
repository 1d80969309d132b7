package dev.residua.sketches;

import dev.residua.api.Draws;
import dev.residua.api.Estimate;
import dev.residua.api.Estimator;
import dev.residua.api.InputException;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.api.Stop;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Products;
import dev.residua.numerics.Whitening;
import dev.residua.problems.InverseForm;
import java.util.Arrays;
import java.util.Optional;

/**
 * Draws x'(A'A)^-1 x or tr C(A'A)^-1 from independent sketches of A, for {@link dev.residua.api.Sampling} to average.
 * A draw costs a sketch and its QR factorisation. The interval covers the sampling noise alone, so the run gets a warning
 * whenever {@link InversionBias} may be left. Dependent columns, in A or in a sketch, are an {@link InputException}.
 *
 * @param size the rows of each sketch; by default 16 more than four times the columns
 * @param corrected whether to apply {@link InversionBias#factor}
 */
public record InverseFormEstimator(Sketch sketch, Optional<Integer> size, boolean corrected)
        implements Estimator<InverseForm> {

    /** The value itself, by a QR factorisation of A in two passes. The error estimates the effect of rounding. */
    public static Result<Estimate> exact(InverseForm problem, Run run) {
        Whitening whitening = requireFullRank(problem, run);
        double value = evaluate(problem, whitening);
        double error = whitening.roundingError();
        Stop stop = error <= run.tolerance().orElse(1e-8) ? Stop.CONVERGED : Stop.APPROXIMATE;
        return run.result(
                new Estimate(value, 0, value, value, 0), Double.isFinite(value) ? stop : Stop.NOT_FINITE, error, error);
    }

    @Override
    public Draws prepare(InverseForm problem, Run run) {
        int cols = problem.left().rows();
        int rows = size.orElse(4 * cols + 16);
        if (rows < cols + 4L) {
            throw new InputException("size must be at least " + (cols + 4L) + " for " + cols
                    + " columns, or the draws have no variance to build an interval on; it is " + rows);
        }
        double factor = corrected ? InversionBias.factor(sketch, problem.rows().rows(), cols, rows) : 1;
        run.detail("size", rows);
        run.detail("correction", factor);
        if (!corrected) {
            run.warn("the inversion bias is not corrected, and the interval does not allow for it");
        } else if (!InversionBias.isExact(sketch)) {
            run.warn("the correction is exact only for the gaussian and orthogonal sketches;"
                    + " the interval does not allow for the bias that this one leaves");
        }
        return (key, count) -> {
            double[] draws = new double[count];
            Arrays.setAll(draws, i -> draw(problem, rows, run.child(key.bits(i))) / factor);
            return draws;
        };
    }

    private double draw(InverseForm problem, int rows, Run run) {
        Whitening whitening = Whitening.sketched(problem.rows(), sketch, rows, run);
        if (whitening.rank() < problem.left().rows()) {
            requireFullRank(problem, run);
            throw new InputException("a sketch of " + rows + " rows kept only " + whitening.rank() + " of the "
                    + problem.left().rows() + " directions of A; raise size, or use the gaussian sketch");
        }
        return evaluate(problem, whitening);
    }

    private static Whitening requireFullRank(InverseForm problem, Run run) {
        Whitening whitening = Whitening.exact(problem.rows(), run);
        if (whitening.rank() < problem.left().rows()) {
            throw new InputException("A has " + problem.left().rows() + " columns but rank " + whitening.rank()
                    + ", so A'A has no inverse; remove the columns that depend on others");
        }
        return whitening;
    }

    private static double evaluate(InverseForm problem, Whitening whitening) {
        return Arrays.stream(Elementwise.columnDots(
                        Products.transposeTimes(whitening.map(), problem.left()),
                        Products.transposeTimes(whitening.map(), problem.right())))
                .sum();
    }
}
