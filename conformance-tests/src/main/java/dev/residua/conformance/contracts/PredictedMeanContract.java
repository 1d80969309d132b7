package dev.residua.conformance.contracts;

import static dev.residua.conformance.Expect.require;

import dev.residua.api.Estimate;
import dev.residua.api.Method;
import dev.residua.api.Recipe;
import dev.residua.api.Run;
import dev.residua.api.Slot;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import dev.residua.problems.PredictedMean;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A method of {@code mean} covers the truth under a biased model, and loses nothing to a useless one. */
public final class PredictedMeanContract implements Contract<Method<PredictedMean, PredictedMean.Answer>> {
    private static final int KNOWN = 100;
    private static final int CASES = 400;

    @Override
    public Slot<Method<PredictedMean, PredictedMean.Answer>> slot() {
        return PredictedMean.METHODS;
    }

    @Override
    public List<Check> checks(Recipe<Method<PredictedMean, PredictedMean.Answer>> subject) {
        Map<String, Consumer<Method<PredictedMean, PredictedMean.Answer>>> properties = new LinkedHashMap<>();
        properties.put(
                "gives intervals that cover",
                method -> IntegralContract.requireCoverage(
                        seed -> solve(method, 1, seed).average(), 0));
        properties.put("is no worse than ignoring the model", method -> {
            for (int seed = 0; seed < 50; seed++) {
                PredictedMean.Answer answer = solve(method, 0, seed);
                Estimate estimate = answer.average().estimate();
                double ratio = (estimate.high() - estimate.low())
                        / (answer.plain().high() - answer.plain().low());
                require(ratio <= 1, "the interval is %s times as wide as the plain one", ratio);
            }
        });
        return Checks.of(subject, properties);
    }

    /** True values of mean 0, and predictions with a bias of 1 and this much of the true value in them. */
    private static PredictedMean.Answer solve(
            Method<PredictedMean, PredictedMean.Answer> method, double signal, int seed) {
        double[][] normal = Dense.gaussian(2, CASES, seed).toRows();
        double[] predictions = new double[CASES];
        Arrays.setAll(predictions, i -> 1 + signal * normal[0][i] + 0.3 * normal[1][i]);
        PredictedMean problem = new PredictedMean(
                Arrays.copyOf(normal[0], KNOWN),
                Arrays.copyOf(predictions, KNOWN),
                Arrays.copyOfRange(predictions, KNOWN, CASES));
        return method.solve(problem, Run.of(seed)).answer();
    }
}
