package dev.residua.conformance.contracts;

import static dev.residua.conformance.Expect.require;
import static dev.residua.conformance.Expect.requireClose;
import static dev.residua.conformance.Expect.unlessRefused;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Recipe;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Slot;
import dev.residua.api.Stop;
import dev.residua.api.StoredMatrix;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import dev.residua.conformance.Reproducibility;
import dev.residua.problems.Logistic;
import dev.residua.problems.LogisticFit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A logistic method solves a plain problem, reports its true gradient, and claims no answer where there is none. */
public final class LogisticContract implements Contract<Method<Logistic, LogisticFit>> {
    private static final double DEFAULT_TOLERANCE = 1e-10;

    /** The rounding of the kit's own gradient, whose terms add up to at most 1. */
    private static final double MEASURABLE = 1e-13;

    @Override
    public Slot<Method<Logistic, LogisticFit>> slot() {
        return Logistic.METHODS;
    }

    @Override
    public List<Check> checks(Recipe<Method<Logistic, LogisticFit>> subject) {
        Map<String, Consumer<Method<Logistic, LogisticFit>>> properties = new LinkedHashMap<>();
        properties.put("solves a plain problem", method -> {
            Stop stop = audit(method, labelled(3), Layout.CONTIGUOUS);
            require(stop.isSuccess(), "ended as %s", stop.label());
        });
        properties.put("honours or refuses weights, a ridge and an intercept", LogisticContract::honours);
        properties.put(
                "does not converge on separable labels",
                method -> unlessRefused(() -> audit(method, labelled(0), Layout.CONTIGUOUS))
                        .ifPresent(stop -> require(stop != Stop.CONVERGED, "converged, though there is no minimum")));
        properties.put("does not succeed on NaN", method -> {
            Regression spoilt = labelled(3);
            spoilt.a().set(777, 0, Double.NaN);
            unlessRefused(() -> method.solve(problem(spoilt, spoilt.a()), Run.of(1)))
                    .ifPresent(result -> require(!result.stop().isSuccess(), "NaN in A ended as a success"));
        });
        properties.put("gives the same bits at any thread count", method -> {
            Regression data = labelled(3);
            Reproducibility.requireAtAnyThreadCount(() -> method.solve(problem(data, data.a()), Run.of(1))
                    .bestEffort()
                    .toArray());
        });
        return Checks.of(subject, properties);
    }

    private static Regression labelled(double noise) {
        Regression scores = Regression.planted(Regression.plain().a(), 1, noise);
        return Regression.of(
                scores.a(), Dense.of(Regression.ROWS, 1, (i, j) -> scores.b().get(i, 0) > 0 ? 1 : 0));
    }

    private static void honours(Method<Logistic, LogisticFit> method) {
        Regression plain = labelled(3);
        Optional<Matrix> weights = Optional.of(Dense.of(Regression.ROWS, 1, (i, j) -> i % 4));
        for (Layout layout : List.of(Layout.VIEW, Layout.ROWS, Layout.SPARSE)) {
            for (int features = 1; features < 8; features++) {
                Regression data = new Regression(
                        plain.a(),
                        plain.b(),
                        (features & 1) == 0 ? Optional.empty() : weights,
                        (features & 2) == 0 ? 0 : 30,
                        (features & 4) != 0);
                unlessRefused(() -> audit(method, data, layout));
            }
        }
    }

    private static Logistic problem(Regression data, StoredMatrix a) {
        Logistic bare = Logistic.of(a, data.b().toArray()).withRidge(data.ridge());
        Logistic weighted =
                data.weights().map(values -> bare.withWeights(values.toArray())).orElse(bare);
        return data.intercept() ? weighted.withIntercept() : weighted;
    }

    private static Stop audit(Method<Logistic, LogisticFit> method, Regression data, Layout layout) {
        StoredMatrix a = layout.store(data.a());
        Result<LogisticFit> result = method.solve(problem(data, a), Run.of(1));
        requireClose(data.a(), a, 0, "A afterwards");
        require(result.passes() > 0, "no pass was counted; call Run.countPass");
        if (result.stop().isSuccess()) {
            double real = gradient(data, result.bestEffort().toArray());
            require(
                    real <= 2 * result.error() + MEASURABLE,
                    "the reported error is %.2g, but the scaled gradient is %.2g",
                    result.error(),
                    real);
            require(
                    result.stop() != Stop.CONVERGED || real <= DEFAULT_TOLERANCE + MEASURABLE,
                    "converged, but the scaled gradient is %.2g",
                    real);
        }
        return result.stop();
    }

    private static double gradient(Regression data, double[] x) {
        require(x.length == data.unknowns(), "%d coefficients, not %d", x.length, data.unknowns());
        int cols = data.a().cols();
        Matrix rows = Dense.of(
                data.a().rows(), x.length, (i, j) -> j < cols ? data.a().get(i, j) : 1);
        Matrix scores = Dense.times(rows, Matrix.ofColumn(x));
        double largest = 0;
        for (int j = 0; j < x.length; j++) {
            double entry = j < cols ? 2 * data.ridge() * x[j] : 0;
            double squares = 0;
            double total = 0;
            for (int i = 0; i < rows.rows(); i++) {
                double weight =
                        data.weights().isPresent() ? data.weights().get().get(i, 0) : 1;
                entry += weight
                        * rows.get(i, j)
                        * (1 / (1 + Math.exp(-scores.get(i, 0))) - data.b().get(i, 0));
                squares += weight * rows.get(i, j) * rows.get(i, j);
                total += weight;
            }
            largest = Math.max(largest, Math.abs(entry) / Math.sqrt(squares * total));
        }
        return largest;
    }
}
