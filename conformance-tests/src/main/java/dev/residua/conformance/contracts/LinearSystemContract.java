package dev.residua.conformance.contracts;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Operator;
import dev.residua.api.Recipe;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Slot;
import dev.residua.api.SparseMatrix;
import dev.residua.api.Stop;
import dev.residua.api.StoredMatrix;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import dev.residua.conformance.Expect;
import dev.residua.conformance.Reproducibility;
import dev.residua.kernels.Operators;
import dev.residua.problems.LinearSystem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A solver of square systems reports the true residual of a finite answer, and claims success only by it. */
public final class LinearSystemContract implements Contract<Method<LinearSystem, Matrix>> {
    private static final int ORDER = 60;

    @Override
    public Slot<Method<LinearSystem, Matrix>> slot() {
        return LinearSystem.METHODS;
    }

    @Override
    public List<Check> checks(Recipe<Method<LinearSystem, Matrix>> subject) {
        Map<String, Consumer<Method<LinearSystem, Matrix>>> own = new LinkedHashMap<>();
        own.put("solves an easy system", method -> {
            Stop stop = audited(method, Operators.of(SparseMatrix.of(easy(0))), easy(0), Dense.gaussian(ORDER, 2, 1))
                    .stop();
            Expect.require(stop.isSuccess(), "a diagonally dominant system ended as %s", stop.label());
        });
        own.put("is as accurate as it reports", LinearSystemContract::reportsHardSystems);
        own.put("takes or refuses each form of matrix", LinearSystemContract::takesEachForm);
        own.put("answers zero with zero", method -> {
            Matrix x = method.solve(LinearSystem.of(easy(0), new double[ORDER]), Run.of(1))
                    .answer();
            Expect.require(Dense.norm(x) == 0, "the answer for b = 0 is not 0");
        });
        own.put(
                "gives the same bits at any thread count",
                method -> Reproducibility.requireAtAnyThreadCount(() -> solved(method, 1)));
        List<Check> checks = Checks.of(subject, own);
        checks.add(new Check("solves safely from several threads", () -> {
            Method<LinearSystem, Matrix> shared = subject.create();
            Reproducibility.requireForConcurrentCallers(caller -> solved(shared, caller));
        }));
        return checks;
    }

    private static Matrix easy(double drift) {
        return Dense.of(
                ORDER,
                ORDER,
                (i, j) -> i == j ? 1 + 0.2 * Math.sin(i) : Math.abs(i - j) == 1 ? drift * (i - j) - 0.2 : 0);
    }

    private static double[] solved(Method<LinearSystem, Matrix> method, int seed) {
        return method.solve(
                        LinearSystem.of(
                                SparseMatrix.of(easy(0)),
                                Dense.gaussian(ORDER, 1, seed).toArray()),
                        Run.of(seed))
                .bestEffort()
                .toArray();
    }

    private static void reportsHardSystems(Method<LinearSystem, Matrix> method) {
        Matrix hilbert = Dense.of(14, 14, (i, j) -> 1.0 / (i + j + 1));
        Matrix singular = Dense.of(6, 6, (i, j) -> 1);
        Matrix indefinite = Dense.of(6, 6, (i, j) -> i == j ? i - 2.5 : 0);
        for (Matrix a : List.of(easy(0), easy(0.1), hilbert, singular, indefinite, Matrix.zeros(3, 3))) {
            Expect.unlessRefused(
                    () -> audited(method, Operators.of(SparseMatrix.of(a)), a, Dense.gaussian(a.rows(), 1, 2)));
        }
    }

    private static void takesEachForm(Method<LinearSystem, Matrix> method) {
        Matrix a = easy(0);
        Matrix b = Dense.gaussian(ORDER, 1, 3);
        for (Layout layout : Layout.values()) {
            StoredMatrix given = layout.store(a);
            Expect.unlessRefused(() -> audited(method, Operators.of(given), a, b));
            Expect.requireClose(easy(0), given, 0, "A, in " + layout + ", afterwards");
        }
        Expect.unlessRefused(() -> audited(method, Dense.opaque(a), a, b));
    }

    private static Result<Matrix> audited(Method<LinearSystem, Matrix> method, Operator given, Matrix a, Matrix b) {
        Matrix lent = b.copy();
        Result<Matrix> result = method.solve(new LinearSystem(given, lent), Run.of(1));
        Expect.requireClose(b, lent, 0, "b afterwards");
        Matrix x = result.bestEffort();
        Expect.require(Dense.isFinite(x), "the answer holds NaN or infinity");
        Matrix residual = Dense.plus(b, -1, Dense.times(a, x));
        double error = 0;
        for (int j = 0; j < b.cols(); j++) {
            error = Math.max(error, Dense.norm(residual.columnRange(j, j + 1)) / Dense.norm(b.columnRange(j, j + 1)));
        }
        // Two computations of one residual differ by the rounding of their inner products.
        double rounding = a.rows() * Math.ulp(1.0) * (1 + Dense.norm(a) * Dense.norm(x) / Dense.norm(b));
        Expect.require(
                Math.abs(error - result.error()) <= rounding,
                "the residual is %.3g but is reported as %.3g",
                error,
                result.error());
        Expect.require(
                result.stop() != Stop.CONVERGED || error <= LinearSystem.DEFAULT_TOLERANCE + rounding,
                "it claims to have converged at a residual of %.3g",
                error);
        return result;
    }
}
