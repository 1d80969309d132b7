package dev.residua.conformance.contracts;

import static dev.residua.conformance.Expect.require;
import static dev.residua.conformance.Expect.requireSameBits;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Recipe;
import dev.residua.api.Run;
import dev.residua.api.Slot;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import dev.residua.conformance.Reproducibility;
import dev.residua.problems.Integral;
import dev.residua.problems.PointFunction;
import dev.residua.problems.Regressor;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A regressor's model has the integral that it states, which is all that keeps a control variate unbiased. */
public final class RegressorContract implements Contract<Regressor> {
    private static final int POINTS = 600;

    /** Every number of equal cells up to 8 divides it, so the edges of a model's pieces fall between the steps. */
    private static final int STEPS = 840;

    /** The midpoint rule's error, which is of the order of 1 / STEPS^2 for a model that is smooth between the steps. */
    private static final double QUADRATURE = 2e-5;

    @Override
    public Slot<Regressor> slot() {
        return Regressor.SLOT;
    }

    @Override
    public List<Check> checks(Recipe<Regressor> subject) {
        Map<String, Consumer<Regressor>> properties = new LinkedHashMap<>();
        properties.put("states its model's integral", RegressorContract::statesItsIntegral);
        properties.put("is finite on few points and on a constant", RegressorContract::survivesDegenerateSamples);
        properties.put("leaves the sample untouched", regressor -> {
            Regressor.Sample given = sample(regressor, POINTS, 3);
            regressor.approximate(given, Run.of(1));
            Regressor.Sample fresh = sample(regressor, POINTS, 3);
            requireSameBits(fresh.values(), given.values(), "the values");
            requireSameBits(
                    Matrix.ofRows(fresh.points()).toArray(),
                    Matrix.ofRows(given.points()).toArray(),
                    "the points");
        });
        properties.put(
                "gives the same bits at any thread count",
                regressor -> Reproducibility.requireAtAnyThreadCount(() -> new double[] {
                    regressor
                            .approximate(sample(regressor, 20_000, 1), Run.of(1))
                            .integral()
                }));
        return Checks.of(subject, properties);
    }

    private static Regressor.Sample sample(Regressor regressor, int wanted, double power) {
        int size = Math.min(wanted, regressor.mostPoints(2));
        double[][] points = Dense.of(2, size, (j, i) -> Key.of(j).uniform(i)).toRows();
        double[] values = new double[size];
        Arrays.setAll(values, i -> Math.exp(points[0][i] * points[1][i]) + points[0][i]);
        return new Regressor.Sample(points, values, power);
    }

    private static void statesItsIntegral(Regressor regressor) {
        for (double power : new double[] {1, 3, 1.5}) {
            requireIntegral(regressor.approximate(sample(regressor, POINTS, power), Run.of(1)), QUADRATURE);
        }
    }

    private static void survivesDegenerateSamples(Regressor regressor) {
        Regressor.Sample few = sample(regressor, Integral.FEWEST_SAMPLES / 2, 1);
        Regressor.Sample constant = sample(regressor, POINTS, 2);
        Arrays.fill(constant.values(), 5);
        for (Regressor.Sample sample : List.of(few, constant)) {
            requireIntegral(regressor.approximate(sample, Run.of(1)), Double.MAX_VALUE);
        }
    }

    private static void requireIntegral(Regressor.Model model, double tolerance) {
        double[][] line = new double[2][STEPS];
        Arrays.setAll(line[0], i -> (i + 0.5) / STEPS);
        double[] values = new double[STEPS];
        PointFunction.Evaluator evaluator = model.function().evaluator(STEPS);
        double sum = 0;
        for (double height : line[0]) {
            Arrays.fill(line[1], height);
            evaluator.evaluate(line, STEPS, values);
            sum += Arrays.stream(values).sum();
        }
        double integral = sum / STEPS / STEPS;
        require(
                Math.abs(model.integral() - integral) / (1 + Math.abs(integral)) <= tolerance,
                "the model's integral is %s, not the stated %s",
                integral,
                model.integral());
    }
}
