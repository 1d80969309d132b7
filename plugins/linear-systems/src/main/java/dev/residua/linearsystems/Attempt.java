package dev.residua.linearsystems;

import dev.residua.api.Matrix;
import dev.residua.api.Preconditioner;
import dev.residua.api.Refinement;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Stop;
import dev.residua.kernels.Elementwise;
import dev.residua.kernels.Kernels;
import dev.residua.kernels.Vectors;
import dev.residua.problems.LinearSystem;

/**
 * One inner solver and one preconditioner on the {@link Refinement} template, from a start of zero.
 *
 * @param limit the most inner steps for each right-hand side
 */
record Attempt(Krylov krylov, Preconditioner preconditioner, int limit) {
    /** An inner loop aims a little below the tolerance, because its recurrence drifts from the true residual. */
    private static final double MARGIN = 0.9;

    /** No recurrence gains more than this in one round. */
    static final double SMALLEST_TARGET = 1e-15;

    record Outcome(Matrix answer, Stop stop, double initialError, double error, int steps) {
        Result<Matrix> result(Run run) {
            run.detail("kernel", Kernels.name());
            run.detail("steps", steps);
            return run.result(answer, stop, initialError, error);
        }
    }

    /** Ten steps for each unknown, which rounding makes necessary on small hard systems, within fixed bounds. */
    static int defaultLimit(int order) {
        return (int) Math.max(2_000, Math.min(50_000, 10L * order));
    }

    Outcome run(LinearSystem problem, Run run) {
        double tolerance = run.tolerance().orElse(LinearSystem.DEFAULT_TOLERANCE);
        double goal = preconditioner.isComplete() && run.tolerance().isEmpty() ? SMALLEST_TARGET : tolerance;
        Rounds rounds = new Rounds(Preconditioned.of(problem.a(), preconditioner, run), goal);
        Refinement rule = krylov.refinement(tolerance, limit);
        var outcome = new Refinement(
                        tolerance, goal, rule.rounds(), goal < tolerance ? 0.5 : rule.progress(), rule.patience())
                .run(
                        Matrix.zeros(problem.b().rows(), problem.b().cols()),
                        x -> rounds.started ? problem.residual(x, run) : problem.residualOfZero(),
                        rounds,
                        run);
        Stop stop = outcome.stop();
        if (stop == Stop.STAGNATED || (stop != Stop.CONVERGED && rounds.trouble != Stop.STAGNATED)) {
            stop = rounds.steps >= limit ? Stop.ITERATION_LIMIT : rounds.trouble;
        }
        return new Outcome(outcome.answer(), stop, outcome.initialError(), outcome.error(), rounds.steps);
    }

    /** Corrects each column that still needs it, within what is left of the limit. */
    private final class Rounds implements Refinement.Corrector<Matrix, LinearSystem.Residual> {
        private final Preconditioned system;
        private final double tolerance;
        private boolean started;
        private int steps;
        private Stop trouble = Stop.STAGNATED;

        Rounds(Preconditioned system, double tolerance) {
            this.system = system;
            this.tolerance = tolerance;
        }

        @Override
        public Matrix correct(Matrix iterate, LinearSystem.Residual residual) {
            started = true;
            if (krylov instanceof Richardson richardson && iterate.cols() > 1) {
                steps++;
                return richardson.correctAll(system, iterate, residual);
            }
            Matrix next = iterate.copy();
            int left = limit - steps;
            int longest = 0;
            trouble = Stop.STAGNATED;
            for (int j = 0; j < next.cols() && left > 0; j++) {
                double error = residual.errors()[j];
                if (error > tolerance) {
                    double[] r = residual.columns()[j].clone();
                    double length = Vectors.norm(r);
                    Elementwise.scale(1 / length, Matrix.ofColumn(r));
                    Krylov.Correction correction =
                            krylov.solve(system, r, Math.max(SMALLEST_TARGET, MARGIN * tolerance / error), left);
                    Elementwise.add(length, Matrix.ofColumn(correction.step()), next.columnRange(j, j + 1));
                    longest = Math.max(longest, correction.steps());
                    trouble = correction.stop() == Stop.CONVERGED ? trouble : correction.stop();
                }
            }
            steps += longest;
            return next;
        }
    }
}
