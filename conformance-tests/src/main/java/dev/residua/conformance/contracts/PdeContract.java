package dev.residua.conformance.contracts;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Recipe;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Slot;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import dev.residua.conformance.Expect;
import dev.residua.conformance.Reproducibility;
import dev.residua.problems.Parabolic;
import dev.residua.problems.PdeProblem;
import dev.residua.problems.PointValues;
import dev.residua.problems.Surrogate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A method of {@code pde} is as accurate as it says, keeps to its budget and calls no biased estimate unbiased. */
public final class PdeContract implements Contract<Method<PdeProblem, PointValues>> {
    private static final int SAMPLES = 20_000;

    /** Standard errors leave bias out. On these mild equations it may be this part of the values. */
    private static final double BIAS = 5e-3;

    @Override
    public Slot<Method<PdeProblem, PointValues>> slot() {
        return PdeProblem.METHODS;
    }

    @Override
    public List<Check> checks(Recipe<Method<PdeProblem, PointValues>> subject) {
        Map<String, Consumer<Method<PdeProblem, PointValues>>> properties = new LinkedHashMap<>();
        properties.put(
                "is as accurate as it reports",
                method -> Equations.BOTH.forEach(problem -> reportsItsError(method, problem)));
        properties.put(
                "calls no biased estimate unbiased",
                method -> Expect.require(
                        !solve(method, Equations.PARABOLIC).bestEffort().unbiased(),
                        "F depends on u, so the iteration leaves a bias"));
        properties.put("never succeeds on NaN", method -> {
            PdeProblem spoilt =
                    PdeProblem.of(Parabolic.of(2, 1, 1, x -> Math.sqrt(x[0])), Equations.PARABOLIC.points());
            Expect.unlessRefused(() -> solve(method, spoilt))
                    .ifPresent(result ->
                            Expect.require(!result.stop().isSuccess(), "values that are NaN were passed over"));
        });
        properties.put(
                "gives the same bits at any thread count",
                method -> Reproducibility.requireAtAnyThreadCount(
                        () -> solve(method, Equations.PARABOLIC).answer().values()));
        return Checks.of(subject, properties);
    }

    /** The surrogate is rough, so that there is something to correct and nothing to train. */
    private static Result<PointValues> solve(Method<PdeProblem, PointValues> method, PdeProblem problem) {
        int coordinates = problem.equation().coordinates();
        Surrogate rough = Surrogate.of(
                coordinates,
                x -> x[coordinates - 1],
                x -> {
                    double[] gradient = new double[coordinates];
                    gradient[coordinates - 1] = 1;
                    return gradient;
                },
                x -> 0);
        return method.solve(problem.withSurrogate(rough).withSamples(SAMPLES), Run.of(1));
    }

    private static void reportsItsError(Method<PdeProblem, PointValues> method, PdeProblem problem) {
        Result<PointValues> result = solve(method, problem);
        PointValues answer = result.answer();
        Matrix values = Matrix.ofColumn(answer.values());
        double error = Dense.norm(Dense.plus(values, -1, Equations.solution(problem)))
                / Dense.norm(Equations.solution(problem));
        Expect.require(
                error <= 6 * result.error() + BIAS, "the error is %.3g, but %.3g is reported", error, result.error());
        Expect.require(
                answer.samples() <= SAMPLES, "%d samples were taken, with %d allowed", answer.samples(), SAMPLES);
    }
}
