package dev.residua.linearsystems;

import dev.residua.api.InputException;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Refinement;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.kernels.Vectors;
import dev.residua.problems.LinearSystem;
import java.util.function.UnaryOperator;

/**
 * Solves a nonlinear system A(u) = b from any approximate inverse B, by u += damping B(b - A(u)) (Stetter, 1978), with
 * optional Anderson acceleration (Walker and Ni, 2011). A round costs one call of each and O(n depth^2) operations.
 * Convergence is local: a poor start or inverse ends as stagnated, diverged or not finite, with the best iterate.
 *
 * <p>The error is |b - A(u)| over |b|, or over the defect of the start if b is zero. The default tolerance is 1e-8.
 *
 * @param depth how many earlier rounds are mixed in; 0 for the plain damped iteration
 * @param rounds the most corrections
 */
public record DefectCorrection(double damping, int depth, int rounds)
        implements Method<DefectCorrection.Problem, double[]> {
    private static final int DEFAULT_ROUNDS = 500;
    private static final int PATIENCE = 20;

    /** Maps a defect to a correction. It may use the iterate, as a linearised solve does, and must change neither. */
    @FunctionalInterface
    public interface ApproximateInverse {
        double[] correction(double[] iterate, double[] defect);
    }

    /**
     * A(u) = b, and the means to solve it.
     *
     * @param a must leave its argument as it was
     */
    public record Problem(UnaryOperator<double[]> a, double[] b, ApproximateInverse inverse, double[] start) {
        public Problem {
            requireLength(start, b.length, "the start");
            Matrix.ofColumn(b).requireFinite("b", 0);
            Matrix.ofColumn(start).requireFinite("the start", 0);
        }

        /** b - A(u). */
        public double[] defect(double[] u) {
            double[] defect = requireLength(a.apply(u), b.length, "A(u)").clone();
            Vectors.combine(1, b, -1, defect);
            return defect;
        }
    }

    private record Defect(double[] entries, double error) implements Refinement.Residual {}

    public DefectCorrection {
        if (!(damping > 0 && Double.isFinite(damping)) || depth < 0 || rounds < 1) {
            throw new InputException(
                    "defect correction needs a positive damping, a depth from 0 and rounds from 1, not " + damping
                            + ", " + depth + " and " + rounds);
        }
    }

    public static DefectCorrection damped(double damping) {
        return new DefectCorrection(damping, 0, DEFAULT_ROUNDS);
    }

    public static DefectCorrection anderson(int depth) {
        return new DefectCorrection(1, depth, DEFAULT_ROUNDS);
    }

    private static double[] requireLength(double[] vector, int length, String name) {
        if (vector.length != length) {
            throw new InputException(name + " has " + vector.length + " entries but b has " + length);
        }
        return vector;
    }

    @Override
    public Result<double[]> solve(Problem problem, Run run) {
        double tolerance = run.tolerance().orElse(LinearSystem.DEFAULT_TOLERANCE);
        double size = Vectors.norm(problem.b());
        if (size == 0) {
            run.countPass();
            size = Vectors.norm(problem.defect(problem.start()));
        }
        double unit = size == 0 ? 1 : size;
        AndersonMixing mixing = new AndersonMixing(depth, damping);
        var outcome = new Refinement(tolerance, tolerance, rounds, 0.999, PATIENCE)
                .run(
                        problem.start().clone(),
                        u -> {
                            run.countPass();
                            double[] defect = problem.defect(u);
                            return new Defect(defect, Vectors.norm(defect) / unit);
                        },
                        (u, defect) -> mixing.next(
                                u,
                                requireLength(
                                        problem.inverse().correction(u, defect.entries()), u.length, "the correction")),
                        run);
        return run.result(outcome.answer(), outcome.stop(), outcome.initialError(), outcome.error());
    }
}
