package dev.residua.conformance.contracts;

import static dev.residua.conformance.Expect.require;
import static dev.residua.conformance.Expect.requireClose;
import static dev.residua.conformance.Expect.requireRefusal;
import static dev.residua.conformance.Expect.skip;
import static dev.residua.conformance.Expect.unlessRefused;

import dev.residua.api.Matrix;
import dev.residua.api.Operator;
import dev.residua.api.Preconditioner;
import dev.residua.api.Recipe;
import dev.residua.api.Run;
import dev.residua.api.Slot;
import dev.residua.api.SparseMatrix;
import dev.residua.api.StoredMatrix;
import dev.residua.conformance.Check;
import dev.residua.conformance.Contract;
import dev.residua.conformance.Reproducibility;
import dev.residua.kernels.Operators;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** A preconditioner builds a nonsingular approximate inverse that is linear, symmetric and definite if it says so. */
public final class PreconditionerContract implements Contract<Preconditioner> {
    /** An approximate inverse may well be applied in single precision: a hundred of its roundings. */
    private static final double ROUNDING = 1e-5;

    /** How much worse than A the preconditioned matrix may be conditioned. Returning A itself is 300 times worse. */
    private static final double MOST_HARM = 10;

    private static final int ORDER = 72;
    private static final int BAND = 3;

    @Override
    public Slot<Preconditioner> slot() {
        return Preconditioner.SLOT;
    }

    @Override
    public List<Check> checks(Recipe<Preconditioner> subject) {
        Map<String, Consumer<Preconditioner>> own = new LinkedHashMap<>();
        own.put("approximates an inverse", PreconditionerContract::approximatesInverse);
        own.put("preserves symmetry as claimed", PreconditionerContract::preservesSymmetry);
        own.put("leaves the matrix untouched", PreconditionerContract::leavesMatrix);
        own.put("takes or refuses each form of matrix", PreconditionerContract::takesEachForm);
        own.put("survives degenerate input", PreconditionerContract::survivesDegenerateInput);
        own.put(
                "builds the same bits at any thread count",
                preconditioner -> Reproducibility.requireAtAnyThreadCount(() -> builtAndApplied(preconditioner, 1)));
        List<Check> checks = Checks.of(subject, own);
        checks.add(new Check("builds safely from several threads", () -> {
            Preconditioner shared = subject.create();
            Reproducibility.requireForConcurrentCallers(caller -> builtAndApplied(shared, caller));
        }));
        for (Check check : new OperatorChecks(() -> inverse(subject.create(), banded(ORDER, 0), 1), ROUNDING).checks()) {
            checks.add(check.name().equals(OperatorChecks.LINEAR) ? ifClaimed(subject, check) : check);
        }
        return checks;
    }

    private static Check ifClaimed(Recipe<Preconditioner> subject, Check linearity) {
        return new Check(linearity.name(), () -> {
            if (!subject.create().isLinear()) {
                throw skip("it does not claim to be");
            }
            linearity.body().run();
        });
    }

    /** Diffusion with varying coefficients: a diagonally dominant M-matrix, symmetric unless there is drift. */
    private static Matrix banded(int order, double drift) {
        Matrix a = Matrix.zeros(order, order);
        for (int i = 0; i < order; i++) {
            a.add(i, i, 0.005);
            for (int j = i + 1; j <= Math.min(order - 1, i + BAND); j += BAND - 1) {
                double coupling = 1 + 0.8 * Math.sin(3.0 * i + j);
                a.add(i, j, -coupling * (1 + drift));
                a.add(i, i, coupling * (1 + drift));
                a.add(j, i, -coupling);
                a.add(j, j, coupling);
            }
        }
        a.add(0, 0, 3);
        a.add(order - 1, order - 1, 3);
        return a;
    }

    private static Operator inverse(Preconditioner preconditioner, Matrix a, long seed) {
        return preconditioner.approximate(Operators.of(SparseMatrix.of(a)), Run.of(seed));
    }

    private static Matrix entries(Operator inverse, int order) {
        require(
                inverse.rows() == order && inverse.cols() == order,
                "the inverse of a matrix of order %d is %d x %d",
                order,
                inverse.rows(),
                inverse.cols());
        Matrix entries = inverse.times(Matrix.identity(order));
        require(Dense.isFinite(entries), "the inverse of a matrix of order %d holds NaN or infinity", order);
        return entries;
    }

    private static double[] builtAndApplied(Preconditioner preconditioner, int seed) {
        int order = 400 + seed;
        return inverse(preconditioner, banded(order, 0), seed)
                .times(Dense.gaussian(order, 4, seed))
                .toArray();
    }

