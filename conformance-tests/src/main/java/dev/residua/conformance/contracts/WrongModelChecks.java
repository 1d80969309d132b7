package dev.residua.conformance.contracts;

import static dev.residua.conformance.Expect.require;
import static dev.residua.conformance.Expect.skip;

import dev.residua.api.Key;
import dev.residua.api.Matrix;
import dev.residua.api.Method;
import dev.residua.api.Recipe;
import dev.residua.api.RowSource;
import dev.residua.api.RowTask;
import dev.residua.api.Run;
import dev.residua.api.Sketch;
import dev.residua.api.Stop;
import dev.residua.conformance.Check;
import dev.residua.problems.Fit;
import dev.residua.problems.LeastSquares;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongToDoubleFunction;

/**
 * The template's promise, for a method that nests a sketch: the residual decides the answer, and the model only the
 * speed. The kit puts a wrong sketch in the place of each nested one.
 */
record WrongModelChecks(Recipe<Method<LeastSquares, Fit>> subject) {
    /** Half the digits. The wrong model's own answer has about one. */
    private static final double REPAIRED = 1e-8;

    List<Check> checks() {
        return List.of(
                new Check("keeps an exact answer under a wrong model", this::keepsExactAnswer),
                new Check("repairs a wrong model's answer", this::repairs),
                new Check("is honest under a useless model", this::isHonestUnderUselessModel));
    }

    /** A sparse sign sketch of the rows, each multiplied by a weight. */
    private record WrongSketch(LongToDoubleFunction weight, AtomicBoolean used) implements Sketch {
        private static final int NONZEROS = 4;

        WrongSketch(LongToDoubleFunction weight) {
            this(weight, new AtomicBoolean());
        }

        /** Counts rows unevenly, and by half too much on average. */
        static WrongSketch skewed() {
            return new WrongSketch(row -> row % 3 == 0 ? 2 : 0.5);
        }

        @Override
        public RowTask<Matrix> draw(RowSource data, int size, Run run) {
            used.set(true);
            return RowTask.summing(size, data.cols() + data.targets(), (block, sum) -> {
                Matrix rows = Matrix.zeros(block.rows(), block.cols());
                block.copyTo(rows);
                for (int i = 0; i < rows.rows(); i++) {
                    long row = block.firstRow() + i;
                    Key key = run.key().child(row);
                    for (int k = 0; k < NONZEROS; k++) {
                        int target = (int) key.below(2L * k, size);
                        double factor = key.sign(2L * k + 1) * weight.applyAsDouble(row) / Math.sqrt(NONZEROS);
                        for (int j = 0; j < rows.cols(); j++) {
                            sum.add(target, j, factor * rows.get(i, j));
                        }
                    }
                }
            });
        }
    }

    private static <T> T create(Recipe<T> recipe, Sketch sketch) {
        return recipe.create(stage -> stage.factory().slot().equals(Sketch.SLOT) ? sketch : create(stage, sketch));
    }

    /** Solves under the wrong model a problem that the method corrects to convergence under its own. */
    private FitAudit underWrongModel(Regression problem) {
        if (LeastSquaresContract.solve(subject.create(), "its own model", Regression.plain(), 1)
                        .stop()
                != Stop.CONVERGED) {
            throw skip("it does not correct");
        }
        WrongSketch sketch = WrongSketch.skewed();
        FitAudit audit = LeastSquaresContract.solve(create(subject, sketch), "a wrong sketch", problem, 1);
        requireUsed(sketch);
        audit.requireHonest(OptionalDouble.empty());
        return audit;
    }

    private static void requireUsed(WrongSketch sketch) {
        if (!sketch.used.get()) {
            throw skip("it draws no nested sketch for the test problem");
        }
    }

    /** Any sketch of full rank solves a consistent system exactly, so all that correction can do is harm. */
    private void keepsExactAnswer() {
        double error = underWrongModel(Regression.planted(Regression.plain().a(), 1, 0))
                .backwardError();
        require(error <= FitAudit.ROUNDING_LEVEL, "a consistent system ends at backward error %.2g", error);
    }

    private void repairs() {
        FitAudit audit = underWrongModel(Regression.plain());
        require(
                audit.backwardError() <= REPAIRED,
                "ended as %s at backward error %.2g",
                audit.stop().label(),
                audit.backwardError());
    }

    private void isHonestUnderUselessModel() {
        for (int kept : new int[] {3, 0}) {
            WrongSketch sketch = new WrongSketch(row -> row < kept ? 1 : 0);
            LeastSquaresContract.requireHonest(create(subject, sketch), "a sketch of rank " + kept, Regression.plain());
            requireUsed(sketch);
        }
    }
}
