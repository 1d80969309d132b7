package dev.residua.conformance.contracts;

import static dev.residua.conformance.Expect.require;
import static dev.residua.conformance.Expect.requireClose;
import static dev.residua.conformance.Expect.skip;
import static dev.residua.conformance.Expect.unlessRefused;

import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Recipe;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Settings;
import dev.residua.api.Slot;
import dev.residua.api.Stop;
import dev.residua.api.StoredMatrix;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import dev.residua.conformance.Reproducibility;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;

/**
 * A least-squares method solves a tall, well-conditioned problem. It may refuse or fail any other, but what it reports
 * is true, and it never solves a different problem from the one that it was given.
 */
public final class LeastSquaresContract implements Contract<Method<LeastSquares, Fit>> {
    @Override
    public Slot<Method<LeastSquares, Fit>> slot() {
        return LeastSquares.METHODS;
    }

    @Override
    public List<Check> checks(Recipe<Method<LeastSquares, Fit>> subject) {
        Map<String, Consumer<Method<LeastSquares, Fit>>> properties = new LinkedHashMap<>();
        properties.put("solves a plain problem", LeastSquaresContract::solvesPlainProblem);
        properties.put("is honest at any tolerance", LeastSquaresContract::isHonestAtAnyTolerance);
        properties.put("is honest on hard problems", LeastSquaresContract::isHonestOnHardProblems);
        properties.put("is honest on degenerate problems", LeastSquaresContract::isHonestOnDegenerateProblems);
        properties.put(
                "honours or refuses weights",
                method -> honours(method, Regression.plain().weighted()));
        properties.put(
                "honours or refuses a ridge",
                method -> honours(method, Regression.plain().penalised()));
        properties.put(
                "honours or refuses an intercept",
                method -> honours(method, Regression.plain().shifted()));
        properties.put("honours or refuses several targets", method -> honours(method, severalTargets()));
        properties.put(
                "honours or refuses all of these at once",
                method ->
                        honours(method, severalTargets().weighted().penalised().shifted()));
        properties.put("gives right standard errors or none", LeastSquaresContract::givesStandardErrors);
        properties.put("takes any storage", LeastSquaresContract::takesAnyStorage);
        properties.put("leaves its input untouched", LeastSquaresContract::leavesInput);
        properties.put("does not succeed on NaN", LeastSquaresContract::noticesNonFinite);
        properties.put("counts passes and can be cancelled", LeastSquaresContract::countsPasses);
        properties.put("gives the same bits at any thread count", LeastSquaresContract::ignoresThreadCount);
        List<Check> checks = Checks.of(subject, properties);
        checks.add(new Check("is thread-safe", () -> isThreadSafe(subject.create())));
        checks.addAll(new WrongModelChecks(subject).checks());
        return checks;
    }

    static FitAudit solve(Method<LeastSquares, Fit> method, String what, Regression problem, long seed) {
        return new FitAudit(what, problem, method.solve(problem.in(Layout.CONTIGUOUS), Run.of(seed)));
    }

    static void requireHonest(Method<LeastSquares, Fit> method, String what, Regression problem) {
        unlessRefused(() -> solve(method, what, problem, 1))
                .ifPresent(audit -> audit.requireHonest(OptionalDouble.empty()));
    }

    private static Regression severalTargets() {
        Regression even = Regression.planted(Regression.plain().a(), 3, 0.3);
        return Regression.of(
                even.a(), Dense.of(Regression.ROWS, 3, (i, j) -> even.b().get(i, j) * Math.pow(100, j - 1)));
    }

    private static void solvesPlainProblem(Method<LeastSquares, Fit> method) {
        for (long seed = 1; seed <= 3; seed++) {
            solve(method, "seed " + seed, Regression.plain(), seed).requireSolved();
        }
    }

    private static void isHonestAtAnyTolerance(Method<LeastSquares, Fit> method) {
        Regression problem = Regression.planted(Regression.design(Regression.ROWS, Regression.COLS, 100, 2), 1, 0.3);
        for (double tolerance : new double[] {1e-3, 1e-8, 1e-30}) {
            Run run = Run.of(Settings.defaults().withTolerance(tolerance));
            unlessRefused(() -> method.solve(problem.in(Layout.CONTIGUOUS), run))
                    .ifPresent(result -> new FitAudit("tolerance " + tolerance, problem, result)
                            .requireHonest(OptionalDouble.of(tolerance)));
        }
    }

