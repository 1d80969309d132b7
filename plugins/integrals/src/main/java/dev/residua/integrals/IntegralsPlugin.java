package dev.residua.integrals;

import dev.residua.api.Factory;
import dev.residua.api.Option;
import dev.residua.api.Plugin;
import dev.residua.api.ProblemKind;
import dev.residua.problems.Integral;
import dev.residua.problems.PredictedMean;
import dev.residua.problems.Regressor;
import java.util.List;

/** Declares the {@code integrate} and {@code mean} commands, their methods and the regressors. */
public final class IntegralsPlugin implements Plugin {
    private static final int CELL_DEGREE = 2;
    private static final int INDEX_DEGREE = 6;

    /** Under a heavy tail, a model that explains this much of the variance is worth more than truncation. */
    private static final double CONVINCING_GAIN = 10;

    private static final Option<Regressor> REGRESSOR =
            Option.plugin("regressor", Regressor.SLOT, "auto", "Fits the model whose integral is known.");
    private static final Option<Integer> PIECE_DEGREE = Option.integer(
                    "degree", 0, 6, "The total degree of each cell's polynomial.")
            .withDefault(CELL_DEGREE);
    private static final Option<Integer> AXIS_DEGREE = Option.integer(
                    "degree", 1, 8, "The largest degree of each coordinate's polynomial.")
            .withDefault(INDEX_DEGREE);

    @Override
    public List<ProblemKind<?, ?>> kinds() {
        return List.of(new IntegrateKind(), new MeanKind());
    }

    @Override
    public List<Factory<?>> factories() {
        return List.of(
                new Factory<>(
                        Integral.METHODS,
                        "auto",
                        "A control variate where a model helps, and truncation where the tail is heavy.",
                        List.of(REGRESSOR),
                        options -> auto(new CrossFitting(options.get(REGRESSOR)))),
                new Factory<>(
                        Integral.METHODS,
                        "monte-carlo",
                        "The mean over uniform points.",
                        List.of(),
                        options -> new IntegralMethod(Round::plain)),
                new Factory<>(
                        Integral.METHODS,
                        "control-variate",
                        "A cross-fitted model's exact integral, plus the mean of what it leaves over.",
                        List.of(REGRESSOR),
                        options -> new IntegralMethod(new CrossFitting(options.get(REGRESSOR)))),
                new Factory<>(
                        Integral.METHODS,
                        "truncated",
                        "The mean with rare, extreme values clamped; biased, but safe from outliers.",
                        List.of(),
                        options -> new IntegralMethod((problem, samples, run) ->
                                Round.plain(problem, samples, run).truncated())),
                new Factory<>(
                        Regressor.SLOT,
                        "auto",
                        "The regressor that does best on held-out points, or none.",
                        List.of(),
                        options -> new BestRegressor(
                                new PiecewisePolynomials(CELL_DEGREE), new SingleIndex(INDEX_DEGREE))),
                new Factory<>(
                        Regressor.SLOT,
                        "piecewise-polynomial",
                        "A polynomial in each cell of a grid, for up to about six dimensions.",
                        List.of(PIECE_DEGREE),
                        options -> new PiecewisePolynomials(options.get(PIECE_DEGREE))),
                new Factory<>(
                        Regressor.SLOT,
                        "single-index",
                        "A polynomial of a sum of polynomials, one in each coordinate, for up to 512 dimensions.",
                        List.of(AXIS_DEGREE),
                        options -> new SingleIndex(options.get(AXIS_DEGREE))),
                new Factory<>(
                        PredictedMean.METHODS,
                        "auto",
                        "The true values' mean, corrected by the predictions with a tuned weight.",
                        List.of(),
                        options -> new TunedMean()));
    }

    private static IntegralMethod auto(CrossFitting corrected) {
        return new IntegralMethod((problem, samples, run) -> {
            Round round = corrected.draw(problem, samples, run);
            if (round.tail().isHeavy() && !(round.gain() >= CONVINCING_GAIN)) {
                run.detail("model", "none, values truncated");
                return round.truncated();
            }
            return round;
        });
    }
}
