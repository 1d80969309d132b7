package dev.residua.conformance.contracts;

import dev.residua.problems.Approximation;
import dev.residua.api.Approximator;
import java.util.Arrays;
import dev.residua.conformance.Check;
import java.util.function.Consumer;
import dev.residua.conformance.Contract;
import dev.residua.problems.Design;
import dev.residua.conformance.Expect;
import dev.residua.problems.LeastSquares;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import dev.residua.api.Matrix;
import java.util.Optional;
import dev.residua.api.Recipe;
import dev.residua.conformance.Reproducibility;
import dev.residua.api.Run;
import dev.residua.api.Slot;
import java.util.stream.Stream;

/**
 * An approximate solver of least squares gives a start and a preconditioner from which a corrector can reach the answer.
 * It need not be accurate, and may give nothing for any but a plain problem.
 */
public final class ApproximateSolverContract implements Contract<Approximator<Design, Optional<Approximation>>> {
    /** How much worse than C the preconditioned matrix may be conditioned. */
    private static final double MOST_HARM = 10;

    /** A preconditioner may be applied in single precision: a hundred of its roundings. */
    private static final double ROUNDING = 1e-5;

    @Override
    public Slot<Approximator<Design, Optional<Approximation>>> slot() {
        return Approximation.SOLVERS;
    }

    @Override
    public List<Check> checks(Recipe<Approximator<Design, Optional<Approximation>>> subject) {
        Map<String, Consumer<Approximator<Design, Optional<Approximation>>>> own = new LinkedHashMap<>();
        own.put("approximates a plain problem", solver -> requireUseful(plain(solver, 1), design(Regression.plain()), "a plain problem"));
        own.put("honours or refuses weights, a ridge and an intercept", ApproximateSolverContract::honoursEverything);
        own.put("survives degenerate input", ApproximateSolverContract::survivesDegenerateInput);
        own.put("leaves the data untouched", ApproximateSolverContract::leavesData);
        own.put("builds the same bits at any thread count", solver -> Reproducibility.requireAtAnyThreadCount(() -> numbers(plain(solver, 1))));
        List<Check> checks = Checks.of(subject, own);
        checks.add(new Check("builds safely from several threads", () -> {
            Approximator<Design, Optional<Approximation>> shared = subject.create();
            Reproducibility.requireForConcurrentCallers(caller -> numbers(plain(shared, caller)));
        }));
        checks.addAll(new OperatorChecks(() -> plain(subject.create(), 1).preconditioner(), ROUNDING).checks());
        return checks;
    }

    static Design design(Regression problem) {
        return Design.of(problem.in(Layout.CONTIGUOUS), Run.of(0));
    }

    /** C, in working units. */
    static Matrix entries(Design design) {
        return design.operator().times(Matrix.identity(design.unknowns()));
    }

    private static Approximation plain(Approximator<Design, Optional<Approximation>> solver, long seed) {
        return solver.approximate(design(Regression.plain()), Run.of(seed))
                .orElseThrow(() -> new AssertionError("it gives nothing for a plain problem"));
    }

    private static Matrix preconditioner(Approximation model) {
        return model.preconditioner().times(Matrix.identity(model.preconditioner().cols()));
    }

    private static double[] numbers(Approximation model) {
        return Stream.of(model.start(), preconditioner(model)).flatMapToDouble(part -> Arrays.stream(part.toArray())).toArray();
    }

    private static void requireWellFormed(Approximation model, Design design, String what) {
        Expect.require(
                model.start().rows() == design.unknowns() && model.start().cols() == design.targets() && model.preconditioner().rows() == design.unknowns(),
                "%s: the start is %s and P has %d rows, for %d unknowns and %d targets",
                what, model.start().shape(), model.preconditioner().rows(), design.unknowns(), design.targets());
        Expect.require(Arrays.stream(numbers(model)).allMatch(Double::isFinite), "%s: the approximation holds NaN or infinity", what);
        Expect.require(model.distortion() > 0, "%s: the distortion is %s", what, model.distortion());
    }

    private static void requireUseful(Approximation model, Design design, String what) {
        requireWellFormed(model, design, what);
        Matrix c = entries(design);
        Matrix d = design.rightHandSides();
        double residual = Dense.norm(Dense.plus(d, -1, Dense.times(c, model.start())));
        Expect.require(residual <= 2 * Dense.norm(d), "%s: the start has a residual of %.3g, and zero of %.3g", what, residual, Dense.norm(d));
        Expect.require(model.preconditioner().cols() == design.unknowns(), "%s: P has %d columns for a rank of %d", what, model.preconditioner().cols(), design.unknowns());
        double before = JacobiSvd.of(c).condition();
        double after = JacobiSvd.of(Dense.times(c, preconditioner(model))).condition();
        Expect.require(after <= MOST_HARM * before, "%s: the condition number rises from %.3g to %.3g", what, before, after);
    }

    private static void honoursEverything(Approximator<Design, Optional<Approximation>> solver) {
        Regression problem = Regression.planted(Regression.plain().a(), 3, 0.3).weighted().penalised().shifted();
        for (Layout layout : List.of(Layout.VIEW, Layout.SPARSE)) {
            Design design = Design.of(problem.in(layout), Run.of(0));
            attempt(solver, design).ifPresent(model -> requireUseful(model, design, layout.toString()));
        }
    }

    private static Optional<Approximation> attempt(Approximator<Design, Optional<Approximation>> solver, Design design) {
        return Expect.unlessRefused(() -> solver.approximate(design, Run.of(1))).flatMap(model -> model);
    }

    private static void survivesDegenerateInput(Approximator<Design, Optional<Approximation>> solver) {
        Matrix a = Regression.design(300, 4, 3, 7);
        Map<String, Matrix> matrices = new LinkedHashMap<>();
        matrices.put("a zero column", Dense.of(300, 4, (i, j) -> j == 2 ? 0 : a.get(i, j)));
        matrices.put("equal columns", Dense.of(300, 4, (i, j) -> a.get(i, j / 2)));
        matrices.put("a wide matrix", a.rowRange(0, 2));
        matrices.put("1 x 1", Matrix.ofColumn(2));
        matrices.forEach((what, matrix) -> {
            Design design = design(Regression.planted(matrix, 1, 0.3));
            attempt(solver, design).ifPresent(model -> requireWellFormed(model, design, what));
        });
    }

    private static void leavesData(Approximator<Design, Optional<Approximation>> solver) {
        Regression problem = Regression.plain();
        Matrix a = problem.a().copy();
        Matrix b = problem.b().copy();
        attempt(solver, Design.of(LeastSquares.of(a, b), Run.of(0)));
        Expect.requireClose(problem.a(), a, 0, "A afterwards");
        Expect.requireClose(problem.b(), b, 0, "b afterwards");
    }
}