    private static void isHonestOnHardProblems(Method<LeastSquares, Fit> method) {
        int rows = Regression.ROWS;
        int cols = Regression.COLS;
        Matrix a = Regression.plain().a();
        Map<String, Regression> problems = new LinkedHashMap<>();
        problems.put("condition 1e6", Regression.planted(Regression.design(rows, cols, 1e6, 3), 1, 0.3));
        problems.put("condition 1e10", Regression.planted(Regression.design(rows, cols, 1e10, 4), 1, 1e-3));
        problems.put("a consistent system", Regression.planted(Regression.design(rows, cols, 1e4, 5), 1, 0));
        problems.put("b nearly orthogonal to A", Regression.planted(a, 1, 1e4));
        problems.put(
                "columns in different units",
                Regression.planted(Dense.of(rows, cols, (i, j) -> a.get(i, j) * Math.pow(10, j - 4)), 1, 0.3));
        problems.put(
                "directions that single rows carry",
                Regression.planted(Dense.of(rows, cols, (i, j) -> j < 4 ? (i == j ? 30 : 0) : a.get(i, j)), 1, 0.3));
        problems.put(
                "a column that is 3 times another",
                Regression.planted(Dense.of(rows, cols, (i, j) -> j == 1 ? 3 * a.get(i, 0) : a.get(i, j)), 1, 0.3));
        problems.put(
                "a wide matrix",
                Regression.planted(Regression.design(40, 6, 3, 6).transposed(), 1, 0.3));
        problems.forEach((what, problem) -> requireHonest(method, what, problem));
    }

    private static void isHonestOnDegenerateProblems(Method<LeastSquares, Fit> method) {
        int rows = 300;
        Regression small = Regression.planted(Regression.design(rows, 4, 3, 7), 1, 0.3);
        Matrix a = small.a();
        Matrix b = small.b();
        Map<String, Regression> problems = new LinkedHashMap<>();
        problems.put("b = 0", Regression.of(a, Matrix.zeros(rows, 1)));
        problems.put("one target of two is 0", Regression.of(a, Dense.of(rows, 2, (i, j) -> j * b.get(i, 0))));
        problems.put("A = 0", Regression.of(Matrix.zeros(rows, 4), b));
        problems.put("a zero column", Regression.of(Dense.of(rows, 4, (i, j) -> j == 2 ? 0 : a.get(i, j)), b));
        problems.put(
                "a constant column beside the intercept",
                Regression.of(Dense.of(rows, 4, (i, j) -> j == 2 ? 2 : a.get(i, j)), b)
                        .shifted());
        problems.put("one column", Regression.of(a.columnRange(0, 1), b));
        problems.put("1 x 1", Regression.of(Matrix.ofColumn(2), Matrix.ofColumn(3)));
        problems.put("a square matrix", Regression.planted(Regression.design(5, 5, 3, 8), 1, 0.3));
        problems.put("entries near 1e100", Regression.of(Dense.scaled(1e100, a), Dense.scaled(1e100, b)));
        problems.put("entries near 1e-100", Regression.of(Dense.scaled(1e-100, a), Dense.scaled(1e-100, b)));
        problems.forEach((what, problem) -> requireHonest(method, what, problem));
    }

    /** Each form of the data may take its own path through a method, and so may lose a feature on its own. */
    private static void honours(Method<LeastSquares, Fit> method, Regression problem) {
        Map<String, LeastSquares> forms = new LinkedHashMap<>();
        forms.put("dense", problem.in(Layout.CONTIGUOUS));
        forms.put("sparse", problem.in(Layout.SPARSE));
        forms.put(
                "matrix-free",
                problem.complete(
                        LeastSquares.of(Dense.opaque(problem.a()), problem.b().copy())));
        forms.put(
                "streamed", problem.complete(LeastSquares.of(new SplitRows(problem.a(), problem.b(), Layout.VIEW, 3))));
        forms.forEach((what, form) -> unlessRefused(() -> method.solve(form, Run.of(1)))
                .ifPresent(result -> new FitAudit(what, problem, result).requireFaithful()));
    }

