package dev.residua.sketches;

import static dev.residua.sketches.SketchesPlugin.plain;

import dev.residua.api.Estimate;
import dev.residua.api.Factory;
import dev.residua.api.Method;
import dev.residua.api.Option;
import dev.residua.api.Options;
import dev.residua.api.Plugin;
import dev.residua.api.ProblemKind;
import dev.residua.api.Result;
import dev.residua.api.Run;
import dev.residua.api.Sampling;
import dev.residua.api.Sketch;
import dev.residua.problems.InverseForm;
import dev.residua.problems.Leverage;
import dev.residua.problems.Leverage.Scores;
import java.util.List;
import java.util.Optional;

/** Declares the {@code leverage} and {@code inverse-form} commands and their methods. */
public final class SketchCommandsPlugin implements Plugin {
    private static final int DEFAULT_SAMPLES = 32;
    private static final int DEFAULT_BUDGET = 10_000;

    private static final Option<Sketch> SKETCH = Option.plugin("sketch", Sketch.SLOT, "gaussian", "What is averaged.");
    private static final Option<Integer> SIZE = Option.integer(
            "size", 5, Integer.MAX_VALUE, "Rows of each sketch; by default 16 more than four times the columns.");
    private static final Option<Integer> SAMPLES = Option.integer(
            "samples",
            Sampling.FEWEST_SAMPLES,
            Integer.MAX_VALUE,
            "Sketches to average (" + DEFAULT_SAMPLES + "), or with a tolerance the most (" + DEFAULT_BUDGET + ").");
    private static final Option<Boolean> CORRECT =
            Option.flag("correct", "Corrects the inversion bias.").withDefault(true);

    @Override
    public List<ProblemKind<?, ?>> kinds() {
        return List.of(new LeverageKind(), new InverseFormKind());
    }

    @Override
    public List<Factory<?>> factories() {
        return List.of(
                plain(
                        Leverage.METHODS,
                        "auto",
                        "Exact scores, or sketched ones if a tolerance allows them.",
                        (problem, run) -> run.tolerance().isPresent()
                                ? sketchedScores(problem, run)
                                : LeverageScores.exact(problem.rows(), run)),
                plain(
                        Leverage.METHODS,
                        "exact",
                        "Scores from a QR factorisation.",
                        (problem, run) -> LeverageScores.exact(problem.rows(), run)),
                plain(
                        Leverage.METHODS,
                        "sketched",
                        "Scores from a sparse sketch and a random projection.",
                        SketchCommandsPlugin::sketchedScores),
                plain(
                        InverseForm.METHODS,
                        "auto",
                        "The same as exact, which costs less than one Gaussian sketch.",
                        InverseFormEstimator::exact),
                new Factory<>(
                        InverseForm.METHODS,
                        "average",
                        "The average over independent sketches, with an interval.",
                        List.of(SKETCH, SIZE, SAMPLES, CORRECT),
                        SketchCommandsPlugin::averaged),
                plain(
                        InverseForm.METHODS,
                        "exact",
                        "The value from a QR factorisation of A.",
                        InverseFormEstimator::exact));
    }

    private static Result<Scores> sketchedScores(Leverage problem, Run run) {
        return LeverageScores.sketched(problem.rows(), run.tolerance().orElse(LeverageScores.DEFAULT_ERROR), run);
    }

    private static Method<InverseForm, Estimate> averaged(Options options) {
        InverseFormEstimator estimator =
                new InverseFormEstimator(options.get(SKETCH), options.find(SIZE), options.get(CORRECT));
        Optional<Integer> samples = options.find(SAMPLES);
        return (problem, run) -> run.tolerance().isPresent()
                ? Sampling.toTolerance(estimator, problem, samples.orElse(DEFAULT_BUDGET), run)
                : Sampling.withSamples(estimator, problem, samples.orElse(DEFAULT_SAMPLES), run);
    }
}
