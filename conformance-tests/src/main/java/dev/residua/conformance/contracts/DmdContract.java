package dev.residua.conformance.contracts;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Recipe;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Slot;
import dev.residua.api.SparseMatrix;
import dev.residua.api.Stop;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import dev.residua.conformance.Expect;
import dev.residua.conformance.Reproducibility;
import dev.residua.problems.Decomposition;
import dev.residua.problems.DmdProblem;
import dev.residua.problems.LinearModel;
import dev.residua.problems.Snapshots;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** A DMD method recovers a linear system and its future, reports its true error, and never looks at held-out data. */
public final class DmdContract implements Contract<Method<DmdProblem, Decomposition>> {
    private static final int LENGTH = 30;
    private static final int COUNT = 120;
    private static final int AHEAD = 10;
    private static final double[] MODULI = {1, 0.995};
    private static final double[] ANGLES = {0.3, 0.7};
    private static final int RANK = 2 * ANGLES.length;

    /** The planted system is exactly of low rank and well conditioned, so this leaves room for eight lost digits. */
    private static final double ACCURACY = 1e-8;

    private static final Matrix ALL = Dense.times(
            Dense.gaussian(LENGTH, RANK, 1),
            Dense.of(
                    RANK,
                    COUNT + AHEAD,
                    (i, t) -> Math.pow(MODULI[i / 2], t) * Math.cos(ANGLES[i / 2] * t - i % 2 * Math.PI / 2)));
    private static final Matrix CLEAN = ALL.columnRange(0, COUNT);
    private static final Matrix NOISY = Dense.plus(CLEAN, 1e-2, Dense.gaussian(LENGTH, COUNT, 2));

    @Override
    public Slot<Method<DmdProblem, Decomposition>> slot() {
        return DmdProblem.METHODS;
    }

    @Override
    public List<Check> checks(Recipe<Method<DmdProblem, Decomposition>> subject) {
        Map<String, Consumer<Method<DmdProblem, Decomposition>>> properties = new LinkedHashMap<>();
        properties.put("recovers a linear system", method -> requirePlanted(method, DmdProblem.of(CLEAN), LENGTH));
        properties.put("takes sparse and streamed snapshots", method -> {
            requirePlanted(method, DmdProblem.of(SparseMatrix.of(CLEAN)), LENGTH);
            requirePlanted(method, DmdProblem.of(Snapshots.ofRows(CLEAN.transposed())), LENGTH);
        });
        properties.put(
                "recovers one row by delays",
                method -> requirePlanted(
                        method, DmdProblem.of(CLEAN.rowRange(0, 1)).withDelays(12), 1));
        properties.put("is as accurate as it reports", DmdContract::reportsItsError);
        properties.put("keeps the held-out snapshots from the fit", DmdContract::holdsOut);
        properties.put("leaves its input as it was", method -> {
            Matrix given = NOISY.copy();
            fit(method, DmdProblem.of(given));
            Expect.requireSameBits(NOISY.toArray(), given.toArray(), "the snapshots");
        });
        properties.put("refuses NaN", method -> {
            Matrix spoilt = CLEAN.copy();
            spoilt.set(3, COUNT - 1, Double.NaN);
            Expect.requireRefusal(() -> fit(method, DmdProblem.of(spoilt)), "NaN in the last snapshot");
        });
        List<Check> checks = new ArrayList<>(Checks.of(subject, properties));
        checks.add(new Check("is reproducible", () -> {
            Method<DmdProblem, Decomposition> method = subject.create();
            IntFunction<double[]> work = caller -> fit(method, DmdProblem.of(NOISY.columnRange(caller, COUNT)))
                    .forecast(AHEAD)
                    .toArray();
            Reproducibility.requireAtAnyThreadCount(() -> work.apply(0));
            Reproducibility.requireForConcurrentCallers(work);
        }));
        return checks;
    }

    private static Decomposition fit(Method<DmdProblem, Decomposition> method, DmdProblem problem) {
        return method.solve(problem.withRank(RANK), Run.of(1)).answer();
    }

    private static void requirePlanted(Method<DmdProblem, Decomposition> method, DmdProblem problem, int rows) {
        Decomposition found = fit(method, problem);
        Expect.require(
                found.modes().size() == RANK,
                "there are %d modes, not %d",
                found.modes().size(),
                RANK);
        for (int i = 0; i < RANK; i++) {
            double real = MODULI[i / 2] * Math.cos(ANGLES[i / 2]);
            double imaginary = MODULI[i / 2] * Math.sin(ANGLES[i / 2]) * (i % 2 == 0 ? 1 : -1);
            Expect.require(
                    found.eigenvalues().stream()
                            .anyMatch(
                                    value -> Math.hypot(value.real() - real, value.imaginary() - imaginary) < ACCURACY),
                    "the eigenvalue %.4f%+.4fi is missing",
                    real,
                    imaginary);
        }
        // Eigenvalues can be exact in a wrong basis, so the forecast is what tells.
        Expect.requireClose(ALL.block(0, COUNT, rows, AHEAD), found.forecast(AHEAD), ACCURACY, "the forecast");
    }

    private static void reportsItsError(Method<DmdProblem, Decomposition> method) {
        Result<Decomposition> result = method.solve(DmdProblem.of(NOISY).withRank(RANK), Run.of(1));
        LinearModel model = result.bestEffort().model();
        Matrix basis = model.basis();
        Expect.requireClose(Matrix.identity(model.rank()), Dense.transposeTimes(basis, basis), ACCURACY, "Q'Q");
        Matrix next = NOISY.columnRange(1, COUNT);
        Matrix predicted = Dense.times(
                basis, Dense.times(model.step(), Dense.transposeTimes(basis, NOISY.columnRange(0, COUNT - 1))));
        double error = Dense.norm(Dense.plus(next, -1, predicted)) / Dense.norm(next);
        // A method may weigh recent snapshots more, which for steady noise changes the error by less than this.
        Expect.require(
                Math.abs(result.error() / error - 1) < 0.5, "the error is %.3g, not %.3g", error, result.error());
        Expect.require(result.stop() != Stop.CONVERGED, "it converged with an error of %.3g", error);
    }

    private static void holdsOut(Method<DmdProblem, Decomposition> method) {
        int fitted = COUNT - AHEAD;
        Decomposition held = fit(method, DmdProblem.of(NOISY).withHoldOut(AHEAD));
        Matrix forecast =
                fit(method, DmdProblem.of(NOISY.columnRange(0, fitted))).forecast(AHEAD);
        Matrix truth = NOISY.columnRange(fitted, COUNT);
        double error = Dense.norm(Dense.plus(truth, -1, forecast)) / Dense.norm(truth);
        double reported = held.holdOut().map(Decomposition.HoldOut::error).orElse(Double.NaN);
        Expect.require(
                Math.abs(reported / error - 1) < ACCURACY,
                "the forecast error is %.9g without the held-out snapshots, not %.9g",
                error,
                reported);
    }
}