    private static void givesStandardErrors(Method<LeastSquares, Fit> method) {
        Regression problem = Regression.plain();
        Matrix reported = unlessRefused(
                        () -> method.solve(problem.in(Layout.CONTIGUOUS).withStandardErrors(), Run.of(1)))
                .filter(result -> result.stop() == Stop.CONVERGED)
                .flatMap(result -> result.bestEffort().standardErrors())
                .orElseThrow(() -> skip("it gives none with a converged answer"));
        requireClose(new Reference(problem).standardErrors(), reported, 1e-7, "the standard errors");
    }

    private static void takesAnyStorage(Method<LeastSquares, Fit> method) {
        Regression problem = Regression.plain();
        for (Layout layout : List.of(Layout.VIEW, Layout.ROWS)) {
            new FitAudit(layout.toString(), problem, method.solve(problem.in(layout), Run.of(1))).requireSolved();
        }
        Matrix a = problem.a();
        Regression sparse = Regression.planted(
                Dense.of(a.rows(), a.cols(), (i, j) -> i % 50 == 0 || (i + j) % 3 > 0 ? 0 : a.get(i, j)), 1, 0.3);
        unlessRefused(() -> method.solve(sparse.in(Layout.SPARSE_VIEW), Run.of(1)))
                .ifPresent(result -> new FitAudit(Layout.SPARSE_VIEW.toString(), sparse, result).requireFaithful());
        honours(method, problem);
    }

    private static void leavesInput(Method<LeastSquares, Fit> method) {
        for (Regression problem :
                List.of(Regression.plain(), Regression.plain().weighted().shifted())) {
            for (Layout layout : List.of(Layout.CONTIGUOUS, Layout.ROWS, Layout.SPARSE)) {
                StoredMatrix a = layout.store(problem.a());
                Matrix b = layout.dense(problem.b());
                unlessRefused(() -> method.solve(problem.complete(LeastSquares.of(a, b)), Run.of(1)));
                requireClose(problem.a(), a, 0, "A, in " + layout + ", afterwards");
                requireClose(problem.b(), b, 0, "b afterwards");
            }
        }
    }

    private static void noticesNonFinite(Method<LeastSquares, Fit> method) {
        for (double value : new double[] {Double.NaN, Double.POSITIVE_INFINITY}) {
            for (String name : List.of("A", "b")) {
                Regression problem = Regression.plain();
                (name.equals("A") ? problem.a() : problem.b()).set(777, 0, value);
                unlessRefused(() -> method.solve(problem.in(Layout.CONTIGUOUS), Run.of(1)))
                        .ifPresent(result -> require(
                                !result.stop().isSuccess(),
                                "%s in %s ended as %s",
                                value,
                                name,
                                result.stop().label()));
            }
        }
    }

    private static void countsPasses(Method<LeastSquares, Fit> method) {
        LeastSquares problem = Regression.plain().in(Layout.CONTIGUOUS);
        require(method.solve(problem, Run.of(1)).passes() > 0, "no pass was counted; call Run.countPass");
        try {
            method.solve(problem, Run.of(Settings.defaults().withCancellation(() -> true)));
        } catch (CancellationException expected) {
            return;
        }
        throw new AssertionError("a cancelled solve ran to its end");
    }

    private static double[] outcome(Result<Fit> result) {
        return DoubleStream.concat(Arrays.stream(result.bestEffort().toArray()), DoubleStream.of(result.error()))
                .toArray();
    }

    private static void ignoresThreadCount(Method<LeastSquares, Fit> method) {
        LeastSquares large =
                Regression.planted(Dense.gaussian(9001, 31, 1), 1, 0.3).in(Layout.CONTIGUOUS);
        Reproducibility.requireAtAnyThreadCount(() -> outcome(method.solve(large, Run.of(1))));
    }

    private static void isThreadSafe(Method<LeastSquares, Fit> method) throws InterruptedException, ExecutionException {
        Reproducibility.requireForConcurrentCallers(caller -> {
            Regression problem = Regression.planted(Dense.gaussian(Regression.ROWS, Regression.COLS, caller), 1, 0.3);
            return outcome(method.solve(problem.in(Layout.CONTIGUOUS), Run.of(caller)));
        });
    }
}
