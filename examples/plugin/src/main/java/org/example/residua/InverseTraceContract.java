package org.example.residua;

import static dev.residua.conformance.Expect.require;
import static dev.residua.conformance.Expect.unlessRefused;

import dev.residua.api.Estimate;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Operator;
import dev.residua.api.Recipe;
import dev.residua.api.Run;
import dev.residua.api.Slot;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import dev.residua.conformance.Reproducibility;
import dev.residua.kernels.Operators;
import java.util.List;
import java.util.stream.IntStream;

/** A new slot needs a contract. Only the conformance kit loads this class. */
public final class InverseTraceContract implements Contract<Method<Operator, Estimate>> {
    private static final int SIZE = 30;

    @Override
    public Slot<Method<Operator, Estimate>> slot() {
        return InverseTrace.METHODS;
    }

    @Override
    public List<Check> checks(Recipe<Method<Operator, Estimate>> subject) {
        return List.of(
                new Check("finds a known trace", () -> findsKnownTrace(subject.create())),
                new Check("does not succeed on a singular matrix", () -> noticesSingularity(subject.create())),
                new Check(
                        "gives the same bits at any thread count",
                        () -> Reproducibility.requireAtAnyThreadCount(() -> new double[] {
                            subject.create()
                                    .solve(new HeatStep(SIZE, 1), Run.of(1))
                                    .answer()
                                    .value()
                        })));
    }

    /** A normal estimate is 6 standard errors out twice in 10^9 runs. */
    private static void findsKnownTrace(Method<Operator, Estimate> method) {
        double trace = IntStream.rangeClosed(1, SIZE)
                .mapToDouble(k -> 1 / (3 - 2 * Math.cos(k * Math.PI / (SIZE + 1))))
                .sum();
        Estimate estimate = method.solve(new HeatStep(SIZE, 1), Run.of(1)).answer();
        require(
                Math.abs(estimate.value() - trace) <= 6 * estimate.standardError() + 1e-9 * trace,
                "the trace is %g, but the estimate is %s",
                trace,
                estimate);
    }

    private static void noticesSingularity(Method<Operator, Estimate> method) {
        Operator ones = Operators.of(Matrix.wrap(2, 2, new double[] {1, 1, 1, 1}));
        unlessRefused(() -> method.solve(ones, Run.of(1)))
                .ifPresent(result -> require(
                        !result.stop().isSuccess(),
                        "it ended as %s",
                        result.stop().label()));
    }
}
