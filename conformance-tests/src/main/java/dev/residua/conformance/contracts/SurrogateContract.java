package dev.residua.conformance.contracts;

import dev.residua.api.Approximator;
import dev.residua.api.Matrix;
import dev.residua.api.Recipe;
import dev.residua.api.Run;
import dev.residua.api.Settings;
import dev.residua.api.Slot;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import dev.residua.conformance.Expect;
import dev.residua.conformance.Reproducibility;
import dev.residua.problems.PdeProblem;
import dev.residua.problems.Surrogate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A trained surrogate has the derivatives that it states, and is nearer the solution than zero is. */
public final class SurrogateContract implements Contract<Approximator<PdeProblem, Surrogate>> {
    /** Differences at this step are good to about its square, and forgive weights that cancel six digits. */
    private static final double STEP = 2e-3;

    @Override
    public Slot<Approximator<PdeProblem, Surrogate>> slot() {
        return Surrogate.SLOT;
    }

    @Override
    public List<Check> checks(Recipe<Approximator<PdeProblem, Surrogate>> subject) {
        Map<String, Consumer<Approximator<PdeProblem, Surrogate>>> properties = new LinkedHashMap<>();
        properties.put(
                "approximates the solution, with exact derivatives",
                trainer -> Equations.BOTH.forEach(problem -> {
                    Surrogate surrogate = train(trainer, problem);
                    Expect.requireClose(
                            Equations.solution(problem), values(surrogate, problem.points()), 0.5, "the values");
                    requireDerivatives(surrogate, problem);
                }));
        properties.put(
                "gives the same bits at any thread count",
                trainer -> Reproducibility.requireAtAnyThreadCount(
                        () -> values(train(trainer, Equations.POISSON), Equations.POISSON.points())
                                .toArray()));
        return Checks.of(subject, properties);
    }

    private static Surrogate train(Approximator<PdeProblem, Surrogate> trainer, PdeProblem problem) {
        return trainer.approximate(problem, Run.of(Settings.defaults().withTolerance(0.1)));
    }

    private static Surrogate.Jet evaluate(Surrogate surrogate, Matrix points, Surrogate.Need need) {
        // Spare capacity, as in the last batch of a run.
        int capacity = points.rows() + 2;
        double[][] batch = new double[points.cols()][capacity];
        points.transposeTo(Matrix.ofRows(batch).columnRange(0, points.rows()));
        Surrogate.Jet jet = Surrogate.Jet.of(points.cols(), capacity);
        surrogate.evaluator(capacity).evaluate(batch, points.rows(), need, jet);
        return jet;
    }

    private static Matrix values(Surrogate surrogate, Matrix points) {
        return Matrix.ofColumn(evaluate(surrogate, points, Surrogate.Need.VALUE).value())
                .rowRange(0, points.rows());
    }

    private static void requireDerivatives(Surrogate surrogate, PdeProblem problem) {
        Matrix points = problem.points();
        int count = points.rows();
        Matrix centre = values(surrogate, points);
        Matrix gradient = Matrix.zeros(points.cols(), count);
        Matrix laplacian = Matrix.zeros(count, 1);
        for (int j = 0; j < points.cols(); j++) {
            int moved = j;
            Matrix step = Dense.of(count, points.cols(), (i, k) -> k == moved ? STEP : 0);
            Matrix above = values(surrogate, Dense.plus(points, 1, step));
            Matrix below = values(surrogate, Dense.plus(points, -1, step));
            for (int i = 0; i < count; i++) {
                gradient.set(j, i, (above.get(i, 0) - below.get(i, 0)) / (2 * STEP));
                if (j > 0 || !problem.equation().hasTime()) {
                    laplacian.add(i, 0, (above.get(i, 0) + below.get(i, 0) - 2 * centre.get(i, 0)) / (STEP * STEP));
                }
            }
        }
        for (Surrogate.Need need : Surrogate.Need.values()) {
            Surrogate.Jet jet = evaluate(surrogate, points, need);
            Expect.requireClose(
                    centre, Matrix.ofColumn(jet.value()).rowRange(0, count), 1e-9, "the values with " + need);
            if (need.gradient()) {
                Expect.requireClose(
                        gradient, Matrix.ofRows(jet.gradient()).columnRange(0, count), 1e-3, "the gradient");
            }
            if (need.laplacian()) {
                Expect.requireClose(
                        laplacian, Matrix.ofColumn(jet.laplacian()).rowRange(0, count), 1e-3, "the Laplacian");
            }
        }
    }
}