    /** An inverse that is not linear has no condition number, but its step must reduce the residual or the energy. */
    private static void requireDescent(Operator inverse, Matrix a, String what) {
        requireClose(Matrix.zeros(ORDER, 1), inverse.times(Matrix.zeros(ORDER, 1)), 0, what + ": the image of 0");
        for (long seed = 1; seed <= 3; seed++) {
            Matrix r = Dense.gaussian(ORDER, 1, seed);
            Matrix step = inverse.times(r);
            Matrix image = Dense.times(a, step);
            require(
                    Dense.norm(Dense.plus(r, -1, image)) < Dense.norm(r)
                            || Dense.dot(step.toArray(), image.toArray()) < 2 * Dense.dot(step.toArray(), r.toArray()),
                    "%s: a step reduces neither the residual nor the error in the norm of A",
                    what);
        }
    }

    private static void requireHelpful(Preconditioner preconditioner, Operator inverse, Matrix a, String what) {
        if (!preconditioner.isLinear()) {
            requireDescent(inverse, a, what);
            return;
        }
        double before = JacobiSvd.of(a).condition();
        double after = JacobiSvd.of(Dense.times(entries(inverse, ORDER), a)).condition();
        require(after <= MOST_HARM * before, "%s: the condition number rises from %.3g to %.3g", what, before, after);
    }

    private static void approximatesInverse(Preconditioner preconditioner) {
        Matrix a = banded(ORDER, 0);
        requireHelpful(preconditioner, inverse(preconditioner, a, 1), a, "a sparse positive definite matrix");
    }

    private static void preservesSymmetry(Preconditioner preconditioner) {
        if (!preconditioner.preservesSymmetry()) {
            throw skip("it does not claim to");
        }
        for (long seed = 1; seed <= 3; seed++) {
            Operator built = inverse(preconditioner, banded(ORDER, 0), seed);
            if (!preconditioner.isLinear()) {
                Matrix r = Dense.gaussian(ORDER, 1, seed);
                require(Dense.dot(r.toArray(), built.times(r).toArray()) > 0, "r'B(r) is not positive");
                continue;
            }
            Matrix inverse = entries(built, ORDER);
            requireClose(inverse, inverse.transposed(), ROUNDING, "the transpose of the inverse");
            require(Dense.isPositiveDefinite(inverse), "the inverse is not positive definite");
        }
    }

    private static void leavesMatrix(Preconditioner preconditioner) {
        Matrix a = banded(ORDER, 0);
        for (Layout layout : Layout.values()) {
            StoredMatrix given = layout.store(a);
            unlessRefused(() -> preconditioner.approximate(Operators.of(given), Run.of(1)))
                    .ifPresent(inverse -> inverse.times(Matrix.identity(ORDER)));
            requireClose(a, given, 0, "A, in " + layout + ", afterwards");
        }
    }

    private static void takesEachForm(Preconditioner preconditioner) {
        Matrix a = banded(ORDER, 0);
        Function<StoredMatrix, Optional<Matrix>> build = stored ->
                unlessRefused(() -> entries(preconditioner.approximate(Operators.of(stored), Run.of(1)), ORDER));
        for (Layout layout : List.of(Layout.VIEW, Layout.ROWS, Layout.SPARSE_VIEW)) {
            // An incomplete factorisation may keep more of a dense matrix, so like is compared with like.
            Layout plain = layout == Layout.SPARSE_VIEW ? Layout.SPARSE : Layout.CONTIGUOUS;
            build.apply(plain.store(a))
                    .ifPresent(expected -> requireClose(
                            expected,
                            build.apply(layout.store(a)).orElseThrow(() -> new AssertionError(layout + " was refused")),
                            ROUNDING,
                            "the inverse of " + layout));
        }
        unlessRefused(() -> preconditioner.approximate(Operators.of(a.copy()), Run.of(1)))
                .ifPresent(inverse -> requireHelpful(preconditioner, inverse, a, "a dense matrix"));
        unlessRefused(() -> preconditioner.approximate(Dense.opaque(a), Run.of(1)))
                .ifPresent(inverse -> requireHelpful(preconditioner, inverse, a, "a matrix-free operator"));
        unlessRefused(() -> inverse(preconditioner, banded(ORDER, 0.5), 1))
                .ifPresent(inverse -> entries(inverse, ORDER));
    }

    private static void survivesDegenerateInput(Preconditioner preconditioner) {
        requireRefusal(() -> inverse(preconditioner, Dense.gaussian(5, 3, 1), 1), "a 5 x 3 matrix");
        Matrix zeroDiagonal = Dense.of(6, 6, (i, j) -> i + j == 5 ? 1 : 0);
        Matrix singular = Dense.of(4, 4, (i, j) -> 1);
        for (Matrix a : List.of(Matrix.ofColumn(2), Matrix.identity(3), Matrix.zeros(5, 5), zeroDiagonal, singular)) {
            unlessRefused(() -> inverse(preconditioner, a, 1)).ifPresent(inverse -> entries(inverse, a.rows()));
        }
    }
}
