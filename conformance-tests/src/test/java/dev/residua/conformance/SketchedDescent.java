package dev.residua.conformance;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Refinement;
import dev.residua.api.Result;
import dev.residua.api.RowSource;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.api.Stop;
import dev.residua.kernels.Operators;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * A small least-squares method, correct unless it is given a flaw: steepest descent, preconditioned by a sketched Gram
 * matrix. It takes stored matrices with one target and no weights, ridge or intercept, and refuses the rest.
 */
record SketchedDescent(Sketch sketch, Flaw flaw) implements Method<LeastSquares, Fit> {
    private static final double SMALLEST_PIVOT = 1e-6;

    enum Flaw {
        NONE,
        FALSE_CONVERGENCE,
        UNDERSTATES_ERROR,
        IGNORES_TOLERANCE,
        IGNORES_FEATURES,
        CORRECTS_AGAINST_THE_SKETCH,
        TRUSTS_THE_MODEL,
        DRIFTS,
        OVERWRITES_B,
        SQUARES_THE_RESIDUAL_NORM,
        REFUSES_EVERYTHING,
        UNSEEDED
    }

    private record Measured(Matrix residual, Matrix direction, double error) implements Refinement.Residual {}

    @Override
    public Result<Fit> solve(LeastSquares problem, Run run) {
        boolean plain = problem.weights().isEmpty() && problem.ridge() == 0 && !problem.hasIntercept();
        if (!(problem.data() instanceof LeastSquares.Local local)
                || problem.targets() > 1
                || flaw == Flaw.REFUSES_EVERYTHING
                || !(plain || flaw == Flaw.IGNORES_FEATURES)) {
            throw new InputException("only plain problems in memory are taken");
        }
        Matrix a = local.a()
                .entries()
                .orElseThrow(() -> new InputException("entries are needed"))
                .toDense();
        Matrix b = local.b();
        a.requireFinite("A", 0);
        b.requireFinite("b", 0);
        Run keyed = flaw == Flaw.UNSEEDED ? run.child(System.nanoTime()) : run;
        Matrix sketched = sketch.apply(RowSource.of(a, b), 20 * a.cols(), keyed);
        Matrix sa = sketched.columnRange(0, a.cols());
        Matrix sb = sketched.columnRange(a.cols(), a.cols() + 1);
        Matrix inverse = invert(transposeTimes(sa, sa));
        Matrix start = times(inverse, transposeTimes(sa, sb));
        boolean sketchOnly = flaw == Flaw.CORRECTS_AGAINST_THE_SKETCH;
        Function<Matrix, Measured> measure = x -> measure(sketchOnly ? sa : a, sketchOnly ? sb : b, inverse, x);
        double tolerance =
                flaw == Flaw.IGNORES_TOLERANCE ? 1e-2 : run.tolerance().orElse(1e-15);
        int rounds = flaw == Flaw.FALSE_CONVERGENCE ? 12 : flaw == Flaw.UNDERSTATES_ERROR ? 0 : 200;
        Refinement.Outcome<Matrix, Measured> outcome = new Refinement(tolerance, tolerance, rounds, 0.9, 5)
                .run(start, measure, (x, measured) -> step(a, x, measured), run);
        Matrix x = flaw == Flaw.DRIFTS && norm(outcome.residual().residual()) < 1e-9
                ? plus(start, 1e-6, start)
                : outcome.answer();
        double residualNorm = norm(plus(b, -1, times(a, x)));
        if (flaw == Flaw.OVERWRITES_B) {
            outcome.residual().residual().copyTo(b);
        }
        List<Double> norms =
                List.of(flaw == Flaw.SQUARES_THE_RESIDUAL_NORM ? residualNorm * residualNorm : residualNorm);
        Fit fit = new Fit(x, false, OptionalInt.empty(), Double.NaN, norms, Optional.empty(), Map.of());
        return switch (flaw) {
            case FALSE_CONVERGENCE -> run.result(fit, Stop.CONVERGED, outcome.initialError(), 1e-16);
            case UNDERSTATES_ERROR -> run.result(fit, Stop.APPROXIMATE, outcome.initialError(), outcome.error() / 30);
            default -> run.result(fit, outcome.stop(), outcome.initialError(), outcome.error());
        };
    }

    private Measured measure(Matrix a, Matrix b, Matrix inverse, Matrix x) {
        Matrix residual = plus(b, -1, times(a, x));
        Matrix gradient = transposeTimes(a, residual);
        Matrix direction = times(inverse, gradient);
        double explained =
                Math.sqrt(Math.abs(transposeTimes(gradient, direction).get(0, 0)));
        return new Measured(
                residual, direction, explained == 0 ? 0 : explained / Math.hypot(norm(b), norm(a) * norm(x)));
    }

    private Matrix step(Matrix a, Matrix x, Measured measured) {
        if (flaw == Flaw.CORRECTS_AGAINST_THE_SKETCH) {
            return plus(x, 1, measured.direction());
        }
        Matrix image = times(a, measured.direction());
        return plus(
                x,
                transposeTimes(image, measured.residual()).get(0, 0) / Math.pow(norm(image), 2),
                measured.direction());
    }

    /** Gauss-Jordan elimination, which needs no pivoting on a positive definite matrix. */
    private Matrix invert(Matrix gram) {
        Matrix inverse = gram.copy();
        for (int k = 0; k < gram.rows(); k++) {
            double pivot = inverse.get(k, k);
            if (!(pivot > SMALLEST_PIVOT * gram.get(k, k))) {
                if (flaw == Flaw.TRUSTS_THE_MODEL) {
                    return Matrix.zeros(gram.rows(), gram.rows());
                }
                throw new InputException("the sketch of A is nearly singular");
            }
            inverse.set(k, k, 1);
            Matrix row = inverse.rowRange(k, k + 1);
            plus(Matrix.zeros(1, gram.rows()), 1 / pivot, row).copyTo(row);
            for (int i = 0; i < gram.rows(); i++) {
                if (i != k) {
                    double factor = inverse.get(i, k);
                    inverse.set(i, k, 0);
                    plus(inverse.rowRange(i, i + 1), -factor, row).copyTo(inverse.rowRange(i, i + 1));
                }
            }
        }
        return inverse;
    }

    private static Matrix times(Matrix a, Matrix x) {
        return Operators.of(a).times(x);
    }

    private static Matrix transposeTimes(Matrix a, Matrix y) {
        return Operators.of(a).transposeTimes(y);
    }

    private static Matrix plus(Matrix x, double factor, Matrix y) {
        double[] sum = x.toArray();
        double[] other = y.toArray();
        Arrays.setAll(sum, k -> sum[k] + factor * other[k]);
        return Matrix.wrap(x.rows(), x.cols(), sum);
    }

    private static double norm(Matrix x) {
        return Math.sqrt(Arrays.stream(x.toArray()).map(value -> value * value).sum());
    }
}
