package org.example.residua;

import dev.residua.api.Estimate;
import dev.residua.api.Estimator;
import dev.residua.api.Factory;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Operator;
import dev.residua.api.Option;
import dev.residua.api.Preconditioner;
import dev.residua.api.Refinement;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Sampling;
import dev.residua.api.Stop;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Both arms of the template: {@link Refinement} applies the inverse of A, and {@link Sampling} estimates its trace. The
 * steps of a solve grow with the preconditioned condition number; one that falls short ends the run under its own name.
 */
record SolveAndSample(Preconditioner preconditioner, Estimator<Operator> estimator, int budget)
        implements Method<Operator, Estimate> {
    /** Far below the sampling error, so that the interval need not allow for the solves. */
    private static final Refinement SOLVE = new Refinement(1e-10, 1e-10, 1000, 0.9, 20);

    private static final Option<Preconditioner> PRECONDITIONER =
            Option.plugin("preconditioner", Preconditioner.SLOT, "neumann", "The approximate inverse to correct.");
    private static final Option<Estimator<Operator>> ESTIMATOR =
            Option.plugin("estimator", Estimator.TRACE, "sphere", "How to sample the trace.");
    private static final Option<Integer> BUDGET = Option.integer("budget", 32, 1_000_000, "The most draws to average.")
            .withDefault(1024);

    static final Factory<Method<Operator, Estimate>> FACTORY = new Factory<>(
            InverseTrace.METHODS,
            "auto",
            "Samples the trace through preconditioned solves.",
            List.of(PRECONDITIONER, ESTIMATOR, BUDGET),
            options -> new SolveAndSample(options.get(PRECONDITIONER), options.get(ESTIMATOR), options.get(BUDGET)));

    @Override
    public Result<Estimate> solve(Operator a, Run run) {
        Operator model = preconditioner.approximate(a, run.child("preconditioner"));
        Inverse inverse = new Inverse(a, model, run, new AtomicReference<>(Stop.CONVERGED));
        Result<Estimate> sampled = Sampling.toTolerance(estimator, inverse, budget, run.child("estimator"));
        Stop solves = Objects.requireNonNull(inverse.worst.get());
        return solves.isSuccess() ? sampled : run.result(sampled.bestEffort(), solves, Double.NaN, Double.NaN);
    }

    private record Remainder(Matrix values, double error) implements Refinement.Residual {}

    private record Inverse(Operator a, Operator model, Run run, AtomicReference<Stop> worst) implements Operator {
        @Override
        public int rows() {
            return a.rows();
        }

        @Override
        public int cols() {
            return a.cols();
        }

        @Override
        public void apply(Matrix b, Matrix y) {
            Refinement.Outcome<Matrix, Remainder> outcome =
                    SOLVE.run(model.times(b), x -> measure(b, x), this::correct, run);
            if (!outcome.stop().isSuccess()) {
                worst.set(outcome.stop());
            }
            outcome.answer().copyTo(y);
        }

        private Remainder measure(Matrix b, Matrix x) {
            run.countPass();
            Matrix values = Blocks.combine(1, b, -1, a.times(x));
            double norm = Blocks.norm(values);
            return new Remainder(values, norm == 0 ? 0 : norm / Blocks.norm(b));
        }

        /** Steepest descent: the exact line search makes any positive definite model converge. */
        private Matrix correct(Matrix x, Remainder remainder) {
            Matrix direction = model.times(remainder.values);
            run.countPass();
            double step = Blocks.dot(direction, remainder.values) / Blocks.dot(direction, a.times(direction));
            return Blocks.combine(1, x, step, direction);
        }
    }
}
