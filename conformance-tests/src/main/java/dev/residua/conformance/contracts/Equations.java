package dev.residua.conformance.contracts;

import dev.residua.api.Matrix;
import dev.residua.problems.Domain;
import dev.residua.problems.Nonlinearity;
import dev.residua.problems.Parabolic;
import dev.residua.problems.PdeProblem;
import dev.residua.problems.Poisson;
import java.util.List;

/** Small equations with closed-form solutions. */
final class Equations {
    /** u = sin(x1 + x2) exp(t - 1), whose F feeds back. */
    static final PdeProblem PARABOLIC = PdeProblem.of(
            Parabolic.of(2, 1, 0.9, x -> Math.sin(x[0] + x[1]))
                    .withNonlinearity(Nonlinearity.of((t, x, u) -> -0.19 * u)),
            Matrix.ofRows(new double[] {0.5, 0.3, 0.4}, new double[] {0.8, -0.9, 0.1}, new double[] {0.6, 0.7, 0.6}));

    /** u = exp(x1) + x2^2. */
    static final PdeProblem POISSON = PdeProblem.of(
            Poisson.of(Domain.box(2, 0, 1), x -> -Math.exp(x[0]) - 2, x -> Math.exp(x[0]) + x[1] * x[1]),
            Matrix.ofRows(new double[] {0.3, 0.4}, new double[] {0.9, 0.1}, new double[] {0.5, 0.8}));

    static final List<PdeProblem> BOTH = List.of(PARABOLIC, POISSON);

    private Equations() {}

    static Matrix solution(PdeProblem problem) {
        Matrix p = problem.points();
        return Dense.of(
                p.rows(),
                1,
                (i, j) -> problem.equation().hasTime()
                        ? Math.sin(p.get(i, 1) + p.get(i, 2)) * Math.exp(p.get(i, 0) - 1)
                        : Math.exp(p.get(i, 0)) + p.get(i, 1) * p.get(i, 1));
    }
}
