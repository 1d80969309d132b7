package dev.residua.conformance.contracts;

import dev.residua.problems.Approximation;
import dev.residua.conformance.Check;
import java.util.function.Consumer;
import dev.residua.conformance.Contract;
import dev.residua.problems.Corrector;
import dev.residua.problems.Design;
import java.util.stream.DoubleStream;
import dev.residua.conformance.Expect;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import dev.residua.api.Matrix;
import dev.residua.api.Recipe;
import dev.residua.conformance.Reproducibility;
import dev.residua.api.Run;
import dev.residua.api.Slot;

/** A corrector reaches the least-squares answer from a wrong start, even under a wrong preconditioner. */
public final class CorrectorContract implements Contract<Corrector> {
    private static final int ROUNDS = 20;
    private static final double REDUCTION = 1e-3;

    /** Twenty rounds that each gain a factor of three pass this. */
    private static final double REPAIRED = 1e-9;

    @Override
    public Slot<Corrector> slot() {
        return Corrector.SLOT;
    }

    @Override
    public List<Check> checks(Recipe<Corrector> subject) {
        Map<String, Consumer<Corrector>> own = new LinkedHashMap<>();
        own.put("corrects a wrong start", corrector -> repairs(corrector, Regression.plain(), 1));
        own.put("repairs a wrong model", corrector -> repairs(corrector, Regression.plain(), 3));
        own.put("honours weights, a ridge, an intercept and several targets",
                corrector -> repairs(corrector, Regression.planted(Regression.plain().a(), 3, 0.3).weighted().penalised().shifted(), 1));
        own.put("keeps an exact answer", CorrectorContract::keepsExactAnswer);
        own.put("leaves its arguments untouched", CorrectorContract::leavesArguments);
        own.put("gives the same bits at any thread count", corrector -> Reproducibility.requireAtAnyThreadCount(() -> firstStep(corrector, 1)));
        List<Check> checks = Checks.of(subject, own);
        checks.add(new Check("is thread-safe", () -> {
            Corrector shared = subject.create();
            Reproducibility.requireForConcurrentCallers(caller -> firstStep(shared, caller));
        }));
        return checks;
    }

    /** A design with the kit's own copy of it, and a model whose start is noise. */
    private record Trial(Design design, Matrix c, Matrix d, Approximation model) {
        /** The singular values of C P are 1 / {@code wrongness}, 1 and {@code wrongness}. */
        static Trial of(Regression problem, double wrongness) {
            Design design = ApproximateSolverContract.design(problem);
            Matrix c = ApproximateSolverContract.entries(design);
            Matrix exact = new Reference(Regression.of(c, Dense.orthonormal(c))).solution();
            Matrix p = Dense.of(c.cols(), c.cols(), (i, j) -> exact.get(i, j) * Math.pow(wrongness, j % 3 - 1));
            Matrix start = Dense.gaussian(c.cols(), design.targets(), 5);
            return new Trial(design, c, design.rightHandSides(), new Approximation(start, Dense.opaque(p), wrongness == 1 ? 1e-12 : 1));
        }

        Matrix gradient(Matrix x) {
            return Dense.transposeTimes(c, Dense.plus(d, -1, Dense.times(c, x)));
        }

        double[] reductions() {
            return DoubleStream.generate(() -> REDUCTION).limit(d.cols()).toArray();
        }

        Matrix step(Corrector corrector, Matrix x, long seed) {
            return corrector.step(design, model, x.copy(), gradient(x), reductions(), Run.of(seed));
        }
    }

    private static void repairs(Corrector corrector, Regression problem, double wrongness) {
        Trial trial = Trial.of(problem, wrongness);
        Matrix x = trial.model.start();
        for (int round = 0; round < ROUNDS; round++) {
            x = Dense.plus(x, 1, trial.step(corrector, x, round));
        }
        Expect.requireClose(new Reference(Regression.of(trial.c, trial.d)).solution(), x, REPAIRED, "the answer after " + ROUNDS + " rounds");
    }

    private static void keepsExactAnswer(Corrector corrector) {
        Trial trial = Trial.of(Regression.of(Regression.plain().a(), Matrix.zeros(Regression.ROWS, 1)), 3);
        Matrix zero = Matrix.zeros(Regression.COLS, 1);
        Expect.requireClose(zero, trial.step(corrector, zero, 1), 0, "the step from a residual of 0");
    }

    private static void leavesArguments(Corrector corrector) {
        Trial trial = Trial.of(Regression.plain(), 3);
        Matrix start = trial.model.start().copy();
        Matrix x = start.copy();
        Matrix gradient = trial.gradient(x);
        double[] reductions = trial.reductions();
        corrector.step(trial.design, trial.model, x, gradient, reductions, Run.of(1));
        Expect.requireClose(start, x, 0, "x afterwards");
        Expect.requireClose(start, trial.model.start(), 0, "the model's start afterwards");
        Expect.requireClose(trial.gradient(start), gradient, 0, "the gradient afterwards");
        Expect.requireSameBits(trial.reductions(), reductions, "the reductions afterwards");
    }

    private static double[] firstStep(Corrector corrector, long seed) {
        Trial trial = Trial.of(Regression.plain(), 3);
        return trial.step(corrector, trial.model.start(), seed).toArray();
    }
}
